import moderngl

from engine.rect import Size


class Offscreen:
    """A texture that views can be drawn into."""

    def __init__(self, context: moderngl.Context) -> None:
        self._context = context
        self._make((1, 1))

    def target(self, size: Size) -> moderngl.Framebuffer:
        if size != self.texture.size:
            self._make(size)
        return self._target

    def _make(self, size: Size) -> None:
        self.texture: moderngl.Texture = self._context.texture(size, 4)
        self.texture.repeat_x = self.texture.repeat_y = False
        self._target: moderngl.Framebuffer = self._context.framebuffer(
            self.texture, self._context.depth_renderbuffer(size)
        )
