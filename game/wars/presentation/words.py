"""What the screen calls a match's goal."""

from game.wars.rules.match import Match

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def goal(match: Match) -> str:
    """As in "five gems"."""
    number = _NUMBERS[match.to] if match.to < len(_NUMBERS) else match.to
    return f"{number} {'gem' if match.has_gem else 'kill'}{'s' * (match.to > 1)}"
