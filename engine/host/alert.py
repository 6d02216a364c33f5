"""A message box, for when there is neither a window nor a console to say something in."""

import ctypes
import sys

_ERROR_ICON = 0x10


def alert(title: str, text: str) -> None:
    if sys.platform == "win32":  # where it needs nothing that may have failed to load
        ctypes.windll.user32.MessageBoxW(None, text, title, _ERROR_ICON)
    else:
        from engine.host.sdl import sdl2

        sdl2.SDL_ShowSimpleMessageBox(
            sdl2.SDL_MESSAGEBOX_ERROR, title.encode(), text.encode(), None
        )
