"""Phrases that several screens use."""

from collections.abc import Sequence

from game.wars.rules.match import Match

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def goal(match: Match) -> str:
    """As in "five gems"."""
    number = _NUMBERS[match.to] if match.to < len(_NUMBERS) else match.to
    return f"{number} {'gem' if match.has_gem else 'kill'}{'s' * (match.to > 1)}"


def waiting_for(seats: Sequence[int], names: Sequence[str]) -> str:
    """As in "Waiting for Player 1, 3, Ada"."""
    first, *others = (names[seat] for seat in seats)
    return ", ".join([f"Waiting for {first}", *(name.removeprefix("Player ") for name in others)])
