"""The window: moderngl-window's SDL one, with events by key position, pads, fingers and focus."""

import locale
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ctypes import CDLL, CFUNCTYPE, c_int, c_uint, c_void_p
from pathlib import Path
from typing import Any

import moderngl
from PIL import Image

from engine.errors import UnavailableError
from engine.feedback import Rumble
from engine.frame import Frame, Preferences
from engine.host.headless import read_picture
from engine.host.pads import Pads
from engine.host.pointers import Pointers
from engine.host.sdl import SdlWindow, sdl2
from engine.hud.fonts import in_typeface
from engine.input.events import (
    Event,
    Exposed,
    FileDropped,
    FocusLost,
    FullscreenToggled,
    KeysLabelled,
    PointerDown,
    Press,
    Release,
    Resized,
    Scroll,
    Typed,
)
from engine.input.names import KEYPAD_ARROWS
from engine.rect import Size
from engine.render.renderer import Renderer

_NO_DISPLAY = (
    "There is no display to open a window on. Run this from a desktop, or set DISPLAY to one."
)
_NO_OPENGL = (
    "OpenGL 3.3 is not available. Update the graphics driver"
    " (on Debian or Ubuntu: apt install libgl1 libgl1-mesa-dri)."
)
_POINTER_EVENTS = {
    *(sdl2.SDL_MOUSEMOTION, sdl2.SDL_MOUSEBUTTONDOWN, sdl2.SDL_MOUSEBUTTONUP),
    *(sdl2.SDL_FINGERMOTION, sdl2.SDL_FINGERDOWN, sdl2.SDL_FINGERUP),
}
_PAD_EVENTS = range(sdl2.SDL_CONTROLLERAXISMOTION, sdl2.SDL_CONTROLLERDEVICEREMAPPED)
_SIZING = (
    sdl2.SDL_WINDOWEVENT_RESIZED,
    sdl2.SDL_WINDOWEVENT_MAXIMIZED,
    sdl2.SDL_WINDOWEVENT_RESTORED,
)
_TEXTURE_2D_ARRAY = 0x8C1A
_ENTER_KEYS = (sdl2.SDL_SCANCODE_RETURN, sdl2.SDL_SCANCODE_KP_ENTER)


