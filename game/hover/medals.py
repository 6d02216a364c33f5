"""A bundled course's medals, which are set from the pilot's score."""

from game.common.goals import Goal, medals

PILOTS_SCORES = (1815, 1623, 1506)  # by course
ALLOWANCES = (0, 75, 250)  # points below the pilot's, for gold, silver and bronze


def medals_for(bundled: int, rank: tuple[int, ...]) -> tuple[Goal, ...]:
    """`rank` is empty if there is no result."""
    if not 0 < bundled <= len(PILOTS_SCORES):
        return ()
    limits = [(PILOTS_SCORES[bundled - 1] - allowed) // 5 * 5 for allowed in ALLOWANCES]
    terms = [f"score {limit:,}" for limit in limits]
    return medals(terms, [bool(rank) and -rank[0] >= limit for limit in limits])
