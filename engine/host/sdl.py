"""Imports SDL without its warning that the binaries come from pysdl2-dll, as they are meant to."""

import warnings

with warnings.catch_warnings():
    warnings.filterwarnings("ignore", "Using SDL2 binaries")
    import sdl2

__all__ = ["sdl2"]
