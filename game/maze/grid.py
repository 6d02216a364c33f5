"""A maze as squares."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any

import msgspec
import numpy as np

from game.common.batch import Array
from game.common.errors import RefusedError

Square = tuple[int, int]
OPEN, CRATE, WALL, FENCE = b"ocxb"
PASSABLE = (OPEN, CRATE)
SIDES = range(3, 1026)
WAYS = ((0, -1), (1, 0), (0, 1), (-1, 0))  # north, east, south and west
LONGEST_TITLE = 200


@dataclass(frozen=True)
class Level:
    rows: tuple[bytes, ...]  # a letter for each square
    start: Square
    goals: tuple[Square, ...]
    title: str | None = None

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @cached_property
    def array(self) -> Array:
        """(height, width) of letters."""
        return np.frombuffer(b"".join(self.rows), np.uint8).reshape(self.height, self.width)

    @cached_property
    def passable(self) -> Array:
        mask: Array = (self.array == OPEN) | (self.array == CRATE)
        return mask

    @cached_property
    def fingerprint(self) -> str:
        """Differs between levels that play differently."""
        places = repr((self.width, self.start, self.goals)).encode()
        return f"{zlib.crc32(b''.join(self.rows) + places):08x}"

    def at(self, x: int, y: int) -> int:
        """Beyond the edge is wall."""
        rows = self.rows
        return rows[y][x] if 0 <= y < len(rows) and 0 <= x < len(rows[0]) else WALL

    def neighbours(self, square: Square) -> Iterator[Square]:
        """The neighbouring squares that can be walked onto."""
        x, y = square
        return ((x + dx, y + dy) for dx, dy in WAYS if self.at(x + dx, y + dy) in PASSABLE)

    def data(self) -> dict[str, Any]:
        rows = [row.decode() for row in self.rows]
        return {"title": self.title, "rows": rows, "start": self.start, "goals": self.goals}


class _Stored(msgspec.Struct):
    title: Annotated[str, msgspec.Meta(max_length=LONGEST_TITLE)] | None
    rows: list[Annotated[str, msgspec.Meta(pattern=r"\A[ocxb]*\Z")]]
    start: Square
    goals: Annotated[tuple[Square, ...], msgspec.Meta(min_length=1)]


def level_from(data: Any) -> Level:
    """The inverse of `Level.data`, with every value checked."""
    try:
        stored = msgspec.convert(data, _Stored)
    except msgspec.ValidationError as error:
        raise RefusedError(f"its level is wrong: {error}") from error
    level = Level(tuple(map(str.encode, stored.rows)), stored.start, stored.goals, stored.title)
    if level.height not in SIDES or level.width not in SIDES or len(set(map(len, level.rows))) > 1:
        raise RefusedError("its level's size is out of range")
    if any(level.at(*square) != OPEN for square in (level.start, *level.goals)):
        raise RefusedError("its level's start or goal is not on an open square")
    if level.start in level.goals:
        raise RefusedError("its level starts on a goal")
    return level


def rows_of(squares: Array) -> tuple[bytes, ...]:
    return tuple(row.tobytes() for row in squares.astype(np.uint8))
