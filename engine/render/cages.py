from collections.abc import Mapping

import moderngl
import numpy as np

from engine.render.gpu import Gpu, Program
from engine.render.instances import GpuInstances
from engine.render.passes import STROKES, Draws
from engine.scene.cage import Cage
from engine.scene.culling import Survey
from engine.scene.horizon import Array
from engine.scene.model import Model
from engine.scene.sight import Sight


class _TrimmedInstances(GpuInstances):
    """For a settled eye, each also has the gap between blocks that its quad can be trimmed to."""

    def __init__(self, gpu: Gpu) -> None:
        super().__init__(gpu)
        self.gaps = (gpu.buffer(), "4f/i", ["gap"])

    def _show_some(self, survey: Survey, sight: Sight) -> None:
        if sight.has_settled and survey.horizon:
            seen = survey.are_in_view(sight).nonzero()[0][::-1]
            super()._show(self._shown.take(survey.names[seen]))
            self._gpu.fill(self.gaps[0], survey.gaps.take(seen, axis=0))
        else:
            super()._show_some(survey, sight)

    def _show(self, instances: Array) -> None:
        super()._show(instances)
        self._gpu.fill(self.gaps[0], np.zeros((len(instances), 4), "f4"))


class GpuCage:
    def __init__(self, gpu: Gpu, programs: Mapping[str, Program], model: Model) -> None:
        assert isinstance(model.mesh, Cage)
        pen = model.mesh.pen
        self.instances = _TrimmedInstances(gpu)
        self._gpu = gpu
        self._program = programs["cage"]
        self._quad = gpu.vertex_array(self._program, self.instances.source, self.instances.gaps)
        self._uniforms = {
            "half_width_and_pen": (model.mesh.width / 2, pen.radius, pen.glow, pen.glow_strength),
            "heat": pen.heat,
            "fog": model.material.fog,
        }

    def draws(self) -> Draws:
        return ((STROKES, self._draw),)

    def _draw(self) -> None:
        self._program.set(**self._uniforms)
        self._gpu.draw(self._quad, 4, self.instances.count, moderngl.TRIANGLE_STRIP)
