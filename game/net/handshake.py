"""How a guest gets in, or is told why not. Every message is a JSON object with a `type`."""

from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from game.common.errors import RefusedError

PROTOCOL = 1
LONGEST_PASSWORD = 64
Decoded = TypeVar("Decoded")

# Protocol 1 has no codes, so these reasons are part of it, to the letter.
NEEDS_PASSWORD = "The game needs a password"
WRONG_PASSWORD = "The password is wrong"


class PasswordError(RefusedError):
    pass


class HostLeftError(RefusedError):
    pass


class UnreachableError(RefusedError):
    """The host has not said no, so a seat may still be waiting."""


class Envelope(Struct):
    type: str
    protocol: Any = PROTOCOL


class Join(Struct, tag="join", omit_defaults=True):
    protocol: int
    name: str | None = None
    password: str | None = None
    token: str | None = None  # that brings back a seat
    styles: Annotated[tuple[str, ...], Meta(max_length=16)] = ()  # of play that it knows


class Welcome(Struct, tag="welcome"):
    seat: int
    token: Annotated[str, Meta(max_length=200)]


class Refused(Struct, tag="refused"):
    """The last message on its connection."""

    reason: Annotated[str, Meta(max_length=1000)]


encode = msgspec.json.Encoder().encode


def decode(data: str | bytes, kind: type[Decoded]) -> Decoded:
    try:
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise RefusedError(f"A message is not of the protocol ({str(error)[:100]})") from error
