"""Phrases that several screens use."""

from collections.abc import Sequence

from game.common.text import plural
from game.wars.knowledge.report import Report
from game.wars.rules.hulls import HULLS
from game.wars.rules.options import Options
from game.wars.rules.terms import Action

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
# By gear, from none.
GEAR_DOES = (
    "Green crates hold it",
    "Hits the next rival to come beside it",
    "Jumps two ahead",
    "Swaps you with your target",
    "Hurls back whatever is beside you",
)
_WHY_NO_USE = (
    "You have no gear. Green crates hold it",
    "There is a mine here already",
    "The square two ahead is not free",
    "There is nobody in your row to hook",
    "There is nothing beside you to push",
)


def goal(options: Options) -> str:
    """As in "five gems"."""
    number = _NUMBERS[options.to] if options.to < len(_NUMBERS) else options.to
    return f"{number} {plural(options.rule_set.prize, options.to)}"


def how_to_win(options: Options) -> str:
    if options.gauntlet:
        return "Your shield must last twelve stages"
    if options.rule_set.returns:
        return f"First {'team ' if options.teams else ''}to {goal(options)} wins"
    return f"The last {'side' if options.teams else 'one'} flying wins"


def why_not(report: Report, action: Action) -> str:
    """For a move of tactics that cannot be made."""
    you, hull = report.you, report.options.seat_hulls[report.seat]
    if action is Action.FIRE:
        return "Your gun is hot. It cools with any other move"
    if action is Action.PARRY and hull.parries:
        return f"Your parry is ready in {counted(you.parry_in, 'move')}"
    if action is Action.PARRY and HULLS[hull.name].parries:
        return "Your parry is off for this lesson"
    if action is Action.PARRY:
        return f"A {hull.name} has no parry"
    if action is Action.USE:
        return _WHY_NO_USE[you.gear]
    if action in (Action.SIDESTEP_LEFT, Action.SIDESTEP_RIGHT) and not hull.sidesteps:
        return f"A {hull.name} cannot sidestep"
    return "Something is in the way"


def counted(count: int, noun: str) -> str:
    return f"{count} {plural(noun, count)}"


def waiting_for(seats: Sequence[int], names: Sequence[str]) -> str:
    """As in "Waiting for Player 1, 3, Ada"."""
    first, *others = (names[seat] for seat in seats)
    return ", ".join([f"Waiting for {first}", *(name.removeprefix("Player ") for name in others)])
