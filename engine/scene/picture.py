"""Pixels to show flat on the screen."""

from collections.abc import Callable
from concurrent.futures import Future

from engine.background import in_background
from engine.scene.texture import Texels


class Picture:
    def __init__(self) -> None:
        self.pixels: Future[Texels] = Future()
        self.patches: list[tuple[int, int, Texels]] = []  # the renderer empties it

    def paint(self, make_pixels: Callable[[], Texels]) -> None:
        """Paints all of it in the background. Any old pixels are shown until that is done."""
        self.pixels.cancel()  # dragging a window's edge asks for many that would never be shown
        self.pixels, self.patches = in_background(make_pixels), []

    def patch(self, left: int, top: int, pixels: Texels) -> None:
        """Replaces a small part at once."""
        self.patches.append((left, top, pixels))
