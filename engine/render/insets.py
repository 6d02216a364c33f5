"""Shows pictures, and views that were drawn to textures, in rounded frames."""

from collections import defaultdict
from weakref import WeakKeyDictionary

import moderngl

from engine.frame import Inset
from engine.rect import Size
from engine.render.gpu import Gpu, Program
from engine.render.offscreen import Offscreen
from engine.scene.picture import Picture


class GpuInsets:
    def __init__(self, gpu: Gpu) -> None:
        self.offscreens: dict[int, Offscreen] = defaultdict(lambda: Offscreen(gpu.context))
        self._gpu = gpu
        self._program = Program(gpu.context, "inset")
        self._quad = gpu.vertex_array(self._program)
        self._textures: WeakKeyDictionary[Picture, moderngl.Texture] = WeakKeyDictionary()

    def draw(self, index: int, inset: Inset, size: Size) -> None:
        """A view must have been drawn already, into the offscreen with this index."""
        source = inset.source
        is_picture = isinstance(source, Picture)
        texture = (
            self._of(source) if isinstance(source, Picture) else self.offscreens[index].texture
        )
        is_whole = texture.size == inset.area[2:]
        texture.filter = (moderngl.NEAREST if is_whole else moderngl.LINEAR,) * 2
        texture.use()
        self._program.set(
            screen_size=size,
            area=tuple(inset.area),
            flip=(-1 if inset.mirrored else 1, 1 if is_picture else -1),
            radius=inset.radius,
            tint=tuple(inset.tint),
        )
        self._gpu.draw(self._quad, 4, mode=moderngl.TRIANGLE_STRIP)

    def _of(self, picture: Picture) -> moderngl.Texture:
        if picture not in self._textures:
            texture = self._gpu.context.texture(picture.size, 4, picture.pixels)
            texture.repeat_x = texture.repeat_y = False
            self._textures[picture] = texture
            self._gpu.bytes_uploaded += picture.pixels.nbytes
            picture.repainted.clear()
        while picture.repainted:
            left, top, width, height = area = picture.repainted.pop()
            pixels = picture.pixels[top : top + height, left : left + width].tobytes()
            self._textures[picture].write(pixels, viewport=area)
            self._gpu.bytes_uploaded += len(pixels)
        return self._textures[picture]