class Window(SdlWindow):
    def __init__(self, title: str, size: Size | None, fullscreen: bool, vsync: bool = True) -> None:
        """With no size, it takes one that fits the desktop whenever it is not fullscreen."""
        _start_video(title)
        size = size or _size_that_fits()
        try:
            with _plain_locale():
                super().__init__(title=title, size=size, fullscreen=fullscreen, vsync=vsync)
        except (ValueError, RuntimeError, moderngl.Error) as error:
            raise UnavailableError(_NO_OPENGL) from error
        sdl2.SDL_StopTextInput()  # or holding a letter opens an accent picker
        self.renderer = Renderer(self.ctx)
        self.renderer.gpu.build_mipmaps = _build_mipmaps
        self._preferences = Preferences()
        self._on_loss: object = None
        self._is_maximised = False  # whenever it is not fullscreen
        self._is_shortcut = False  # Ctrl is down, and yet some layouts send their letter
        self._pads = Pads()
        self._pointers = Pointers()
        self._events: list[Event] = [_key_labels()]
        self._event = sdl2.SDL_Event()
        self._measure()

    @property
    def pixels(self) -> Size:
        return self._buffer_width, self._buffer_height

    @property
    def closed(self) -> bool:
        return self.is_closing

    @property
    def loaded(self) -> float:
        return self.renderer.gpu.loaded

    @property
    def is_final(self) -> bool:
        return self.loaded == 1 and not self.renderer.gpu.is_stale

    def events(self, wait: float = 0) -> list[Event]:
        if wait and not self._events:
            sdl2.SDL_WaitEventTimeout(None, round(wait * 1000))
        self.process_events()
        events = [*self._events, *self.renderer.notices]
        self._events, self.renderer.notices = [], []
        return events

    def present(self, frame: Frame) -> int:
        if frame.preferences != self._preferences:
            self._prefer(frame.preferences)
        self._pointers.capture(frame.captures_mouse)
        if frame.takes_text != bool(sdl2.SDL_IsTextInputActive()):
            (sdl2.SDL_StartTextInput if frame.takes_text else sdl2.SDL_StopTextInput)()
        if frame.clipboard:
            sdl2.SDL_SetClipboardText(frame.clipboard.encode())
        if frame.capture:
            frame.capture(self.picture_of(frame))
        self.draw(frame)
        self.swap()
        return self.renderer.gpu.draw_calls

    def draw(self, frame: Frame) -> None:
        self.renderer.draw(frame, self.fbo, self.pixels, waits=False)

    def picture_of(self, frame: Frame) -> Image.Image:
        """Drawn aside, since moderngl makes a GL error in reading a window's own pixels."""
        target = self.ctx.simple_framebuffer(self.pixels)
        self.renderer.draw(frame, target, self.pixels, waits=True)
        return read_picture(target, self.pixels)

    def swap(self) -> None:
        sdl2.SDL_GL_SwapWindow(self._window)

    def _prefer(self, preferences: Preferences) -> None:
        if preferences.starts_maximised and not self._preferences.starts_maximised:
            self._is_maximised = True
            self._restore()
        self._preferences = preferences
        self._pads.dead_zone = preferences.dead_zone
        self._pads.allow_playstation_rumble(preferences.playstation_rumble)
        if preferences.vsync != self.vsync:
            self.vsync = preferences.vsync
        if preferences.fullscreen not in (None, self.fullscreen):
            self._toggle_fullscreen()

    def finish(self) -> None:
        """Waits for the drawing. It holds up the sound, so it is only for benchmarks."""
        self.ctx.finish()

    def when_lost(self, call: Callable[[], object]) -> None:
        """Xlib ends the process if its server goes. This has it call a function first."""

        def end(display: int) -> None:
            try:
                call()
            finally:
                os._exit(1)

        if sdl2.SDL_GetCurrentVideoDriver() == b"x11":
            self._on_loss = CFUNCTYPE(c_int, c_void_p)(end)
            CDLL("libX11.so.6").XSetIOErrorHandler(self._on_loss)

    def destroy(self) -> None:
        super().destroy()
        if self._on_loss:
            CDLL("libX11.so.6").XSetIOErrorHandler(None)

    def bring_forward(self) -> None:
        sdl2.SDL_RaiseWindow(self._window)

    def rumble(self, rumble: Rumble) -> None:
        self._pads.rumble(rumble)

    def process_events(self) -> None:
        while sdl2.SDL_PollEvent(self._event):
            for event in self._translate(self._event):
                self._events.append(event)
                if isinstance(event, Press):
                    self._pointers.put_down()
                if isinstance(event, Press | PointerDown) and self._event.type not in _PAD_EVENTS:
                    self._pads.put_down()

    def _translate(self, event: Any) -> Iterator[Event]:
        if event.type in (sdl2.SDL_KEYDOWN, sdl2.SDL_KEYUP):
            yield from self._translate_key(event.key)
        elif event.type == sdl2.SDL_TEXTINPUT and not self._is_shortcut:
            yield Typed(event.text.text.decode(errors="replace"))
        elif event.type in _POINTER_EVENTS:
            yield from self._pointers.translate(event, self.size, self.pixels)
        elif event.type in _PAD_EVENTS:
            yield from self._pads.translate(event)
        elif event.type == sdl2.SDL_MOUSEWHEEL:
            yield Scroll(-event.wheel.y)
        elif event.type == sdl2.SDL_DROPFILE:
            yield FileDropped(Path(os.fsdecode(event.drop.file)))
            sdl2.SDL_free(c_void_p.from_buffer(event.drop, sdl2.SDL_DropEvent.file.offset))
        elif event.type == sdl2.SDL_KEYMAPCHANGED:
            yield _key_labels()
        elif event.type == sdl2.SDL_WINDOWEVENT:
            self._measure()
            yield Exposed()
            if event.window.event in _SIZING and not (self.fullscreen or self.hidden):
                flags = sdl2.SDL_GetWindowFlags(self._window)
                self._is_maximised = bool(flags & sdl2.SDL_WINDOW_MAXIMIZED)
                yield Resized(self.size, self._is_maximised)
            if event.window.event == sdl2.SDL_WINDOWEVENT_FOCUS_LOST:
                yield FocusLost()
        elif event.type == sdl2.SDL_QUIT:
            self.close()

    def _translate_key(self, key: Any) -> Iterator[Event]:
        scancode = key.keysym.scancode
        alt_enter = scancode in _ENTER_KEYS and key.keysym.mod & sdl2.KMOD_ALT
        self._is_shortcut = key.type == sdl2.SDL_KEYDOWN and _is_shortcut(key.keysym)
        if key.type == sdl2.SDL_KEYUP:
            yield Release(_control(scancode))
        elif key.repeat:
            return
        elif _is_paste(key.keysym) and sdl2.SDL_IsTextInputActive():
            yield Typed((sdl2.SDL_GetClipboardText() or b"").decode(errors="replace"))
        elif scancode == sdl2.SDL_SCANCODE_F11 or alt_enter:
            self._toggle_fullscreen()
            yield FullscreenToggled(self.fullscreen)
        else:
            control, num_lock = _control(scancode), key.keysym.mod & sdl2.KMOD_NUM
            yield Press(control, is_arrow=control in KEYPAD_ARROWS and not num_lock)

    def _toggle_fullscreen(self) -> None:
        self.fullscreen = not self.fullscreen
        self._restore()

    def _restore(self) -> None:
        """Fullscreen makes a window forget that it can be resized, and that it was maximised."""
        sdl2.SDL_SetWindowResizable(self._window, sdl2.SDL_TRUE)
        if self._is_maximised and not self.fullscreen:
            sdl2.SDL_MaximizeWindow(self._window)

    def _measure(self) -> None:
        width, height = c_int(), c_int()
        sdl2.SDL_GetWindowSize(self._window, width, height)
        self.resize(width.value, height.value)
        self._visible = not sdl2.SDL_GetWindowFlags(self._window) & sdl2.SDL_WINDOW_MINIMIZED
        mode = sdl2.SDL_DisplayMode()
        sdl2.SDL_GetCurrentDisplayMode(sdl2.SDL_GetWindowDisplayIndex(self._window), mode)
        self.refresh_rate: float = mode.refresh_rate or 60


