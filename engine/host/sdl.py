"""Imports SDL from pysdl2-dll, without the warning that says so or a search for another copy."""

import ctypes.util
import warnings
from pathlib import Path

import sdl2dll

_find_library = ctypes.util.find_library
try:
    if any(Path(sdl2dll.get_dllpath()).glob("*SDL2*")):
        # Its search of the system starts a compiler many times over, for a quarter of a second.
        ctypes.util.find_library = lambda name: None
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Using SDL2 binaries")
        import sdl2
finally:
    ctypes.util.find_library = _find_library

__all__ = ["sdl2"]
