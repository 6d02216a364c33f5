"""Flat line drawings, which walls, floors and the chart are decorated with."""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise

from engine.rect import Point

Path = tuple[Point, ...]
Drawing = tuple[Path, ...]


def segments(drawing: Iterable[Path]) -> Iterator[tuple[Point, Point]]:
    return (segment for path in drawing for segment in pairwise(path))


def closed(corners: Path) -> Path:
    return (*corners, corners[0])


def oblong(left: float, low: float, right: float, high: float) -> Path:
    """Anticlockwise, as every shape here is."""
    return (left, low), (right, low), (right, high), (left, high)


def arc(
    centre: Point, across: float, up: float, first: float = 0, last: float = 180, steps: int = 8
) -> Path:
    """Between two angles, in degrees from the right."""
    angles = (math.radians(first + (last - first) * step / steps) for step in range(steps + 1))
    return tuple((centre[0] + across * math.cos(a), centre[1] + up * math.sin(a)) for a in angles)


def ring(centre: Point, radius: float, corners: int = 12, turn: float = 0) -> Path:
    return arc(centre, radius, radius, turn, turn + 360, corners)[:-1]


def pointed(middle: float, half_width: float, springs: float, rise: float) -> Path:
    """A gothic arch, from its right foot to its left."""
    side = arc((-half_width, springs), 2 * half_width, rise / math.sin(math.pi / 3), 0, 60, 3)
    return tuple((middle + x, y) for x, y in (*side, *flipped(side)[1:]))


def standing(arch: Path, foot: float) -> Path:
    """An arch with its two uprights."""
    return (arch[0][0], foot), *arch, (arch[-1][0], foot)


def flipped(path: Path) -> Path:
    return tuple((-x, y) for x, y in reversed(path))


def both_sides(*paths: Path) -> Drawing:
    return *paths, *map(flipped, paths)


def level(*heights: float, reach: float = 0.5) -> Drawing:
    return tuple(((-reach, height), (reach, height)) for height in heights)


def upright(low: float, high: float, *places: float) -> Drawing:
    return tuple(((place, low), (place, high)) for place in places)


def zigzag(low: float, high: float, steps: int, reach: float = 0.5) -> Path:
    return tuple(((2 * n / steps - 1) * reach, high if n % 2 else low) for n in range(steps + 1))
