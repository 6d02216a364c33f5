"""Cages on the GPU, each as one quad."""

from collections.abc import Mapping, Sequence

import numpy as np

from engine.render.gpu import Gpu, Program
from engine.render.instances import GpuInstances
from engine.render.passes import STROKES, Draw
from engine.render.quads import GpuQuads
from engine.render.uploaded import Uploaded
from engine.scene.cage import Cage
from engine.scene.culling import Survey
from engine.scene.horizon import Array
from engine.scene.model import INSTANCE, Model
from engine.scene.sight import Sight

_TRIMMED = np.dtype([("instance", INSTANCE), ("gap", "f4", 4)])


class _CageInstances(GpuInstances):
    """For a settled eye, each also has the gap between blocks that its quad can be trimmed to."""

    def __init__(self, gpu: Gpu) -> None:
        super().__init__(gpu)
        buffer, layout, names = self.source
        self.source = buffer, layout.replace("/i", " 4f"), [*names, "gap"]
        self.quads = GpuQuads(gpu, buffer)

    def _show_some(self, survey: Survey, sight: Sight) -> None:
        seen = survey.are_in_view(sight).nonzero()[0][::-1]
        gaps = survey.gaps.take(seen, axis=0) if sight.has_settled and survey.horizon else 0
        self._show(self._shown.take(survey.names[seen]), gaps)

    def _show(self, instances: Array, gaps: Array | float = 0) -> None:
        trimmed = np.empty(len(instances), _TRIMMED)
        trimmed["instance"], trimmed["gap"] = instances, gaps
        self.count = len(instances)
        self.quads.fill(trimmed)


class GpuCage(Uploaded):
    def __init__(self, gpu: Gpu, programs: Mapping[str, Program], model: Model) -> None:
        assert isinstance(model.mesh, Cage)
        pen, program = model.mesh.pen, programs["cage"]
        self.instances = _CageInstances(gpu)
        self._quads = self.instances.quads
        uniforms = {
            "half_width_and_pen": (model.mesh.width / 2, pen.radius, pen.glow, pen.glow_strength),
            "heat": pen.heat,
            "fog": model.material.fog,
        }
        corners = gpu.vertex_array(program, self.instances.source, indices=self._quads.indices)
        self._drawing = STROKES, program, uniforms, corners

    def _draws_for(self, sight: Sight) -> Sequence[Draw]:
        return (Draw(*self._drawing, self._quads.index_count),)
