"""Where a game's seed comes from."""

import secrets
from datetime import UTC, datetime

from game.common.dice import MAX_SEED


def random_seed() -> int:
    """Short enough to pass on to a friend."""
    return secrets.randbelow(10**9)


def todays_seed() -> int:
    return int(f"{datetime.now(UTC):%Y%m%d}")


def next_seed(seed: int) -> int:
    return (seed + 1) & MAX_SEED
