"""How far an eye sees on each bearing, past the blocks that stand round it."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

NEAREST_BLOCKS = 32  # farther ones hide too little to be worth asking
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
        self._edges = np.concatenate([edges + turns * math.tau for turns in range(-2, 3)])
        middles = (edges + self._edges[2 * len(edges) + 1 :][: len(edges)])[:, None] / 2
        covers = (middles - blocks.left) % math.tau < blocks.right - blocks.left
        self._sees_to = np.where(covers, blocks.farthest, np.inf).min(axis=1)
        self._farthest_rightward = self._farthest_within(1)

    def hides(self, things: Outlines) -> Array:
        """Which are wholly behind the blocks."""
        first, last, count = *self._sectors(things), len(self._sees_to)
        sees_to = self._farthest_rightward[first % count, np.minimum(last - first, count - 1)]
        hidden: Array = sees_to < self._distances(things)
        return hidden

    def gaps(self, things: Outlines) -> tuple[Array, Array]:
        """The bearings, left and right, outside which each is behind the blocks."""
        first, last, count = *self._sectors(things), len(self._sees_to)
        distances = self._distances(things)[:, None]
        first += (self._farthest_rightward[first % count] < distances).argmin(axis=1)
        last -= (self._farthest_within(-1)[last % count] < distances).argmin(axis=1)
        left, right = self._edges.take([first, last + 1], mode="clip")
        return np.maximum(left, things.left), np.minimum(right, things.right)

    def _farthest_within(self, step: int) -> Array:
        """The farthest that the eye sees, by a sector and a number of steps on from it."""
        sectors = np.arange(len(self._sees_to))
        return np.maximum.accumulate(
            self._sees_to.take(sectors[:, None] + step * sectors, mode="wrap"), axis=1
        )

    def _sectors(self, things: Outlines) -> tuple[Array, Array]:
        return self._edges.searchsorted(things.left) - 1, self._edges.searchsorted(things.right) - 1

    def _distances(self, things: Outlines) -> Array:
        """What is taller than the blocks is still hidden, if it is that much farther off."""
        taller = np.maximum(things.top / self._top, things.bottom / self._bottom)
        distances: Array = things.nearest / np.maximum(taller, 1)
        return distances
