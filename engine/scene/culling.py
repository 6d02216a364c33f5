"""Finds which of many boxes a camera can see, with one matrix product."""

import struct

import numpy as np
from numpy.typing import ArrayLike

from engine.scene.vector import Vec3

_FRUSTUM = struct.Struct("40f")
_NO_LIMIT = 1e6


class Frustum:
    """The space that a camera sees, as five tests that a box must pass."""

    def __init__(self, eye: Vec3, projection: tuple[float, ...]) -> None:
        self.eye = x, y, z = eye
        xx, xy, _, xw, yx, yy, _, yw, zx, zy, _, zw, _, _, _, offset = projection
        tests: list[float] = []
        for a, b, c in (
            (xw + xx, yw + yx, zw + zx),
            (xw - xx, yw - yx, zw - zx),
            (xw + xy, yw + yy, zw + zy),
            (xw - xy, yw - yy, zw - zy),
        ):  # how far a box reaches inside each side of the view
            tests += a, b, c, offset - a * x - b * y - c * z, abs(a), abs(b), abs(c), 0
        # The last test is of range: a box's range squared, less its distance squared.
        self.tests = _FRUSTUM.pack(*tests, 2 * x, 2 * y, 2 * z, -x * x - y * y - z * z, 0, 0, 0, 1)


class Boxes:
    def __init__(self, low: ArrayLike, high: ArrayLike, ranges: ArrayLike = np.inf) -> None:
        """The corners are (boxes, 3). A box is seen only from within its range of its centre."""
        centres, halves = np.add(high, low) / 2, np.subtract(high, low) / 2
        self._squares = np.square(centres).sum(axis=1)
        reach = np.square(np.minimum(ranges, _NO_LIMIT)) - self._squares
        self._columns = np.array([*centres.T, np.ones(len(reach)), *halves.T, reach], "f4")
        self._centres = 2 * centres

    def in_view(self, frustum: Frustum) -> list[int]:
        """The indices of the boxes that are in view and in range, nearest first."""
        tests = np.ndarray((5, 8), "f4", frustum.tests)
        seen = (np.minimum.reduce(tests.dot(self._columns)) > 0).nonzero()[0]
        farness = self._squares - self._centres.dot(frustum.eye)
        indices: list[int] = seen[farness[seen].argsort()].tolist()
        return indices
