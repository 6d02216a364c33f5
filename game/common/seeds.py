"""Where a game's seed comes from."""

import random
from datetime import UTC, datetime


def random_seed() -> int:
    """Short enough to pass on to a friend."""
    return random.SystemRandom().randrange(10**9)


def todays_seed() -> int:
    return int(f"{datetime.now(UTC):%Y%m%d}")
