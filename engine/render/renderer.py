"""Draws a frame: its views, then its insets, then its HUDs."""

from collections import defaultdict
from collections.abc import Sequence

import moderngl

from engine.colour import Colour
from engine.frame import Frame, Inset, View
from engine.rect import Rect, Size
from engine.render.gpu import Gpu
from engine.render.hud import GpuAtlases, GpuHud
from engine.render.insets import GpuInsets
from engine.render.views import GpuViews

_SCALED = -1  # the index of the inset that stretches the views, at a render scale below 1


class Renderer:
    def __init__(self, context: moderngl.Context) -> None:
        context.gc_mode = "context_gc"
        # Colours are premultiplied, so one blend serves for both paint and light.
        context.blend_func = (moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA)
        self.gpu = gpu = Gpu(context)
        self.name = gpu.name
        self._views, self._insets, self._atlases = GpuViews(gpu), GpuInsets(gpu), GpuAtlases(gpu)
        self._huds: dict[int, GpuHud] = defaultdict(lambda: GpuHud(gpu))

    def draw(self, frame: Frame, target: moderngl.Framebuffer, size: Size, waits: bool) -> None:
        """Unless it `waits`, it leaves out whatever is still being made in the background."""
        gpu = self.gpu
        gpu.draw_calls = gpu.bytes_uploaded = 0
        gpu.waits, gpu.is_loading = waits, False
        for index, inset in enumerate(frame.insets):
            if isinstance(view := inset.source, View):
                self._draw_inset(index, [view], inset.background, frame.time, Rect(*view.area))
        if (scale := frame.render_scale) < 1 and frame.views:
            whole = Rect(0, 0, *size)
            views = [view._replace(area=Rect(*view.area).scaled(scale)) for view in frame.views]
            self._draw_inset(_SCALED, views, frame.background, frame.time, whole.scaled(scale))
            target.use()
            target.viewport = target.scissor = (0, 0, *size)
            gpu.context.enable_only(moderngl.NOTHING)
            self._insets.draw(_SCALED, Inset(views[0], whole), size)
        else:
            self._draw_views(frame.views, frame.background, frame.time, target, size)
        if frame.insets or frame.huds:
            self._draw_overlays(frame, target, size)
        self._views.textures.load_some()
        gpu.context.gc()

    def _draw_inset(
        self, index: int, views: Sequence[View], background: Colour, time: float, area: Rect
    ) -> None:
        size = max(round(area.width), 1), max(round(area.height), 1)
        self._draw_views(views, background, time, self._insets.target(index, size), size)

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
        target.clear(*background)
        for scene, camera, area in views:
            if _confine(target, area, size):
                self._views.draw(scene, camera, target, time)

    def _draw_overlays(self, frame: Frame, target: moderngl.Framebuffer, size: Size) -> None:
        target.viewport = target.scissor = (0, 0, *size)
        self.gpu.context.enable_only(moderngl.BLEND)
        for index, inset in enumerate(frame.insets):
            self._insets.draw(index, inset, size)
        for index, hud in enumerate(frame.huds):
            if _confine(target, hud.area, size):
                atlas = self._atlases.texture_of(hud.atlas)
                self._huds[index].draw(hud, atlas, target.viewport[2:])


def _confine(target: moderngl.Framebuffer, area: Sequence[float], size: Size) -> bool:
    """Keeps the next drawing within an area, and says whether that has any pixels."""
    left, top, width, height = map(round, area)
    if has_pixels := width > 0 and height > 0:
        target.viewport = target.scissor = left, size[1] - top - height, width, height
    return has_pixels
