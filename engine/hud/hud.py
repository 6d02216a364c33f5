"""A HUD made of panels, each painted again only when what it shows has changed."""

from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec

from engine.hud.atlas import atlas_for
from engine.hud.canvas import Canvas
from engine.rect import Rect

Shown = ParamSpec("Shown")


class Hud:
    """Each frame, call `begin` and then `show` for every panel, from back to front."""

    def __init__(self) -> None:
        self.scale = 0.0  # pixels in a HUD unit
        self.area = Rect(0, 0, 0, 0)  # in pixels. Panels are placed from its top left corner
        # All of it is moved by so many pixels, and then turned clockwise about its middle.
        self.shift, self.angle = (0.0, 0.0), 0.0
        self.sweep = (0.0, 0.0, 0.0)  # likewise a shift and a turn, of what is in a swept wedge
        self.panels: list[bytes] = []
        # By painting function, in this frame and the last: its arguments, and its panel.
        self._shown: dict[object, tuple[Any, Any, bytes]] = {}
        self._last_shown: dict[object, tuple[Any, Any, bytes]] = {}

    @property
    def screen(self) -> Rect:
        """All of the HUD, in its own units."""
        return Rect(0, 0, self.area.width / self.scale, self.area.height / self.scale)

    def begin(self, scale: float, area: Rect) -> None:
        self.area, self.panels, self._last_shown, self._shown = area, [], self._shown, {}
        if scale != self.scale:
            self.scale, self.atlas, self._last_shown = scale, atlas_for(scale), {}

    def show(
        self,
        paint: Callable[Concatenate[Canvas, Shown], object],
        *args: Shown.args,
        **kwargs: Shown.kwargs,
    ) -> None:
        """Adds a panel. A plain function's is cached by its arguments, which must be hashable.

        A method or a closure may depend on more than that, so it is called in every frame.
        """
        shown = self._last_shown.get(paint)
        if not shown or shown[0] != args or shown[1] != kwargs:
            canvas = Canvas(self.atlas, self.scale)
            paint(canvas, *args, **kwargs)
            shown = args, kwargs, canvas.vertices()
            if hasattr(paint, "__self__") or getattr(paint, "__closure__", True):
                self.panels.append(shown[2])
                return
            if paint not in self._last_shown:
                hash((args, *kwargs.values()))  # raises for a list, which could change unseen
        self._shown[paint] = shown
        self.panels.append(shown[2])
