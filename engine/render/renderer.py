"""Draws a frame: its views, then its insets, then its HUDs."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

import moderngl

from engine.colour import Colour
from engine.frame import Frame, Inset, View
from engine.input.events import Notice
from engine.rect import Rect, Size
from engine.render.gpu import Gpu
from engine.render.hud import GpuAtlases, GpuHud
from engine.render.insets import GpuInsets
from engine.render.rich import RichViews
from engine.render.views import GpuViews

_SCALED = -1  # the index of the inset that stretches the views, at a render scale below 1
REFUSED = "The graphics driver refused the buffers for rich effects, so they are plain."


class Renderer:
    def __init__(self, context: moderngl.Context) -> None:
        context.gc_mode = "context_gc"
        # Colours are premultiplied, so one blend serves for both paint and light.
        context.blend_func = (moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA)
        self.gpu = gpu = Gpu(context)
        self.name = gpu.name
        self._views, self._insets, self._atlases = GpuViews(gpu), GpuInsets(gpu), GpuAtlases(gpu)
        self._huds: dict[int, GpuHud] = defaultdict(lambda: GpuHud(gpu))
        self._was_rich = self._is_refused = False
        self.notices: list[Notice] = []  # for its display to take

    def draw(self, frame: Frame, target: moderngl.Framebuffer, size: Size, waits: bool) -> None:
        """Unless it `waits`, it leaves out whatever is still being made in the background."""
        gpu = self.gpu
        gpu.draw_calls = gpu.bytes_uploaded = 0
        gpu.waits, gpu.loaded, gpu.is_stale, gpu.bound = waits, 1, False, ()
        for index, inset in enumerate(frame.insets):
            if isinstance(view := inset.source, View):
                self._draw_inset(index, [view], inset.background, frame.time, Rect(*view.area))
        if (frame.effects != "plain" or self._was_rich) and (sizes := self._rich_sizes(frame)):
            self._draw_rich_views(frame, sizes, target, size)
        elif (scale := frame.render_scale) < 1 and frame.views:
            whole = Rect(0, 0, *size)
            views = [view._replace(area=Rect(*view.area).scaled(scale)) for view in frame.views]
            self._draw_inset(_SCALED, views, frame.background, frame.time, whole.scaled(scale))
            self._start_on(target, size)
            gpu.context.enable_only(moderngl.NOTHING)
            self._insets.draw(_SCALED, Inset(views[0], whole), size)
        else:
            self._draw_views(frame.views, frame.background, frame.time, target, size)
        if frame.insets or frame.huds:
            self._draw_overlays(frame, size)
        self._views.end_frame()
        gpu.context.gc()

    @cached_property
    def _rich(self) -> RichViews:
        return RichViews(self.gpu, self._views)

    def _rich_sizes(self, frame: Frame) -> list[Size]:
        """The pixels of each view, if they are to have rich effects and the driver allows it."""
        is_wanted = frame.effects == "rich" or (
            frame.effects == "auto" and not self.gpu.is_software
        )
        sizes = []
        if is_wanted and not self._is_refused and all(view.scene.bloom for view in frame.views):
            areas = (Rect(*view.area).scaled(frame.render_scale) for view in frame.views)
            sizes = [(max(round(area.width), 1), max(round(area.height), 1)) for area in areas]
        if sizes or self._was_rich:
            try:
                self._rich.make_room(set(sizes))
            except moderngl.Error:
                self.gpu.context.error  # noqa: B018, since reading it clears it
                self._is_refused, sizes = True, []
                self.notices.append(Notice(REFUSED, is_fault=True))
                return sizes
        self._was_rich = bool(sizes)
        return sizes

    def _draw_rich_views(
        self, frame: Frame, sizes: Sequence[Size], target: moderngl.Framebuffer, size: Size
    ) -> None:
        self._draw_views((), frame.background, frame.time, target, size)
        for view, pixels in zip(frame.views, sizes, strict=True):
            self._rich.prepare(view, pixels, frame.background, frame.time)
            self._start_on(target, size)
            if self._confine(view.area):
                self._rich.show(view, pixels)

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
        self._start_on(target, size)
        target.clear(*background)
        for scene, camera, area in views:
            if self._confine(area):
                self._views.draw(scene, camera, target, self._area_size, time)

    def _draw_overlays(self, frame: Frame, size: Size) -> None:
        self.gpu.context.enable_only(moderngl.BLEND)
        for index, inset in enumerate(frame.insets):
            self._confine((0, 0, *size))
            self._insets.draw(index, inset, size)
        for index, hud in enumerate(frame.huds):
            if self._confine(hud.area):
                self._huds[index].draw(hud, self._atlases.texture_of(hud.atlas), self._area_size)

    def _start_on(self, target: moderngl.Framebuffer, size: Size) -> None:
        target.use()
        self._target, self._height, self._area_size = target, size[1], size
        self._area: Sequence[float] = (0, 0, *size)
        target.viewport = target.scissor = (0, 0, *size)

    def _confine(self, area: Sequence[float]) -> bool:
        """Keeps the next drawing within an area, and says whether that has any pixels."""
        if area != self._area:
            left, top, width, height = map(round, area)
            if width <= 0 or height <= 0:
                return False
            box = left, self._height - top - height, width, height
            self._target.viewport = self._target.scissor = box
            self._area, self._area_size = area, (width, height)
        return True
