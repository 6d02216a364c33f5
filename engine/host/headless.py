"""Draws frames with no display."""

import sys
from typing import Any

import moderngl
from PIL import Image

from engine.errors import UnavailableError
from engine.frame import Frame
from engine.input.events import Event
from engine.rect import Size
from engine.render.renderer import Renderer


class Headless:
    """Stands in for a window."""

    closed = False

    def __init__(self, size: Size) -> None:
        backend: dict[str, Any] = {"backend": "egl"} if sys.platform == "linux" else {}
        try:
            self.context = moderngl.create_context(330, standalone=True, **backend)
        except Exception as error:  # glcontext raises nothing more particular
            raise UnavailableError(
                "OpenGL 3.3 is not available. Update the graphics driver"
                " (on Debian or Ubuntu: apt install libegl1 libgl1 libgl1-mesa-dri)."
            ) from error
        self.pixels = size
        self.renderer = Renderer(self.context)
        self._target = self.context.simple_framebuffer(size)

    def events(self) -> list[Event]:
        return []

    def draw(self, frame: Frame) -> None:
        self.renderer.draw(frame, self._target, self.pixels)

    present = draw

    def swap(self) -> None:
        """There is nothing to swap to."""

    def finish(self) -> None:
        self.context.finish()

    def picture(self) -> Image.Image:
        """The frame shown last."""
        return read_picture(self._target, self.pixels)

    def destroy(self) -> None:
        self.context.release()


def read_picture(target: moderngl.Framebuffer, size: Size) -> Image.Image:
    upside_down = Image.frombytes("RGB", size, target.read(viewport=(0, 0, *size)))
    return upside_down.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
