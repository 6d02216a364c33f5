"""A picture of a maze, with dark walls on a light floor."""

import io
import warnings

import numpy as np
from PIL import Image

from game.common.batch import Array
from game.maze.grid import OPEN, WALL, rows_of
from game.maze.reading.lines import Drawing, MistakeError, check_size

SIGNATURES = (b"\x89PNG\r\n\x1a\n", b"GIF87a", b"GIF89a")
MOST_PIXELS = 40_000_000
_TOO_LARGE = f"the picture is over the limit of {MOST_PIXELS:,} pixels"


def draw(data: bytes) -> Drawing:
    is_dark, note = _dark_pixels(data), ""
    ys, xs = (np.flatnonzero(is_dark.any(axis)) for axis in (1, 0))
    if not len(ys):
        raise MistakeError("the picture has no dark walls on a light floor")
    left, top = 0, 0
    if ys[0] and xs[0] and ys[-1] + 1 < is_dark.shape[0] and xs[-1] + 1 < is_dark.shape[1]:
        left, top, note = xs[0], ys[0], "The picture's margin is left out."
        is_dark = is_dark[top : ys[-1] + 1, left : xs[-1] + 1]
    # A square's side divides every distance from a corner to an edge between dark and light.
    edges = [np.flatnonzero(np.diff(is_dark, axis=axis).any(1 - axis)) + 1 for axis in (0, 1)]
    side = int(np.gcd.reduce(np.concatenate([*edges, is_dark.shape])))
    squares = is_dark[::side, ::side]
    check_size(squares.shape[1], len(squares), f"at {side} × {side} pixels a square")

    def place_of(square: tuple[int, int]) -> str:
        return f"pixel {left + square[0] * side}, {top + square[1] * side}"

    return Drawing(rows_of(np.where(squares, WALL, OPEN)), None, (), place_of, (note,))


def _dark_pixels(data: bytes) -> Array:
    """Whatever is see-through counts as light."""
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(io.BytesIO(data), formats=["PNG", "GIF"])
        if picture.width * picture.height > MOST_PIXELS:
            raise MistakeError(_TOO_LARGE)
        if picture.mode.startswith("I"):  # 16 bits, which converting would clip
            light = np.asarray(picture)
        else:
            shades = np.asarray(picture.convert("LA"))
            light = np.where(shades[..., 1] < 128, np.uint8(255), shades[..., 0])
    except Image.DecompressionBombError as error:
        raise MistakeError(_TOO_LARGE) from error
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        raise MistakeError("the picture is damaged") from error
    is_dark: Array = light < (int(light.min()) + int(light.max())) / 2
    return is_dark