@contextmanager
def _plain_locale() -> Iterator[None]:
    """In a UTF-8 locale SDL gives X11 a title in a form that tools cannot search for.

    Nothing else needs this, and Windows has locales whose names Python cannot set again.
    """
    if sdl2.SDL_GetCurrentVideoDriver() != b"x11":
        yield
        return
    users_locale = locale.setlocale(locale.LC_CTYPE)
    locale.setlocale(locale.LC_CTYPE, "C")
    try:
        yield
    finally:
        locale.setlocale(locale.LC_CTYPE, users_locale)


def _build_mipmaps(array: moderngl.TextureArray) -> None:
    """Unlike moderngl's own call, this lets the sound's thread run while the driver works."""
    array.use()
    CFUNCTYPE(None, c_uint)(sdl2.SDL_GL_GetProcAddress(b"glGenerateMipmap"))(_TEXTURE_2D_ARRAY)
    array.filter = moderngl.LINEAR_MIPMAP_LINEAR, moderngl.LINEAR


def _size_that_fits() -> Size:
    desktop = sdl2.SDL_Rect()
    sdl2.SDL_GetDisplayUsableBounds(0, desktop)
    width = max(min(desktop.w, desktop.h * 16 // 9) * 4 // 5, 640)
    return width, max(width * 9 // 16, 480)


def _start_video(title: str) -> None:
    os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", title)  # or the desktop files it under Python
    sdl2.SDL_SetHint(b"SDL_APP_NAME", title.encode())
    sdl2.SDL_SetHint(b"SDL_WINDOWS_DPI_AWARENESS", b"permonitorv2")
    if sys.platform == "linux" and "WAYLAND_DISPLAY" not in os.environ:
        sdl2.SDL_SetHint(b"SDL_VIDEODRIVER", b"x11")  # trying Wayland would print its own error
    started = sdl2.SDL_Init(sdl2.SDL_INIT_VIDEO) == 0
    driver = sdl2.SDL_GetCurrentVideoDriver().decode() if started else None
    # With no display, SDL quietly falls back on a driver that shows nothing.
    invisible = driver in ("offscreen", "dummy") and driver != os.environ.get("SDL_VIDEODRIVER")
    if not started or invisible:
        raise UnavailableError(_NO_DISPLAY)


def _is_shortcut(keysym: Any) -> bool:
    """Windows reports AltGr, which does type, as Ctrl and Alt."""
    return bool(keysym.mod & (sdl2.KMOD_CTRL | sdl2.KMOD_GUI)) and not keysym.mod & sdl2.KMOD_ALT


def _is_paste(keysym: Any) -> bool:
    """A layout with no Latin letters has its shortcuts where a US keyboard does."""
    is_v = keysym.sym == sdl2.SDLK_v if keysym.sym < 128 else keysym.scancode == sdl2.SDL_SCANCODE_V
    is_insert = keysym.scancode == sdl2.SDL_SCANCODE_INSERT
    return bool((is_v and _is_shortcut(keysym)) or (is_insert and keysym.mod & sdl2.KMOD_SHIFT))


def _control(scancode: int) -> str:
    return f"key:{sdl2.SDL_GetScancodeName(scancode).decode()}"


def _key_labels() -> KeysLabelled:
    """A keyboard for a script that the typeface lacks has the US letters on its keys too."""

    def label(scancode: int) -> str:
        return str(sdl2.SDL_GetKeyName(sdl2.SDL_GetKeyFromScancode(scancode)).decode())

    scancodes = range(sdl2.SDL_SCANCODE_A, sdl2.SDL_SCANCODE_CAPSLOCK)
    labels = {_control(scancode): label(scancode) for scancode in scancodes}
    return KeysLabelled({control: text for control, text in labels.items() if in_typeface(text)})
