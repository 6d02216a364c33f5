"""Imports pyrr, whose source has an escape that Python warns about whenever it compiles it."""

import warnings

with warnings.catch_warnings():
    warnings.filterwarnings("ignore", ".*invalid escape sequence")
    from pyrr import matrix33, matrix44

__all__ = ["matrix33", "matrix44"]
