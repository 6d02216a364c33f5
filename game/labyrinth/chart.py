"""The map at the end: the maze on parchment, with the path walked and the shortest one."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from PIL import Image, ImageDraw

from engine import Colour
from engine.rect import Size
from engine.scene.texture import Texels
from game.maze.grid import CRATE, FENCE, OPEN, WALL, Level, Square
from game.maze.routes import route

WALKED, SHORTEST = Colour.hex(0xD93A1E), Colour.hex(0x1769C9)
INKS = {
    OPEN: Colour.hex(0xECDAB0),
    WALL: Colour.hex(0x423022),
    CRATE: Colour.hex(0xCB9954),
    FENCE: Colour.hex(0x929296),
}
_MOST_PIXELS = 2400  # a side, as drawn before it is smoothed


def _fit(level: Level, room: Size) -> float:
    """Pixels to a square. A tiny window may leave no room at all."""
    return min(max(room[0], 1) / level.width, max(room[1], 1) / level.height)


def chart_size(level: Level, room: Size) -> Size:
    fit = _fit(level, room)
    return max(round(level.width * fit), 1), max(round(level.height * fit), 1)


def paint_chart(level: Level, walked: Sequence[Square], room: Size) -> Texels:
    fit = _fit(level, room)
    image = _with_shortest_route(level, fit).copy()
    _trace(image, level, walked, WALKED, -1, fit)
    return np.asarray(image.resize(chart_size(level, room), Image.Resampling.BOX).convert("RGBA"))


@lru_cache(maxsize=1)  # the viewer asks again for each square that is entered
def _with_shortest_route(level: Level, fit: float) -> Image.Image:
    pitch = max(min(round(2 * fit), _MOST_PIXELS // max(level.width, level.height)), 1)
    palette = np.zeros((256, 3), np.uint8)
    palette[list(INKS)] = list(map(_ink, INKS.values()))
    size = level.width * pitch, level.height * pitch
    image = Image.fromarray(palette[level.array]).resize(size, Image.Resampling.NEAREST)
    _trace(image, level, list(route(level)), SHORTEST, 1, fit)
    return image


def _trace(
    image: Image.Image,
    level: Level,
    squares: Sequence[Square],
    colour: Colour,
    side: int,
    fit: float,
) -> None:
    """Draws a line. On a huge maze it is wider than a square, or it would not show."""
    pitch = image.width // level.width
    thickness = min(0.2, max(level.width, level.height) / 60)
    aside = 0.5 + 0.65 * side * thickness
    points = [((x + aside) * pitch, (y + aside) * pitch) for x, y in squares]
    width = round(max(thickness * pitch, 1.5 * pitch / fit, 1))
    ImageDraw.Draw(image).line(points, _ink(colour), width, "curve" if width > 4 else None)


def _ink(colour: Colour) -> tuple[int, ...]:
    return tuple(round(255 * part) for part in colour.rgb)
