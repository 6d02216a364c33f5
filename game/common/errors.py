"""How wrong input is refused."""

import reprlib
from collections.abc import Sequence
from numbers import Integral
from typing import Any


class RefusedError(Exception):
    """A file cannot be used. The message is one line that names the cause."""


def check_among(name: str, value: object, allowed: Sequence[Any]) -> None:
    """Raises ValueError, which says what is allowed."""
    if value not in allowed or (isinstance(allowed, range) and not isinstance(value, Integral)):
        raise ValueError(f"{name} must be {in_words(allowed)}, not {shown(value)}")


def shown(value: object) -> str:
    """Its `repr`, cut short without the whole of it being made."""
    return repr(value[:60]) if isinstance(value, str) else f"{reprlib.repr(value):.60}"


def in_words(allowed: Sequence[Any], joint: str = "or") -> str:
    if isinstance(allowed, range):
        kind = "an odd number " if allowed.step == 2 else ""
        return f"{kind}from {allowed[0]} to {allowed[-1]}"
    return f" {joint} ".join(filter(None, (", ".join(map(str, allowed[:-1])), str(allowed[-1]))))
