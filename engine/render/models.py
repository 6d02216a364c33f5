"""A model's buffers on the GPU."""

from collections.abc import Mapping, Sequence

import numpy as np

from engine.render.gpu import Gpu, Program, quad_indices
from engine.render.indices import GpuIndices
from engine.render.instances import GpuInstances
from engine.render.passes import STROKES, TWO_SIDED, Draw, pass_of
from engine.render.uploaded import Uploaded
from engine.scene.mesh import Mesh
from engine.scene.model import Model
from engine.scene.parts import pieces_of, strokes_of, triangles_of
from engine.scene.sight import Sight

_FACE = ("3f 4f", ["position", "colour_and_paint"])
_STROKE = (
    "4f 4f 4f 4f 4f 4f 1f",
    [
        *("start_and_radius", "end_and_glow", "colour"),
        *("side_and_variant", "other_side_and_lift", "style", "steady_from"),
    ],
)


class GpuModel(Uploaded):
    """Of scenery, only the pieces in view are drawn."""

    def __init__(
        self, gpu: Gpu, programs: Mapping[str, Program], model: Model, is_scenery: bool
    ) -> None:
        mesh, material = model.mesh, model.material
        assert isinstance(mesh, Mesh)
        faces_pass = pass_of(material)
        triangles = np.arange(len(mesh.faces), dtype=np.uint32).reshape(-1, 3)
        quads = quad_indices(len(mesh.strokes) // 4)
        self.instances = GpuInstances(gpu)
        self._face_indices = GpuIndices(gpu, triangles, triangles_of(mesh, faces_pass in TWO_SIDED))
        self._stroke_indices = GpuIndices(gpu, quads, strokes_of(mesh))
        self._culler = pieces_of(mesh) if is_scenery else None

        instances, uniforms = self.instances.source, {"fog": material.fog}
        program = programs["light" if material.light else "faces"]
        source = gpu.buffer(mesh.faces), *_FACE
        faces = gpu.vertex_array(program, source, instances, indices=self._face_indices.buffer)
        self._faces = faces_pass, program, uniforms, faces
        program, source = programs["strokes"], (gpu.buffer(mesh.strokes), *_STROKE)
        strokes = gpu.vertex_array(program, source, instances, indices=self._stroke_indices.buffer)
        self._strokes = STROKES, program, uniforms, strokes

    def _draws_for(self, sight: Sight) -> Sequence[Draw]:
        if self._culler:
            pieces = self._culler.survey(sight.eye)
            self._face_indices.cull(pieces, sight)
            self._stroke_indices.cull(pieces, sight)
            self.horizon = pieces.horizon
        count = self.instances.count
        return (
            Draw(*self._faces, self._face_indices.count, count),
            Draw(*self._strokes, self._stroke_indices.count, count),
        )
