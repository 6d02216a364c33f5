"""Imports SDL and moderngl-window's window, without the parts that would only slow the start."""

import ctypes.util
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

import sdl2dll


@contextmanager
def _only_the_bundled_sdl() -> Iterator[None]:
    """A search of the system starts a compiler many times over, for a quarter of a second."""
    find_library = ctypes.util.find_library
    if any(Path(sdl2dll.get_dllpath()).glob("*SDL2*")):
        ctypes.util.find_library = lambda name: None
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Using SDL2 binaries")
            yield
    finally:
        ctypes.util.find_library = find_library


@contextmanager
def _passing_over(*names: str) -> Iterator[None]:
    """Inside it these modules import as empty ones. Anyone who asks later gets the real thing."""
    empty = {name: ModuleType(name) for name in names if name not in sys.modules}
    sys.modules.update(empty)
    try:
        yield
    finally:
        for name in empty:
            del sys.modules[name]


with _only_the_bundled_sdl():
    import sdl2

# The first serves two methods that are never run, and the second holds only aliases for types.
with _passing_over("sdl2.ext", "pyglm.glm_typing"):
    from moderngl_window.context.sdl2.window import Window as SdlWindow

__all__ = ["SdlWindow", "sdl2"]
