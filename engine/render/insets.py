"""Shows pictures, and views that were drawn to textures, in rounded frames."""

from concurrent.futures import Future
from weakref import WeakKeyDictionary

import moderngl

from engine.frame import Inset
from engine.rect import Size
from engine.render.gpu import Gpu
from engine.scene.picture import Picture
from engine.scene.texture import Texels


class GpuInsets:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._program = gpu.program("inset")
        self._quad = gpu.vertex_array(self._program)
        self._targets: dict[int, moderngl.Framebuffer] = {}
        self._pictures: WeakKeyDictionary[Picture, tuple[Future[Texels], moderngl.Texture]]
        self._pictures = WeakKeyDictionary()

    def target(self, index: int, size: Size) -> moderngl.Framebuffer:
        """Where to draw the view of the frame's inset with this index."""
        if index not in self._targets or self._targets[index].size != size:
            depth = self._gpu.context.depth_renderbuffer(size)
            self._targets[index] = self._gpu.context.framebuffer(self._texture(size), depth)
        return self._targets[index]

    def draw(self, index: int, inset: Inset, size: Size) -> None:
        if isinstance(inset.source, Picture):
            texture, downward = self._texture_of(inset.source), 1
        else:
            texture, downward = self._targets[index].color_attachments[0], -1  # type: ignore[assignment]
        if not texture:
            return
        is_whole = texture.size == inset.area[2:]
        if texture.filter[0] != (wanted := moderngl.NEAREST if is_whole else moderngl.LINEAR):
            texture.filter = wanted, wanted
        texture.use()
        flip = -1 if inset.mirrored else 1, downward
        self._program.set(
            screen_size=size, area=inset.area, flip=flip, radius=inset.radius, tint=inset.tint
        )
        self._gpu.draw(self._quad, 4, mode=moderngl.TRIANGLE_STRIP)

    def _texture(self, size: Size, pixels: Texels | None = None) -> moderngl.Texture:
        texture = self._gpu.context.texture(size, 4, pixels)
        texture.repeat_x = texture.repeat_y = False
        return texture

    def _texture_of(self, picture: Picture) -> moderngl.Texture | None:
        uploaded, texture = self._pictures.get(picture, (None, None))
        if uploaded is not picture.pixels:
            if not (self._gpu.waits or picture.pixels.done()):
                self._gpu.is_stale, self._gpu.loaded = True, self._gpu.loaded if texture else 0
                return texture
            pixels = picture.pixels.result()
            texture = self._texture(pixels.shape[1::-1], pixels)
            self._pictures[picture] = picture.pixels, texture
            self._gpu.bytes_uploaded += pixels.nbytes
        assert texture
        for left, top, pixels in picture.patches:
            texture.write(pixels, viewport=(left, top, pixels.shape[1], len(pixels)))
            self._gpu.bytes_uploaded += pixels.nbytes
        picture.patches.clear()
        return texture
