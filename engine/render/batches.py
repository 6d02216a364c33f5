"""A batch on the GPU: its copies, and the calls that draw them."""

import math
import struct
from collections.abc import Callable

import moderngl
import numpy as np

from engine.render.gpu import Gpu
from engine.render.passes import STROKES, pass_of_faces, settings_of
from engine.render.shapes import GpuMesh, GpuSurface
from engine.scene.culling import SEES_ALL, Frustum
from engine.scene.mesh import Cage
from engine.scene.model import INSTANCE, Batch
from engine.scene.vector import Vec3

Draw = Callable[[], object]

_INSTANCE = (
    "3f 3f 3f 3f 4f 4f 2f/i",
    [
        *("axis_x", "axis_y", "axis_z", "translation"),
        *("instance_colour", "instance_accent", "spin_and_variant"),
    ],
)
_NOWHERE = (math.inf, math.inf, math.inf)
_NO_SIZE = bytes(INSTANCE.size)


class GpuBatch:
    follows_the_eye = False  # so it must be told of each view, by `look_from`

    def __init__(self, gpu: Gpu, batch: Batch) -> None:
        self.data: object = None  # the batch's, as it was last sent
        self._gpu, self._instances, self._copies = gpu, gpu.buffer(), 0
        settings = gpu.buffer(struct.pack("4f", *settings_of(batch.model.material)))
        self._shared = (self._instances, *_INSTANCE), (settings, "4f/r", ["material"])
        self._face_pass, self._is_new = pass_of_faces(batch), True

    def draws(self) -> list[tuple[int, Draw]]:
        """Each with its pass."""
        raise NotImplementedError

    def look_from(self, eye: Vec3, frustum: Frustum | None) -> None:
        """With no frustum, it is made ready for any direction."""

    def send(self, data: bytes | memoryview) -> None:
        # Some drivers finish compiling a shader only as it first draws. That should not happen
        # in mid-game, so a new batch is drawn even if it has no copies yet.
        self.data = data = data or (_NO_SIZE if self._is_new else data)
        self._copies, self._is_new = len(data) // INSTANCE.size, False
        self._gpu.fill(self._instances, data)


class MeshBatch(GpuBatch):
    """One index buffer lists the triangles to draw, and then the strokes."""

    def __init__(self, gpu: Gpu, batch: Batch, mesh: GpuMesh) -> None:
        super().__init__(gpu, batch)
        self.follows_the_eye = batch.is_scenery and bool(mesh.is_worth_culling)
        self._mesh, self._indices, self._listed_at = mesh, gpu.buffer(), _NOWHERE
        self._planes: object = None
        self._faces, self._strokes = (
            gpu.vertex_array(gpu.program(name), source, *self._shared, indices=self._indices)
            for name, source in (("faces", mesh.faces), ("strokes", mesh.strokes))
        )
        if not self.follows_the_eye:
            self._list(mesh.face_indices, mesh.stroke_indices)

    def draws(self) -> list[tuple[int, Draw]]:
        faces: list[tuple[int, Draw]] = [(self._face_pass, self._draw_faces)]
        strokes: list[tuple[int, Draw]] = [(STROKES, self._draw_strokes)]
        return faces * bool(self._mesh.face_indices) + strokes * bool(self._mesh.stroke_indices)

    def look_from(self, eye: Vec3, frustum: Frustum | None) -> None:
        pieces = self._mesh.cut
        if frustum and frustum.planes != self._planes:
            self._listed_at, self._planes = _NOWHERE, frustum.planes
            self._list(*pieces.joined(pieces.boxes.in_view(frustum)))
        elif not frustum and math.dist(eye, self._listed_at) > pieces.slack:
            self._listed_at, self._planes = eye, []
            self._list(*pieces.joined(pieces.loose_boxes.in_view(Frustum(eye, SEES_ALL))))

    def _list(self, faces: bytes, strokes: bytes) -> None:
        self._face_count, self._stroke_count = len(faces) // 4, len(strokes) // 4
        self._gpu.fill(self._indices, faces + strokes)

    def _draw_faces(self) -> None:
        self._gpu.draw(self._faces, self._face_count, self._copies)

    def _draw_strokes(self) -> None:
        self._gpu.draw(self._strokes, self._stroke_count, self._copies, first=self._face_count)


class CageBatch(GpuBatch):
    def __init__(self, gpu: Gpu, batch: Batch, cage: Cage) -> None:
        super().__init__(gpu, batch)
        pen, self._program = cage.pen, gpu.program("cage")
        self._quad = gpu.vertex_array(self._program, *self._shared)
        look = cage.width / 2, pen.radius, pen.glow, pen.glow_strength
        self._look = {"half_width_and_pen": look, "heat": pen.heat}

    def draws(self) -> list[tuple[int, Draw]]:
        return [(STROKES, self._draw)]

    def _draw(self) -> None:
        self._program.set_all(self._look)
        self._gpu.draw(self._quad, 4, self._copies, moderngl.TRIANGLE_STRIP)


class SurfaceBatch(GpuBatch):
    def __init__(self, gpu: Gpu, batch: Batch, surface: GpuSurface) -> None:
        super().__init__(gpu, batch)
        self._surface, is_clear = surface, batch.model.material.see_through
        # A GPU loses less to drawing solid quads out of order than the CPU would to sorting them.
        self.follows_the_eye = batch.is_scenery and (is_clear or gpu.is_software)
        self._step = -1 if is_clear else 1
        program = gpu.program("relief" if len(surface.arrays) == 2 else "textured")
        program.set(normals=1)
        self._indices, self._count = gpu.buffer(surface.corners), surface.corners.size
        self._sorted_for: tuple[int, int] | None = None
        self._quads = gpu.vertex_array(program, surface.quads, *self._shared, indices=self._indices)

    def draws(self) -> list[tuple[int, Draw]]:
        return [(self._face_pass, self._draw)]

    def look_from(self, eye: Vec3, frustum: Frustum | None) -> None:
        """Solid quads go nearest first, to hide the most, and see-through ones farthest first."""
        x, y, z = eye
        if (square := (math.floor(x), math.floor(z))) != self._sorted_for:
            self._sorted_for, surface = square, self._surface
            offsets = surface.centres - np.array((square[0] + 0.5, y, square[1] + 0.5), "f4")
            order = np.vecdot(offsets, offsets).argsort()[:: self._step]
            self._gpu.fill(self._indices, surface.corners.take(order, axis=0))

    def _draw(self) -> None:
        if self._copies:
            if self._gpu.bound is not (arrays := self._surface.arrays):
                self._gpu.bound = arrays
                for unit, array in enumerate(arrays):
                    array.use(unit)
            self._gpu.draw(self._quads, self._count, self._copies)
