"""Finds which boxes a camera can see."""

import struct

import numpy as np
from numpy.typing import ArrayLike

from engine.scene.vector import Vec3

_TESTS = struct.Struct("54f")
_NO_LIMIT = 1e6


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

    def in_view(self, frustum: Frustum) -> list[int]:
        """The indices of the boxes that are in view and in range, nearest first."""
        (x, y, z), (left, right, bottom, top) = frustum.eye, frustum.planes
        tests = _TESTS.pack(
            *left, 0, 0, *right, 0, 0, *bottom, 0, 0, *top, 0, 0,
            2 * x, 2 * y, 2 * z, -x * x - y * y - z * z, 0, 0, 0, 1, 0,  # range² less distance²
            -2 * x, -2 * y, -2 * z, 0, 0, 0, 0, 0, 1,  # distance², less a constant
        )  # fmt: skip
        results = np.ndarray((6, 9), "f4", tests).dot(self._columns)
        seen = (np.minimum.reduce(results[:5]) > 0).nonzero()[0]
        indices: list[int] = seen[results[5][seen].argsort()].tolist()
        return indices
