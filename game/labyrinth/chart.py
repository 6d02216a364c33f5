"""The map at the end: the maze on parchment, with the path walked and the shortest one."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw

from engine.colour import Colour
from engine.rect import Size
from engine.scene.picture import Picture
from game.maze.grid import CRATE, FENCE, OPEN, WALL, Level, Square
from game.maze.routes import route

WALKED, SHORTEST = Colour.hex(0xD93A1E), Colour.hex(0x1769C9)
_INKS = {OPEN: (236, 218, 176), WALL: (66, 48, 34), CRATE: (203, 153, 84), FENCE: (146, 146, 150)}
_MOST_PIXELS = 2400  # a side, as drawn before it is smoothed


def chart(level: Level, walked: Sequence[Square], room: Size) -> Picture:
    longest = max(level.width, level.height)
    fit = min(room[0] / level.width, room[1] / level.height)
    pitch = max(min(round(2 * fit), _MOST_PIXELS // longest), 1)
    palette = np.zeros((256, 3), np.uint8)
    palette[list(_INKS)] = list(_INKS.values())
    image = Image.fromarray(palette[level.array]).resize(
        (level.width * pitch, level.height * pitch), Image.Resampling.NEAREST
    )
    pen, texel = ImageDraw.Draw(image), pitch / fit  # so that lines stay visible on a huge maze
    for squares, colour, aside in ((list(route(level)), SHORTEST, 0.64), (walked, WALKED, 0.36)):
        points = [((x + aside) * pitch, (y + aside) * pitch) for x, y in squares]
        width = round(max(0.2 * pitch, 1.5 * texel, 1))
        pen.line(points, _ink(colour), width, "curve" if width > 4 else None)
    size = max(round(level.width * fit), 1), max(round(level.height * fit), 1)
    return Picture(np.asarray(image.resize(size, Image.Resampling.BOX).convert("RGBA")))


def _ink(colour: Colour) -> tuple[int, ...]:
    return tuple(round(255 * part) for part in colour.rgb)
