"""Draws views into a smaller picture, and stretches that over the screen."""

import moderngl

from engine.render.gpu import Gpu, Program
from engine.render.offscreen import Offscreen


class Scaler(Offscreen):
    def __init__(self, gpu: Gpu) -> None:
        super().__init__(gpu.context)
        self._gpu = gpu
        self._quad = gpu.vertex_array(Program(gpu.context, "stretch"))

    def stretch(self) -> None:
        """Fills the viewport with what was drawn into the target."""
        self.texture.use()
        self._gpu.context.enable_only(moderngl.NOTHING)
        self._gpu.draw(self._quad, 4, mode=moderngl.TRIANGLE_STRIP)
