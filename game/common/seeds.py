"""Where a game's seed comes from."""

import secrets
from datetime import UTC, datetime


def random_seed() -> int:
    """Short enough to pass on to a friend."""
    return secrets.randbelow(10**9)


def todays_seed() -> int:
    return int(f"{datetime.now(UTC):%Y%m%d}")
