"""Phrases that several screens use."""

from collections.abc import Sequence

from game.common.text import plural
from game.wars.rules.options import Options

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def goal(options: Options) -> str:
    """As in "five gems"."""
    number = _NUMBERS[options.to] if options.to < len(_NUMBERS) else options.to
    return f"{number} {plural(options.rule_set.prize, options.to)}"


def counted(count: int, noun: str) -> str:
    return f"{count} {plural(noun, count)}"


def waiting_for(seats: Sequence[int], names: Sequence[str]) -> str:
    """As in "Waiting for Player 1, 3, Ada"."""
    first, *others = (names[seat] for seat in seats)
    return ", ".join([f"Waiting for {first}", *(name.removeprefix("Player ") for name in others)])
