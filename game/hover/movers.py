"""Walls that slide between keyframes."""

import math
from bisect import bisect
from itertools import pairwise
from typing import Annotated, NamedTuple

from msgspec import Meta

from game.hover.state import Point

FASTEST = 0.03  # widths in a tick
THICKEST = 0.1  # from its middle to its face
_Length = Annotated[float, Meta(ge=0.02, le=1)]
_Place = Annotated[float, Meta(ge=-2, le=2000)]


class Keyframe(NamedTuple):
    tick: Annotated[int, Meta(ge=0, le=10**6)]
    x: _Place
    y: _Place


class Mover(NamedTuple):
    half_size: tuple[_Length, _Length]
    keyframes: Annotated[tuple[Keyframe, ...], Meta(min_length=2, max_length=32)]
    head_start: Annotated[int, Meta(ge=0, le=10**6)] = 0  # ticks

    def place(self, clock: float) -> Point:
        tick = (clock + self.head_start) % self.keyframes[-1].tick
        after = bisect(self.keyframes, (tick, math.inf))
        (start, x, y), (end, next_x, next_y) = self.keyframes[after - 1 : after + 1]
        share = (tick - start) / (end - start)
        return x + (next_x - x) * share, y + (next_y - y) * share

    def sets_off(self, clock: int) -> bool:
        tick = (clock + self.head_start) % self.keyframes[-1].tick
        return any(a.tick == tick and a[1:] != b[1:] for a, b in pairwise(self.keyframes))

    def is_sound(self) -> bool:
        """Whether its loop ends where it began, and it is too thin and slow to swallow a craft."""
        first, *_, last = self.keyframes
        return (
            min(self.half_size) <= THICKEST
            and (first.tick, first[1:]) == (0, last[1:])
            and all(
                a.tick < b.tick and abs(b.x - a.x) + abs(b.y - a.y) <= FASTEST * (b.tick - a.tick)
                for a, b in pairwise(self.keyframes)
            )
        )

    def slides_between_cells(self) -> bool:
        """If so, it leaves room for a craft in the middle of every cell."""
        thin_axis = self.half_size.index(min(self.half_size))
        line, *others = {keyframe[1 + thin_axis] for keyframe in self.keyframes}
        return line % 1 == 0 and not others


def door(shut: Point, aside: Point, half_size: Point, head_start: int) -> Mover:
    """Makes a sliding door, which stands open for over two seconds in each six."""
    places = ((0, shut), (70, shut), (145, aside), (285, aside), (360, shut))
    return Mover(half_size, tuple(Keyframe(tick, *place) for tick, place in places), head_start)
