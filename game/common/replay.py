"""A recorded game, in a form that serves every game. docs/files.md gives the format."""

import zlib
from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct

from game.common.dice import MAX_SEED

CHECKSUM_BYTES = 4
Data = dict[str, Any]  # anything that JSON can hold
Progress = Callable[[int], object]  # is told how much of some work is done


class Replay(Struct, frozen=True, kw_only=True):
    game: Annotated[str, Meta(max_length=40)]
    played: Annotated[str, Meta(max_length=40)] = ""
    summary: Annotated[str, Meta(max_length=200)] = ""
    seed: Annotated[int, Meta(ge=0, le=MAX_SEED)]
    options: dict[str, Any]
    tunables: dict[str, Any]
    level: dict[str, Any]
    commands: bytes  # every seat's for the first tick, then for the second, and so on
    checksums: bytes

    @property
    def ticks(self) -> int:
        return len(self.checksums) // CHECKSUM_BYTES

    def checksum(self, tick: int) -> bytes:
        return self.checksums[(tick - 1) * CHECKSUM_BYTES : tick * CHECKSUM_BYTES]


class Verdict(NamedTuple):
    first_difference: int | None  # a tick, counted from 1
    result: dict[str, Any] | None  # None if the game is unfinished


def seed_checksum(seed: int) -> bytes:
    """What stands before a replay's first checksum."""
    return seed.to_bytes(8, "little")


def next_checksum(last: bytes, commands: bytes, state: bytes) -> bytes:
    return zlib.crc32(last + commands + state).to_bytes(CHECKSUM_BYTES, "little")
