"""Cages on the GPU, each as one quad."""

from collections.abc import Mapping

import numpy as np

from engine.render.gpu import Gpu, Program
from engine.render.instances import GpuInstances
from engine.render.passes import STROKES, Draws
from engine.render.quads import GpuQuads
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


class GpuCage:
    def __init__(self, gpu: Gpu, programs: Mapping[str, Program], model: Model) -> None:
        assert isinstance(model.mesh, Cage)
        pen = model.mesh.pen
        self.instances = _CageInstances(gpu)
        self._gpu = gpu
        self._program = programs["cage"]
        self._vertices = gpu.vertex_array(
            self._program, self.instances.source, indices=self.instances.quads.indices
        )
        self._uniforms = {
            "half_width_and_pen": (model.mesh.width / 2, pen.radius, pen.glow, pen.glow_strength),
            "heat": pen.heat,
            "fog": model.material.fog,
        }

    def draws(self) -> Draws:
        return ((STROKES, self._draw),)

    def _draw(self) -> None:
        self._program.set(**self._uniforms)
        self._gpu.draw(self._vertices, self.instances.quads.index_count)
