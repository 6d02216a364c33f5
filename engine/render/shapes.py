"""Each kind of shape on the GPU. A shape is uploaded once, however many scenes show it."""

import math
import struct
from collections.abc import Callable, Sequence
from itertools import pairwise

import moderngl
import numpy as np

from engine.render.gpu import Gpu, quad_indices
from engine.render.passes import settings_of
from engine.scene.culling import Boxes, Frustum
from engine.scene.mesh import Cage, Mesh
from engine.scene.model import INSTANCE, Batch
from engine.scene.surface import Surface

Draw = Callable[[Batch, Frustum], None]

_INSTANCE = (
    "3f 3f 3f 3f 4f 4f 2f/i",
    [
        *("axis_x", "axis_y", "axis_z", "translation"),
        *("instance_colour", "instance_accent", "spin_and_variant"),
    ],
)
_FACE = ("3f 3f", ["position", "colour"])
_STROKE = (
    "4f 4f 4f 4f 4f 4f 1f",
    [
        *("start_and_radius", "end_and_glow", "colour"),
        *("side_and_variant", "other_side_and_lift", "style", "steady_from"),
    ],
)
_VERTEX = ("3f 3f 3f 3f 4f", ["position", "texture_point", "normal", "tangent", "shade_and_glow"])
_NO_SIZE = bytes(INSTANCE.size)


class GpuShape:
    """A shape on the GPU. Its faces are drawn in their material's pass, and its strokes last."""

    has_faces = has_strokes = False

    def __init__(self, gpu: Gpu) -> None:
        self.is_new = True
        self._gpu = gpu
        self._instances, self._settings = gpu.buffer(), gpu.buffer(bytes(16))
        self._shared = (self._instances, *_INSTANCE), (self._settings, "4f/r", ["material"])
        self._data: object = None
        self._material: object = None

    def draw_faces(self, batch: Batch, frustum: Frustum) -> None: ...

    def draw_strokes(self, batch: Batch, frustum: Frustum) -> None: ...

    def _use(self, batch: Batch) -> int:
        """Sends whatever differs from the last batch drawn, and returns the number of copies."""
        data, material, self.is_new = batch.data or _NO_SIZE, batch.model.material, False
        if data is not self._data:
            self._data = data
            self._gpu.fill(self._instances, data)
        if material is not self._material:
            self._material = material
            self._gpu.fill(self._settings, struct.pack("4f", *settings_of(material)))
        return len(data) // INSTANCE.size


class GpuMesh(GpuShape):
    """One index buffer lists the triangles to draw, and then the strokes."""

    def __init__(self, gpu: Gpu, mesh: Mesh) -> None:
        super().__init__(gpu)
        self.has_faces, self.has_strokes = len(mesh.faces) > 0, len(mesh.strokes) > 0
        pieces, spread = mesh.pieces, mesh.pieces["spread"][:, None]
        self._boxes = Boxes(pieces["low"] - spread, pieces["high"] + spread, pieces["within"])
        faces = np.arange(len(mesh.faces), dtype=np.uint32).tobytes()
        strokes = quad_indices(len(mesh.strokes) // 4).tobytes()
        self._face_pieces = _cut(faces, 4 * pieces["face_end"])
        self._stroke_pieces = _cut(strokes, 6 * pieces["stroke_end"])
        self._indices = gpu.buffer()
        self._is_worth_culling = len(pieces) > 1 or np.isfinite(pieces["within"]).any()
        self._listed_for: object = ()  # a frustum's planes, or None for the whole mesh
        sources = (gpu.buffer(mesh.faces), *_FACE), (gpu.buffer(mesh.strokes), *_STROKE)
        self._faces, self._strokes = (
            gpu.vertex_array(gpu.program(name), source, *self._shared, indices=self._indices)
            for name, source in zip(("faces", "strokes"), sources, strict=True)
        )

    def draw_faces(self, batch: Batch, frustum: Frustum) -> None:
        self._list_pieces(frustum if batch.is_scenery and self._is_worth_culling else None)
        self._gpu.draw(self._faces, self._face_count, self._use(batch))

    def draw_strokes(self, batch: Batch, frustum: Frustum) -> None:
        self._list_pieces(frustum if batch.is_scenery and self._is_worth_culling else None)
        self._gpu.draw(self._strokes, self._stroke_count, self._use(batch), first=self._face_count)

    def _list_pieces(self, frustum: Frustum | None) -> None:
        """Near faces go first, to hide the most. Near strokes go last, to blend over far ones."""
        if (planes := frustum and frustum.planes) == self._listed_for:
            return
        self._listed_for, faces, strokes = planes, self._face_pieces, self._stroke_pieces
        if frustum:
            seen = self._boxes.in_view(frustum)
            face_indices = b"".join(map(faces.__getitem__, seen))
            stroke_indices = b"".join(map(strokes.__getitem__, reversed(seen)))
        else:
            face_indices, stroke_indices = b"".join(faces), b"".join(strokes)
        self._face_count, self._stroke_count = len(face_indices) // 4, len(stroke_indices) // 4
        self._gpu.fill(self._indices, face_indices + stroke_indices)


def _cut(data: bytes, ends: np.ndarray) -> list[bytes]:
    return [data[start:end] for start, end in pairwise([0, *ends.tolist()])]


class GpuCage(GpuShape):
    has_strokes = True

    def __init__(self, gpu: Gpu, cage: Cage) -> None:
        super().__init__(gpu)
        pen, self._program = cage.pen, gpu.program("cage")
        self._quad = gpu.vertex_array(self._program, *self._shared)
        self._look = (cage.width / 2, pen.radius, pen.glow, pen.glow_strength), pen.heat

    def draw_strokes(self, batch: Batch, frustum: Frustum) -> None:
        self._program.set(half_width_and_pen=self._look[0], heat=self._look[1])
        self._gpu.draw(self._quad, 4, self._use(batch), moderngl.TRIANGLE_STRIP)


class GpuSurface(GpuShape):
    has_faces = True

    def __init__(self, gpu: Gpu, surface: Surface, arrays: Sequence[moderngl.TextureArray]) -> None:
        super().__init__(gpu)
        self._arrays = arrays  # the colours, and any normals
        self._program = gpu.program("relief" if len(arrays) == 2 else "textured")
        self._program.set(normals=1)
        corners = surface.quads["position"]
        self._centres = (corners[:, 0] + corners[:, 3]) / 2
        self._corners = quad_indices(len(corners))
        self._indices = gpu.buffer(self._corners)
        self._sorted_for: tuple[int, int] | None = None
        source = (gpu.buffer(surface.quads), *_VERTEX)
        self._quads = gpu.vertex_array(self._program, source, *self._shared, indices=self._indices)

    def draw_faces(self, batch: Batch, frustum: Frustum) -> None:
        x, y, z = frustum.eye
        if batch.is_scenery and (square := (math.floor(x), math.floor(z))) != self._sorted_for:
            # Solid quads go nearest first, to hide the most, and see-through ones farthest first.
            self._sorted_for = square
            offsets = self._centres - np.array((square[0] + 0.5, y, square[1] + 0.5), "f4")
            order = np.vecdot(offsets, offsets).argsort()
            step = -1 if batch.model.material.see_through else 1
            self._gpu.fill(self._indices, self._corners.take(order[::step], axis=0))
        for unit, array in enumerate(self._arrays):
            array.use(unit)
        self._gpu.draw(self._quads, self._corners.size, self._use(batch))
