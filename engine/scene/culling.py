"""Which pieces of a mesh an eye can see."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.scene.mesh import Mesh, Vec3
from engine.scene.node import Matrix

Array = NDArray[Any]

BEARINGS = 720  # the resolution of the test for being behind something
NEAREST_BLOCKS = 32  # farther ones hide too little to be worth asking

_PER_RADIAN = BEARINGS / math.tau
# Combine the columns of a view-projection matrix into the planes of the view's four sides.
_SIDE_PLANES = np.array([[1, -1, 0, 0], [0, 0, 1, -1], [0, 0, 0, 0], [1, 1, 1, 1]], "f4")


class Culler:
    """What depends only on where the eye is gets worked out once, so turning costs very little."""

    def __init__(self, mesh: Mesh) -> None:
        low, high = mesh.pieces["low"].T.copy(), mesh.pieces["high"].T.copy()
        self._centres = (low + high) / 2
        self._radii = np.linalg.norm(high - low, axis=0) / 2 + mesh.pieces["spread"]
        self._ranges = mesh.pieces["within"].copy()
        self._spreads = mesh.pieces["spread"].copy()
        self._tops = high[1].copy()
        self._blocks = mesh.pieces["blocks_view"].copy()
        self._half_widths = np.hypot(high[0] - low[0], high[2] - low[2]) / 2
        self._corner_x = np.array([low[0], low[0], high[0], high[0]]) - self._centres[0]
        self._corner_z = np.array([low[2], high[2], low[2], high[2]]) - self._centres[2]
        self._eye: Vec3 | None = None

    def pieces_in_view(self, eye: Vec3, side_normals: Matrix) -> list[int]:
        """Nearest first."""
        if eye != self._eye:
            self._stand_at(eye)
        in_view = (side_normals @ self._offsets).min(axis=0) > self._least_inside
        pieces: list[int] = self._around[in_view].tolist()
        return pieces

    def _stand_at(self, eye: Vec3) -> None:
        offsets = self._centres - np.array(eye, "f4")[:, None]
        distances = np.sqrt(np.square(offsets).sum(axis=0))
        pieces = (distances < self._ranges).nonzero()[0]
        pieces = pieces[distances[pieces].argsort()]
        pieces = pieces[~self._behind_blocks(pieces, offsets.take(pieces, axis=1), eye[1])]
        self._eye, self._around = eye, pieces
        self._offsets, self._least_inside = offsets.take(pieces, axis=1), -self._radii[pieces]

    def _behind_blocks(self, pieces: Array, offsets: Array, eye_height: float) -> Array:
        """Finds how far the eye sees on each bearing, then the pieces wholly farther than that."""
        tops = self._tops[pieces]
        blocks = (self._blocks[pieces] & (tops > eye_height)).nonzero()[0][:NEAREST_BLOCKS]
        if not len(blocks):
            return np.zeros(len(pieces), bool)
        x, _, z = offsets
        distances, half_widths = np.sqrt(x * x + z * z), self._half_widths[pieces]
        nearest = np.maximum(distances - half_widths, 1e-6)
        corner_x, corner_z = self._corner_x.take(pieces, 1), self._corner_z.take(pieces, 1)
        aside = np.arctan2(x * corner_z - z * corner_x, x * (x + corner_x) + z * (z + corner_z))
        bearings = (np.arctan2(z, x) + aside) * _PER_RADIAN
        left, right = bearings.min(axis=0), bearings.max(axis=0)

        sees_to = np.full(2 * BEARINGS, np.inf, "f4")  # twice round, so that no span has to wrap
        farthest = (distances + half_widths)[blocks].tolist()
        firsts, ends = np.ceil(left[blocks]).tolist(), np.floor(right[blocks]).tolist()
        for distance, first, end in sorted(zip(farthest, firsts, ends, strict=True), reverse=True):
            start = int(first) % BEARINGS
            sees_to[start : start + max(int(end - first), 0)] = distance
        sees_to = np.minimum(sees_to[:BEARINGS], sees_to[BEARINGS:])

        glow = np.minimum(self._spreads[pieces] / nearest * _PER_RADIAN, BEARINGS / 4)
        spans = np.empty((len(pieces), 2), int)
        spans[:, 0] = np.floor(left - glow) % BEARINGS
        spans[:, 1] = spans[:, 0] + np.ceil(right - left + 2 * glow) + 1
        # reduceat also works through each gap between spans, so they go in order of bearing.
        order, sees_past = spans[:, 0].argsort(), np.empty_like(nearest)
        sees_past[order] = np.maximum.reduceat(np.tile(sees_to, 3), spans[order].ravel())[::2]
        hidden: Array = (sees_past < nearest) & (tops <= tops[blocks].min())
        return hidden


def side_planes(view_projection: Matrix) -> Matrix:
    """Four columns: a point (x, y, z, 1) is in view if its product with each is above 0."""
    planes: Matrix = view_projection @ _SIDE_PLANES
    return planes


def side_normals(view_projection: Matrix) -> Matrix:
    """Four rows: the inward normals of the view's sides, which all pass through the eye."""
    normals = (view_projection[:3] @ _SIDE_PLANES).T
    unit: Matrix = normals / np.sqrt(np.square(normals).sum(axis=1, keepdims=True))
    return unit
