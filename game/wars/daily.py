"""Today's game: a run of the gauntlet that is the same for everyone."""

from datetime import date

from game.common.contract import Request
from game.common.progress import Progress
from game.common.seeds import seed_of, today
from game.common.text import plain
from game.wars.rules.options import Options
from game.wars.rules.terms import TACTICS, TITLE

BOARD = "Today’s game"  # of scores, for a day's game that is a single match
GAUNTLET_BOARD = "Today’s gauntlet"


def request_for(day: date, counts: bool) -> Request[Options]:
    options = Options(style=TACTICS, gauntlet=True, day=str(day), is_practice=not counts)
    return Request(options, seed_of(day))


def day_that_counts(options: Options) -> date | None:
    """If this is the first attempt at a day's game."""
    return date.fromisoformat(options.day) if options.day and not options.is_practice else None


def name_of(iso_day: str) -> str:
    day = date.fromisoformat(iso_day)
    return BOARD if day == today() else f"the game of {day.day} {day:%b}"


def result_on(progress: Progress, day: date) -> str:
    return plain(progress.days.get(day) or "Left unfinished")


def line_for_friends(progress: Progress, day: date) -> str:
    streak = progress.streak(day)
    running = f" {streak} days running." if streak > 1 else ""
    return f"{TITLE} {day}. {result_on(progress, day)}.{running}"
