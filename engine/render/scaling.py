"""Draws views into a smaller picture, and stretches that over the screen."""

import moderngl

from engine.rect import Size
from engine.render.gpu import Gpu, Program


class Scaler:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._quad = gpu.vertex_array(Program(gpu.context, "stretch"))
        self._make((1, 1))

    def target(self, size: Size) -> moderngl.Framebuffer:
        if size != self._texture.size:
            self._make(size)
        return self._target

    def stretch(self) -> None:
        """Fills the viewport with what was drawn into the target."""
        self._texture.use()
        self._gpu.context.enable_only(moderngl.NOTHING)
        self._gpu.draw(self._quad, 4, mode=moderngl.TRIANGLE_STRIP)

    def _make(self, size: Size) -> None:
        context = self._gpu.context
        self._texture: moderngl.Texture = context.texture(size, 4)
        self._texture.repeat_x = self._texture.repeat_y = False
        self._target: moderngl.Framebuffer = context.framebuffer(
            self._texture, context.depth_renderbuffer(size)
        )
