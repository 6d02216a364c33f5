"""The triangles, strokes or particles that pieces are made of, and which of them to draw."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from engine.scene.culling import Boxes, Culler, Survey
from engine.scene.horizon import Array
from engine.scene.mesh import STROKE, Mesh, Vec3
from engine.scene.sight import Sight

# Given some parts and an eye, it says which of them face it, and gives the boxes of them all.
CloseLook = Callable[[Array, Vec3], tuple[Array, Boxes]]


class Parts:
    """A moving eye draws whole pieces. One that has settled has time to judge each part."""

    def __init__(self, ends: ArrayLike, look_closely: CloseLook, farthest_first: bool) -> None:
        """`ends` is one past each piece's last part."""
        self._ends = np.array(ends, np.intp)
        self._counts = np.diff(self._ends, prepend=0)
        self._look_closely = look_closely
        self._step = -1 if farthest_first else 1
        self._pieces: Survey | None = None

    def in_view(self, pieces: Survey, sight: Sight) -> Array:
        if not sight.has_settled:
            return self._of(pieces.in_view(sight))
        if pieces is not self._pieces:
            parts = self._of(pieces.names)
            faces_eye, boxes = self._look_closely(parts, sight.eye)
            facing = faces_eye.nonzero()[0]
            self._pieces = pieces
            self._survey = Survey(parts[facing], boxes.only(facing), sight.eye, pieces.horizon)
        return self._survey.in_view(sight)

    def _of(self, pieces: Array) -> Array:
        pieces = pieces[:: self._step]
        counts = self._counts[pieces]
        shifts = (self._ends[pieces] - counts.cumsum()).repeat(counts)
        parts: Array = shifts + np.arange(len(shifts))
        return parts


def pieces_of(mesh: Mesh) -> Culler:
    pieces = mesh.pieces
    boxes = Boxes.between(pieces["low"], pieces["high"], pieces["spread"])
    return Culler(boxes, pieces["within"], pieces["blocks_view"])


def triangles_of(mesh: Mesh, is_two_sided: bool) -> Parts:
    """Nearest first, to hide the most."""

    def look_closely(chosen: Array, eye: Vec3) -> tuple[Array, Boxes]:
        corners = mesh.faces.reshape(-1, 3, 7)[chosen, :, :3].swapaxes(0, 1)
        normals = np.cross(corners[1] - corners[0], corners[2] - corners[0])
        low, high = np.minimum.reduce(corners), np.maximum.reduce(corners)
        return (np.vecdot(normals, eye - corners[0]) > 0) | is_two_sided, Boxes.between(low, high)

    return Parts(mesh.pieces["face_end"] // 3, look_closely, farthest_first=False)


def strokes_of(mesh: Mesh) -> Parts:
    def look_closely(chosen: Array, eye: Vec3) -> tuple[Array, Boxes]:
        strokes = mesh.strokes.take(4 * chosen, axis=0).view(STROKE)[:, 0]
        to_eye = np.array(eye, "f4") - strokes["start"]
        facing = np.maximum(*(np.vecdot(strokes[side], to_eye) for side in ("side", "other_side")))
        flip = 1 - strokes["mirrored"][:, None] * np.array((0, 2, 0), "f4")
        start, end = strokes["start"] * flip, strokes["end"] * flip
        return facing >= 0, Boxes.between(start, end, strokes["radius"] + strokes["glow"])

    return Parts(mesh.pieces["stroke_end"] // 4, look_closely, farthest_first=True)
