"""Draws frames with no display."""

import os
import sys
import time
from typing import Any

import moderngl
from PIL import Image

from engine.errors import UnavailableError
from engine.feedback import Rumble
from engine.frame import Frame
from engine.input.events import Event
from engine.rect import Size
from engine.render.renderer import Renderer


class Headless:
    """Stands in for a window."""

    closed = hidden = False
    refresh_rate = 60.0
    _first_process = 0

    def __init__(self, size: Size, waits: bool = True) -> None:
        """Unless it `waits`, it leaves out what is still loading, as a window does."""
        Headless._first_process = Headless._first_process or os.getpid()
        if Headless._first_process != os.getpid():  # the driver would wait for lost threads
            raise UnavailableError(
                "A process that was forked after its parent drew cannot draw. Spawn it instead:"
                ' with Gymnasium, pass vector_kwargs={"context": "spawn"}.'
            )
        backend: dict[str, Any] = {"backend": "egl"} if sys.platform == "linux" else {}
        try:
            self.context = moderngl.create_context(330, standalone=True, **backend)
        except Exception as error:  # glcontext raises nothing more particular
            raise UnavailableError(
                "OpenGL 3.3 is not available. Update the graphics driver"
                " (on Debian or Ubuntu: apt install libegl1 libgl1 libgl1-mesa-dri)."
            ) from error
        self.pixels, self._waits = size, waits
        self.renderer = Renderer(self.context)
        self._target = self.context.simple_framebuffer(size)

    @property
    def loaded(self) -> float:
        return self.renderer.gpu.loaded

    @property
    def is_final(self) -> bool:
        return self.loaded == 1 and not self.renderer.gpu.is_stale

    def events(self, wait: float = 0) -> list[Event]:
        if wait:
            time.sleep(wait)
        notices, self.renderer.notices = self.renderer.notices, []
        return [*notices]

    def draw(self, frame: Frame) -> int:
        self.renderer.draw(frame, self._target, self.pixels, self._waits)
        return self.renderer.gpu.draw_calls

    present = draw

    def rumble(self, rumble: Rumble) -> None:
        """Does nothing, because there is no pad."""

    def swap(self) -> None:
        """Does nothing, because there is no window."""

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
