"""How far an eye sees on each bearing, past the blocks that stand round it."""

import math
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

NEAREST_BLOCKS = 32  # farther ones hide too little to be worth asking
_TURNS = np.arange(-2, 3, dtype="f4")[:, None] * math.tau  # so that no bearing has to wrap
_CORNERS = np.array([[[-1], [-1], [1], [1]], [[-1], [1], [-1], [1]]], "f4")


class Outlines(NamedTuple):
    """Boxes as seen from above, from the eye. Bearings are in radians, from +x toward +z."""

    left: Array
    right: Array
    nearest: Array
    farthest: Array  # of its sides that face the eye
    top: Array  # above the eye
    bottom: Array

    @classmethod
    def of(cls, offsets: Array, halves: Array, margins: Array | float) -> "Outlines":
        """Of boxes by their middles and half sizes, each (3, boxes), grown sideways by margins."""
        (x, y, z), (half_x, half_y, half_z) = offsets, halves
        corner_x, corner_z = _CORNERS[0] * half_x, _CORNERS[1] * half_z
        aside = np.arctan2(x * corner_z - z * corner_x, x * (x + corner_x) + z * (z + corner_z))
        near, far = abs(offsets[::2]) - halves[::2], abs(offsets[::2]) + halves[::2]
        nearest = np.hypot(*np.maximum(near, 1e-6))
        bearing, glow = np.arctan2(z, x), np.minimum(margins / nearest, 1)
        return cls(
            bearing + aside.min(axis=0) - glow,
            bearing + aside.max(axis=0) + glow,
            nearest,
            np.maximum(*np.hypot(near, far[::-1])),
            y + half_y,
            y - half_y,
        )


class Horizon:
    """The blocks' sides cut the circle into sectors, and in each the eye sees to one distance."""

    def __init__(self, blocks: Outlines) -> None:
        """Each block reaches both above the eye and below it."""
        self._top, self._bottom = float(blocks.top.min()), float(blocks.bottom.max())
        edges = np.sort(np.concatenate([blocks.left, blocks.right]) % math.tau)
        self._edges = (edges + _TURNS).ravel()
        middles = (edges + self._edges[2 * len(edges) + 1 :][: len(edges)])[:, None] / 2
        half_angles = (blocks.right - blocks.left) / 2
        covers = np.cos(middles - blocks.left - half_angles) > np.cos(half_angles)
        self._sees_to = np.where(covers, blocks.farthest, np.inf).min(axis=1)
        self._farthest_rightward = self._farthest_within(1)

    def hides(self, things: Outlines) -> Array:
        """Which are wholly behind the blocks."""
        first, last, count = *self._sectors(things), len(self._sees_to)
        sees_to = self._farthest_rightward[np.minimum(last - first, count - 1), first % count]
        hidden: Array = sees_to < self._distances(things)
        return hidden

    def gaps(self, things: Outlines) -> tuple[Array, Array]:
        """The bearings, left and right, outside which each is behind the blocks."""
        first, last, count = *self._sectors(things), len(self._sees_to)
        distances = self._distances(things)
        first += (self._farthest_rightward[:, first % count] < distances).argmin(axis=0)
        last -= (self._farthest_within(-1)[:, last % count] < distances).argmin(axis=0)
        left, right = self._edges.take([first, last + 1], mode="clip")
        return np.maximum(left, things.left), np.minimum(right, things.right)

    def _farthest_within(self, step: int) -> Array:
        """The farthest that the eye sees, by a number of steps and their first sector."""
        return np.maximum.accumulate(self._sees_to.take(_steps_round(len(self._sees_to), step)))

    def _sectors(self, things: Outlines) -> tuple[Array, Array]:
        return self._edges.searchsorted(things.left) - 1, self._edges.searchsorted(things.right) - 1

    def _distances(self, things: Outlines) -> Array:
        """What is taller than the blocks is still hidden, if it is that much farther off."""
        taller = np.maximum(things.top / self._top, things.bottom / self._bottom)
        distances: Array = things.nearest / np.maximum(taller, 1)
        return distances


@cache
def _steps_round(count: int, step: int) -> Array:
    return (np.arange(count) + step * np.arange(count)[:, None]) % count
