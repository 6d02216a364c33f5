"""A model's buffers on the GPU."""

from collections.abc import Mapping

import numpy as np

from engine.render.gpu import Gpu, Program, quad_indices
from engine.render.instances import GpuInstances
from engine.scene.culling import Culler, Sight
from engine.scene.horizon import Horizon
from engine.scene.mesh import Mesh
from engine.scene.model import Model

_FACE = ("3f 4f", ["position", "colour_and_paint"])
_STROKE = (
    "4f 4f 4f 4f 4f 4f 1f",
    [
        *("start_and_radius", "end_and_glow", "colour"),
        *("side_and_variant", "other_side_and_lift", "style", "steady_from"),
    ],
)


class GpuModel:
    def __init__(self, gpu: Gpu, programs: Mapping[str, Program], model: Model) -> None:
        mesh = model.mesh
        assert isinstance(mesh, Mesh)
        self.material = model.material
        self._gpu = gpu
        self._face_program = programs["light" if self.material.light else "faces"]
        self._stroke_program = programs["strokes"]

        face_indices = np.arange(len(mesh.faces), dtype=np.uint32)
        stroke_indices = quad_indices(len(mesh.strokes) // 4)
        face_ends, stroke_ends = mesh.pieces["face_end"][:-1], mesh.pieces["stroke_end"][:-1]
        self._face_pieces = [run.tobytes() for run in np.split(face_indices, face_ends)]
        self._stroke_pieces = [
            run.tobytes() for run in np.split(stroke_indices, stroke_ends // 4 * 6)
        ]
        self._culler = Culler(mesh.pieces)
        self._pieces_in_view: list[int] | None = None
        self._face_count, self._stroke_count = len(face_indices), len(stroke_indices)
        self._face_indices, self._stroke_indices = map(gpu.buffer, (face_indices, stroke_indices))

        self.instances = GpuInstances(gpu)
        instances = self.instances.source
        faces, strokes = (gpu.buffer(mesh.faces), *_FACE), (gpu.buffer(mesh.strokes), *_STROKE)
        self._faces = gpu.vertex_array(
            self._face_program, faces, instances, indices=self._face_indices
        )
        self._strokes = gpu.vertex_array(
            self._stroke_program, strokes, instances, indices=self._stroke_indices
        )

    def cull(self, sight: Sight) -> Horizon | None:
        """Keeps the pieces in view: faces nearest first, to hide the most, and strokes last."""
        pieces = self._culler.in_view(sight).tolist()
        if pieces != self._pieces_in_view:
            self._pieces_in_view = pieces
            faces = b"".join([self._face_pieces[piece] for piece in pieces])
            strokes = b"".join([self._stroke_pieces[piece] for piece in reversed(pieces)])
            self._gpu.fill(self._face_indices, faces)
            self._gpu.fill(self._stroke_indices, strokes)
            self._face_count, self._stroke_count = len(faces) // 4, len(strokes) // 4
        return self._culler.horizon

    def draw_faces(self) -> None:
        if self._face_count:
            self._face_program.set(fog=self.material.fog)
            self._gpu.draw(self._faces, self._face_count, self.instances.count)

    def draw_strokes(self) -> None:
        if self._stroke_count:
            self._stroke_program.set(fog=self.material.fog)
            self._gpu.draw(self._strokes, self._stroke_count, self.instances.count)
