"""A bundled level's medals, which are set from the time of the pilot, who knows the way."""

import math

from game.common.goals import Goal, medals
from game.common.runs.ending import clock_text
from game.common.runs.rules import RATE

PILOTS_TICKS = (441, 349, 901, 1490, 1100, 1588, 1894, 4798)  # by level
ALLOWANCES = (1.2, 1.8, 3.0)  # times the pilot's, for gold, silver and bronze


def medals_for(bundled: int, rank: tuple[int, ...]) -> tuple[Goal, ...]:
    """`rank` is empty if there is no result."""
    if not 0 < bundled <= len(PILOTS_TICKS):
        return ()
    limits = [math.ceil(PILOTS_TICKS[bundled - 1] * share / RATE) * RATE for share in ALLOWANCES]
    terms = [f"out within {clock_text(limit, 0)}" for limit in limits]
    return medals(terms, [bool(rank) and rank[0] <= limit for limit in limits])
