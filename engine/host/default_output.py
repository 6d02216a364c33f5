"""Notices a new default sound device, which PortAudio reads only as it starts."""

import ctypes
import sys
from functools import cache

from engine.host.sdl import sdl2


def default_output() -> str:
    """Its name, or "" on Linux, where the sound server moves a stream by itself."""
    if sys.platform == "linux" or not _starts():
        return ""
    name = ctypes.c_char_p()
    if sdl2.SDL_GetDefaultAudioInfo(ctypes.byref(name), sdl2.SDL_AudioSpec(0, 0, 0, 0), 0):
        return ""
    text = (name.value or b"").decode(errors="replace")
    sdl2.SDL_free(name)
    return text


@cache
def _starts() -> bool:
    return bool(sdl2.SDL_AudioInit(None) == 0)
