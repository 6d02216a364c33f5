"""Draws a view with rich effects: a floor that mirrors, and bloom."""

import math
from functools import partial
from itertools import pairwise
from typing import Any

import moderngl
from msgspec.structs import replace

from engine.colour import BLACK, Colour
from engine.frame import View
from engine.rect import Size
from engine.render.gpu import Gpu
from engine.render.views import GpuViews
from engine.scene.model import NOT_MIRRORED

RGBA16F = 0x881A  # which keeps light that is brighter than white
MIRROR_HEIGHT = 720  # pixels, at most
WIDEST_BLOOM = 12  # pixels that the smallest of its pictures is high, so it looks alike at any size
THRESHOLD = 0.42
SPREAD = 0.62  # the share that each picture takes from the next smaller one


class Buffers:
    """Raises `moderngl.Error` if the driver will not draw to them."""

    def __init__(self, context: moderngl.Context, size: Size) -> None:
        def buffer(shrink: float, has_depth: bool = False) -> moderngl.Framebuffer:
            shrunk = max(round(size[0] / shrink), 1), max(round(size[1] / shrink), 1)
            texture = context.texture(shrunk, 4, dtype="f2", internal_format=RGBA16F)
            texture.repeat_x = texture.repeat_y = False
            depth = context.depth_renderbuffer(shrunk) if has_depth else None
            return context.framebuffer(texture, depth)

        self.picture = buffer(1, has_depth=True)
        self.mirror = buffer(max(size[1] / MIRROR_HEIGHT, 1), has_depth=True)
        halvings = max(round(math.log2(size[1] / WIDEST_BLOOM)), 1)
        self.blooms = [buffer(2**halving) for halving in range(1, halvings + 1)]


class RichViews:
    def __init__(self, gpu: Gpu, views: GpuViews) -> None:
        self._gpu, self._views = gpu, views
        self._screens = {n: gpu.vertex_array(gpu.program(n)) for n in ("mirror", "blur", "bloom")}
        self._buffers: dict[Size, Buffers] = {}

    def make_room(self, sizes: set[Size]) -> None:
        """For a frame's views. It lets go of any buffers that they do not need."""
        if self._buffers.keys() != sizes:
            self._buffers = {size: self._buffers[size] for size in sizes & self._buffers.keys()}
            self._gpu.context.gc()
            for size in sizes - self._buffers.keys():
                self._buffers[size] = Buffers(self._gpu.context, size)

    def prepare(self, view: View, size: Size, background: Colour, time: float) -> None:
        """Draws the view and its bloom aside."""
        (scene, camera, _), context, buffers = view, self._gpu.context, self._buffers[size]
        picture, mirror = buffers.picture, buffers.mirror
        reflect = None
        if scene.mirror:
            _clear(mirror, BLACK)
            context.front_face = "cw"
            seen = replace(camera, layers=camera.layers & ~NOT_MIRRORED)
            self._views.draw(scene, seen, mirror, mirror.size, time, is_mirrored=True)
            context.front_face = "ccw"
            reflect = partial(self._cover, "mirror", mirror, strength=scene.mirror)
        _clear(picture, background)
        self._views.draw(scene, camera, picture, size, time, add_reflection=reflect)

        context.enable_only(moderngl.NOTHING)
        for larger, smaller in pairwise([picture, *buffers.blooms]):
            smaller.use()
            self._cover("blur", larger, threshold=THRESHOLD * (larger is picture), share=1.0)
        context.enable_only(moderngl.BLEND)
        for smaller, larger in pairwise(reversed(buffers.blooms)):
            larger.use()
            self._cover("blur", smaller, threshold=0.0, share=SPREAD)

    def show(self, view: View, size: Size) -> None:
        """Fills the viewport with what was prepared."""
        buffers = self._buffers[size]
        self._gpu.context.enable_only(moderngl.NOTHING)
        self._cover("bloom", buffers.picture, buffers.blooms[0], bloom=1, strength=view.scene.bloom)

    def _cover(self, name: str, *sources: Any, **uniforms: object) -> None:
        for unit, source in enumerate(sources):
            source.color_attachments[0].use(unit)
        self._gpu.program(name).set(**uniforms)
        self._gpu.draw(self._screens[name], 3)


def _clear(buffer: moderngl.Framebuffer, colour: Colour) -> None:
    buffer.use()
    buffer.clear(*colour)
