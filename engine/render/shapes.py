"""Each kind of shape on the GPU. A shape is uploaded once, however many scenes show it."""

from functools import cached_property
from itertools import pairwise

import numpy as np

from engine.render.gpu import Gpu, quad_indices
from engine.render.textures import Arrays
from engine.scene.culling import Boxes
from engine.scene.mesh import Mesh
from engine.scene.surface import Surface

_FACE = ("3f 3f", ["position", "colour"])
_STROKE = (
    "4f 4f 4f 4f 4f 4f 1f",
    [
        *("start_and_radius", "end_and_glow", "colour"),
        *("side_and_variant", "other_side_and_lift", "style", "steady_from"),
    ],
)
_VERTEX = ("3f 3f 3f 3f 4f", ["position", "texture_point", "normal", "tangent", "shade_and_glow"])


class GpuMesh:
    def __init__(self, gpu: Gpu, mesh: Mesh) -> None:
        self.faces = (gpu.buffer(mesh.faces), *_FACE)
        self.strokes = (gpu.buffer(mesh.strokes), *_STROKE)
        self.pieces = mesh.pieces
        self.face_indices = np.arange(len(mesh.faces), dtype=np.uint32).tobytes()
        self.stroke_indices = quad_indices(len(mesh.strokes) // 4).tobytes()
        self.is_worth_culling = len(mesh.pieces) > 1 or np.isfinite(mesh.pieces["within"]).any()

    @cached_property
    def cut(self) -> "Pieces":
        return Pieces(self)


class Pieces:
    """The indices of each piece of a mesh, which are joined in the order of their distance."""

    def __init__(self, mesh: GpuMesh) -> None:
        pieces, spread = mesh.pieces, mesh.pieces["spread"][:, None]
        low, high, ranges = pieces["low"] - spread, pieces["high"] + spread, pieces["within"]
        # How far the eye may move before that order, or what is in range, differs noticeably.
        whole, usual = (
            (high.max(axis=0) - low.min(axis=0)).max(),
            np.median((high - low).max(axis=1)),
        )
        self.slack = float(min(ranges.min() / 6, whole / 24, usual))
        self.boxes, self.loose_boxes = (
            Boxes(low, high, ranges),
            Boxes(low, high, ranges + self.slack),
        )
        self._faces = _cut(mesh.face_indices, 4 * pieces["face_end"])
        self._strokes = _cut(mesh.stroke_indices, 6 * pieces["stroke_end"])

    def joined(self, nearest_first: list[int]) -> tuple[bytes, bytes]:
        """Near faces go first, to hide the most. Near strokes go last, to blend over far ones."""
        faces = b"".join(map(self._faces.__getitem__, nearest_first))
        return faces, b"".join(map(self._strokes.__getitem__, reversed(nearest_first)))


def _cut(data: bytes, ends: np.ndarray) -> list[bytes]:
    return [data[start:end] for start, end in pairwise([0, *ends.tolist()])]


class GpuSurface:
    def __init__(self, gpu: Gpu, surface: Surface, arrays: Arrays) -> None:
        self.arrays = arrays  # the colours, and any normals
        self.quads = (gpu.buffer(surface.quads), *_VERTEX)
        corners = surface.quads["position"]
        self.centres = (corners[:, 0] + corners[:, 3]) / 2
        self.corners = quad_indices(len(corners))
