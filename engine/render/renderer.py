"""Draws a frame: its views, then its insets, then its HUD."""

from collections.abc import Sequence

import moderngl

from engine.colour import Colour
from engine.frame import Frame, View
from engine.rect import Rect, Size
from engine.render.clearing import Clearer
from engine.render.gpu import Gpu
from engine.render.hud import GpuHud
from engine.render.insets import GpuInsets
from engine.render.scaling import Scaler
from engine.render.views import GpuViews


class Renderer:
    def __init__(self, context: moderngl.Context) -> None:
        context.gc_mode = "context_gc"
        # Colours are premultiplied, so one blend serves for both paint and light.
        context.blend_func = (moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA)
        self.gpu = Gpu(context)
        self.name = self.gpu.name
        self.clearer = Clearer(self.gpu)
        self._views = GpuViews(self.gpu)
        self._insets = GpuInsets(self.gpu)
        self._hud = GpuHud(self.gpu)
        self._scaler = Scaler(self.gpu)

    def draw(self, frame: Frame, target: moderngl.Framebuffer, size: Size) -> None:
        context = self.gpu.context
        self.gpu.draw_calls = self.gpu.bytes_uploaded = 0
        for index, inset in enumerate(frame.insets):
            if isinstance(view := inset.source, View):
                pixels = _whole(view.area.width, view.area.height)
                offscreen = self._insets.offscreens[index].target(pixels)
                self._draw_views([view], inset.background, frame.time, offscreen, pixels)

        scale = frame.render_scale
        if scale < 1 and frame.views:
            small = _whole(size[0] * scale, size[1] * scale)
            views = [v._replace(area=Rect(*(side * scale for side in v.area))) for v in frame.views]
            self._draw_views(views, frame.background, frame.time, self._scaler.target(small), small)
            target.use()
            target.viewport = target.scissor = (0, 0, *size)
            self._scaler.stretch()
        else:
            self._draw_views(frame.views, frame.background, frame.time, target, size)

        if frame.insets or frame.hud:
            target.viewport = target.scissor = (0, 0, *size)
            context.enable_only(moderngl.BLEND)
        for index, inset in enumerate(frame.insets):
            self._insets.draw(index, inset, size)
        if frame.hud:
            self._hud.draw(frame.hud, size)
        context.gc()

    def _draw_views(
        self,
        views: Sequence[View],
        background: Colour,
        time: float,
        target: moderngl.Framebuffer,
        size: Size,
    ) -> None:
        target.use()
        target.scissor = (0, 0, *size)
        self.clearer.clear(target, size, background)
        for scene, camera, area in views:
            left, top, width, height = map(round, area)
            if width > 0 and height > 0:
                pixels = left, size[1] - top - height, width, height
                self._views.draw(scene, camera, pixels, target, time)


def _whole(width: float, height: float) -> Size:
    return max(round(width), 1), max(round(height), 1)
