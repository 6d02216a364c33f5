"""Where a game's seed comes from."""

import random
from datetime import date, datetime


def random_seed() -> int:
    """Short enough to pass on to a friend."""
    return random.SystemRandom().randrange(10**9)


def today() -> date:
    """The player's own, so that two evenings running are two days running."""
    return datetime.now().date()


def seed_of(day: date) -> int:
    return int(f"{day:%Y%m%d}")


def todays_seed() -> int:
    return seed_of(today())
