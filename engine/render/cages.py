from collections.abc import Mapping

import moderngl

from engine.render.gpu import Gpu, Program
from engine.render.instances import GpuInstances
from engine.render.passes import STROKES, Draws
from engine.scene.cage import Cage
from engine.scene.model import Model


class GpuCage:
    def __init__(self, gpu: Gpu, programs: Mapping[str, Program], model: Model) -> None:
        assert isinstance(model.mesh, Cage)
        pen = model.mesh.pen
        self.instances = GpuInstances(gpu)
        self._gpu = gpu
        self._program = programs["cage"]
        self._quad = gpu.vertex_array(self._program, self.instances.source)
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
