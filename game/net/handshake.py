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


def another_version(hosts: int, guests: object) -> str:
    """Says who should update, given each one's protocol."""
    is_host_older = isinstance(guests, int) and guests > hosts
    advice = "The host should update" if is_host_older else "Update yours to join"
    return f"The host has another version of the game, with protocol {hosts}. {advice}"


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
    watch: bool = False  # it can watch, and so is let in when it cannot be seated
    plays: bool | None = None  # whether it wants a seat. See docs/network.md for None
    ready: bool = True  # if not, it is a window, which will say when it is


class Welcome(Struct, tag="welcome"):
    seat: int | None  # None for a watcher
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
