"""A HUD made of panels, each painted again only when what it shows has changed."""

from array import array
from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec

from engine.hud.atlas import Atlas
from engine.hud.canvas import Canvas

Shown = ParamSpec("Shown")


class Hud:
    """Each frame, call `begin` and then `show` for every panel, from back to front."""

    def __init__(self) -> None:
        self.scale = 1.0
        self.atlas = Atlas()
        self.panels: list[bytes] = []  # float32 quads
        self._painted: dict[object, tuple[Any, bytes]] = {}

    def begin(self, scale: float) -> None:
        self.panels = []
        if scale != self.scale:
            self.scale, self.atlas, self._painted = scale, Atlas(), {}

    def show(
        self,
        paint: Callable[Concatenate[Canvas, Shown], object],
        *args: Shown.args,
        **kwargs: Shown.kwargs,
    ) -> None:
        """Adds a panel. What `paint` draws must follow from its arguments, which are immutable."""
        shown, quads = self._painted.get(paint, (None, b""))
        if shown != (args, kwargs):
            canvas = Canvas(self.atlas, self.scale)
            paint(canvas, *args, **kwargs)
            quads = array("f", canvas.quads).tobytes()
            self._painted[paint] = ((args, kwargs), quads)
        self.panels.append(quads)
