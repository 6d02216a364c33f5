"""A model's buffers on the GPU."""

from collections.abc import Mapping

import numpy as np

from engine.render.gpu import Gpu, Program, quad_indices
from engine.render.indices import GpuIndices
from engine.render.instances import GpuInstances
from engine.render.passes import STROKES, Draws, pass_of
from engine.scene.culling import Boxes, Culler
from engine.scene.horizon import Horizon
from engine.scene.mesh import Mesh
from engine.scene.model import Model
from engine.scene.parts import strokes_of, triangles_of
from engine.scene.sight import Sight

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
        self._faces_pass = pass_of(model.material)
        self._face_program = programs["light" if self.material.light else "faces"]
        self._stroke_program = programs["strokes"]

        triangles = np.arange(len(mesh.faces), dtype=np.uint32).reshape(-1, 3)
        quads = quad_indices(len(mesh.strokes) // 4)
        self._face_indices = GpuIndices(gpu, triangles, triangles_of(mesh))
        self._stroke_indices = GpuIndices(gpu, quads, strokes_of(mesh))
        pieces = mesh.pieces
        boxes = Boxes.between(pieces["low"], pieces["high"], pieces["spread"])
        self._culler = Culler(boxes, pieces["within"], pieces["blocks_view"])
        self._sight: Sight | None = None

        self.instances = GpuInstances(gpu)
        instances = self.instances.source
        faces, strokes = (gpu.buffer(mesh.faces), *_FACE), (gpu.buffer(mesh.strokes), *_STROKE)
        self._faces = gpu.vertex_array(
            self._face_program, faces, instances, indices=self._face_indices.buffer
        )
        self._strokes = gpu.vertex_array(
            self._stroke_program, strokes, instances, indices=self._stroke_indices.buffer
        )

    def cull(self, sight: Sight) -> Horizon | None:
        """Keeps what is in view, and gives the horizon that its blocks make."""
        if sight is not self._sight:
            self._sight, self._pieces = sight, self._culler.survey(sight.eye)
            self._face_indices.cull(self._pieces, sight)
            self._stroke_indices.cull(self._pieces, sight)
        return self._pieces.horizon

    def draws(self) -> Draws:
        return (self._faces_pass, self._draw_faces), (STROKES, self._draw_strokes)

    def _draw_faces(self) -> None:
        if count := self._face_indices.count:
            self._face_program.set(fog=self.material.fog)
            self._gpu.draw(self._faces, count, self.instances.count)

    def _draw_strokes(self) -> None:
        if count := self._stroke_indices.count:
            self._stroke_program.set(fog=self.material.fog)
            self._gpu.draw(self._strokes, count, self.instances.count)
