"""The mouse and fingers, as one kind of event in pixels."""

import math
from collections.abc import Iterator
from typing import Any

from engine.host.sdl import sdl2
from engine.input.events import (
    Event,
    MouseMoved,
    PointerDown,
    PointerMove,
    PointerUp,
    Press,
    Release,
)
from engine.rect import Point, Size

MOUSE = -1
_NUDGE = 8  # pixels that a knock on the desk, or a window opening under it, moves the mouse
_FINGER_EVENTS: dict[int, type[PointerDown | PointerMove | PointerUp]] = {
    sdl2.SDL_FINGERDOWN: PointerDown,
    sdl2.SDL_FINGERMOTION: PointerMove,
    sdl2.SDL_FINGERUP: PointerUp,
}
_TRACKPADS = (sdl2.SDL_TOUCH_DEVICE_INDIRECT_ABSOLUTE, sdl2.SDL_TOUCH_DEVICE_INDIRECT_RELATIVE)


class Pointers:
    """Translates mouse and touch events, and shows the cursor only while the mouse is in use."""

    def __init__(self) -> None:
        sdl2.SDL_SetHint(sdl2.SDL_HINT_TOUCH_MOUSE_EVENTS, b"0")
        self._captured = False
        self.put_down()

    def capture(self, captured: bool) -> None:
        if captured != self._captured:
            self._captured = captured
            sdl2.SDL_SetRelativeMouseMode(captured)
            self.put_down()

    def put_down(self) -> None:
        self._mouse_in_use = False
        self._rested_at: Point | None = None
        sdl2.SDL_ShowCursor(sdl2.SDL_DISABLE)

    def translate(self, event: Any, points: Size, pixels: Size) -> Iterator[Event]:
        if kind := _FINGER_EVENTS.get(event.type):
            finger = event.tfinger
            if sdl2.SDL_GetTouchDeviceType(finger.touchId) not in _TRACKPADS:
                yield kind(finger.fingerId, (finger.x * pixels[0], finger.y * pixels[1]))
            return
        if self._captured:
            if event.type == sdl2.SDL_MOUSEMOTION:
                yield MouseMoved(event.motion.xrel, event.motion.yrel)
            else:
                yield (Press if event.type == sdl2.SDL_MOUSEBUTTONDOWN else Release)("mouse:button")
            return
        at = (event.motion.x * pixels[0] / points[0], event.motion.y * pixels[1] / points[1])
        if event.type == sdl2.SDL_MOUSEMOTION:
            self._rested_at = self._rested_at or at
            if self._mouse_in_use or math.dist(at, self._rested_at) > _NUDGE:
                self._pick_up()
                yield PointerMove(MOUSE, at)
        elif event.button.button == sdl2.SDL_BUTTON_LEFT:
            self._pick_up()
            yield (PointerDown if event.type == sdl2.SDL_MOUSEBUTTONDOWN else PointerUp)(MOUSE, at)

    def _pick_up(self) -> None:
        if not self._mouse_in_use:
            self._mouse_in_use = True
            sdl2.SDL_ShowCursor(sdl2.SDL_ENABLE)
