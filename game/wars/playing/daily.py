"""Today's game: the same for everyone, since all of it follows from the date."""

from datetime import date

from game.common.contract import Request
from game.common.seeds import seed_of
from game.wars.arenas import BUNDLED, HALL
from game.wars.options import Options
from game.wars.rules.terms import RULE_SETS

BOARD = "Today’s game"
ARENAS = (HALL, *BUNDLED)


def request_for(day: date, counts: bool) -> Request[Options]:
    """Each arena meets each rule set once in 27 days."""
    cycle, arena = divmod(day.toordinal(), len(ARENAS))
    rules = RULE_SETS[(arena + cycle) % len(RULE_SETS)]
    options = Options(rules=rules, arena=ARENAS[arena], day=str(day), is_practice=not counts)
    return Request(options, seed_of(day))


def day_of(options: Options) -> date | None:
    return date.fromisoformat(options.day) if options.day else None
