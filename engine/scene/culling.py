"""Finds which boxes a camera can see."""

import math
import struct

import numpy as np
from numpy.typing import ArrayLike

from engine.scene.vector import Vec3

_TESTS = struct.Struct("54f")
SEES_ALL = (0.0,) * 15 + (1.0,)  # as a projection
_NO_LIMIT = 1e6
_MANY = 2000  # boxes, of which it is worth listing those in range
_SLACK = 2.0  # how far the eye may move before that list is made again


class Frustum:
    """The space that a camera sees, between four planes."""

    def __init__(self, eye: Vec3, projection: tuple[float, ...]) -> None:
        self.eye = x, y, z = eye
        xx, xy, _, xw, yx, yy, _, yw, zx, zy, _, zw, _, _, _, offset = projection
        # A plane's dot product with (centre, 1, half size) is positive if any of a box is inside.
        self.planes = [
            (a, b, c, offset - a * x - b * y - c * z, abs(a), abs(b), abs(c))
            for a, b, c in (
                (xw + xx, yw + yx, zw + zx),
                (xw - xx, yw - yx, zw - zx),
                (xw + xy, yw + yy, zw + zy),
                (xw - xy, yw - yy, zw - zy),
            )
        ]

    def intersects(self, centre: Vec3, half_size: Vec3) -> bool:
        (x, y, z), (width, height, depth) = centre, half_size
        for a, b, c, d, wide, high, deep in self.planes:
            if a * x + b * y + c * z + d + wide * width + high * height + deep * depth <= 0:
                return False
        return True


class Boxes:
    """Tests hundreds of boxes with one matrix product."""

    def __init__(self, low: ArrayLike, high: ArrayLike, ranges: ArrayLike = np.inf) -> None:
        """The corners are (boxes, 3). A box is seen only from within its range of its centre."""
        centres, halves = np.add(high, low) / 2, np.subtract(high, low) / 2
        squares = np.square(centres).sum(axis=1)
        reach = np.square(np.minimum(ranges, _NO_LIMIT)) - squares
        self._columns = np.array([*centres.T, np.ones(len(reach)), *halves.T, reach, squares], "f4")
        self._ranges, self._listed_at = np.add(ranges, _SLACK), (math.inf,) * 3
        self._listed, self._listed_columns = np.arange(len(reach)), self._columns

    def in_view(self, frustum: Frustum) -> list[int]:
        """The indices of the boxes that are in view and in range, nearest first."""
        (x, y, z), (left, right, bottom, top) = frustum.eye, frustum.planes
        if self._columns.shape[1] > _MANY and math.dist(frustum.eye, self._listed_at) > _SLACK:
            self._list_in_range(frustum.eye)
        tests = _TESTS.pack(
            *left, 0, 0, *right, 0, 0, *bottom, 0, 0, *top, 0, 0,
            2 * x, 2 * y, 2 * z, -x * x - y * y - z * z, 0, 0, 0, 1, 0,  # range² less distance²
            -2 * x, -2 * y, -2 * z, 0, 0, 0, 0, 0, 1,  # distance², less a constant
        )  # fmt: skip
        results = np.ndarray((6, 9), "f4", tests).dot(self._listed_columns)
        seen = (np.minimum.reduce(results[:5]) > 0).nonzero()[0]
        indices: list[int] = self._listed[seen[results[5][seen].argsort()]].tolist()
        return indices

    def _list_in_range(self, eye: Vec3) -> None:
        offsets = self._columns[:3] - np.array(eye, "f4")[:, None]
        self._listed = (np.linalg.norm(offsets, axis=0) <= self._ranges).nonzero()[0]
        self._listed_at, self._listed_columns = eye, self._columns[:, self._listed].copy()
