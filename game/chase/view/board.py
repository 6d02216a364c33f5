"""The board as a picture. It is made from paint alone, so it cannot give a wall away."""

from functools import lru_cache, partial

import numpy as np

from engine import Colour
from engine.scene.picture import Picture
from engine.scene.texture import Texels, texels
from game.common.batch import Array

# Clockwise from north. A square's look depends on which of these have its own colour.
_AROUND = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
_GROUND = 256  # the look of a square that is not part of the figure
MARGIN, ROUNDING, DOT = 0.06, 0.3, 0.05  # in squares


class Board:
    """Squares of one colour, the figure, are drawn as rounded shapes on a ground of the other."""

    def __init__(self, is_figure: Array, pitch: int, figure: Colour, ground: Colour) -> None:
        self._style = (pitch, figure, ground)
        self._looks = _looks(is_figure)
        self.picture = Picture()
        self.picture.paint(partial(_laid, self._looks, *self._style))

    def repaint(self, is_figure: Array) -> None:
        looks, pitch = _looks(is_figure), self._style[0]
        for y, x in np.argwhere(looks != self._looks).tolist():
            self.picture.patch(x * pitch, y * pitch, _tile(int(looks[y, x]), *self._style))
        self._looks = looks


def _laid(looks: Array, pitch: int, figure: Colour, ground: Colour) -> Texels:
    (rows, columns), (kinds, which) = looks.shape, np.unique(looks, return_inverse=True)
    tiles = np.array([_tile(look, pitch, figure, ground) for look in kinds.tolist()])
    laid: Texels = tiles[which.reshape(rows, columns)].transpose(0, 2, 1, 3, 4)
    return laid.reshape(rows * pitch, columns * pitch, 4)


def _looks(is_figure: Array) -> Array:
    rows, columns = is_figure.shape
    bordered = np.zeros((rows + 2, columns + 2), np.int16)
    looks = np.zeros((rows, columns), np.int16)
    bordered[1:-1, 1:-1] = is_figure
    for bit, (x, y) in enumerate(_AROUND):
        looks |= bordered[1 + y : 1 + y + rows, 1 + x : 1 + x + columns] << bit
    return np.where(is_figure, looks, _GROUND)


@lru_cache(maxsize=1024)
def _tile(look: int, pitch: int, figure: Colour, ground: Colour) -> Texels:
    along = (np.arange(pitch) + 0.5) / pitch - 0.5
    x, y = np.meshgrid(along, along)
    dot = np.clip((max(DOT, 0.7 / pitch) - np.hypot(x, y)) * pitch + 0.5, 0, 1)[..., None] * 0.13
    light, dark = np.array(figure.rgb), np.array(ground.rgb)
    if look == _GROUND:
        return texels(dark + (light - dark) * dot)
    inside = _depth(look, x, y)
    shade = np.clip(1 - _depth(look, x, y - 0.14) / 0.12, 0, 1)[..., None] * 0.2
    cover = np.clip(inside * pitch + 0.5, 0, 1)[..., None] * (1 - np.maximum(dot, shade))
    return texels(dark + (light - dark) * cover)


def _depth(look: int, x: Array, y: Array) -> Array:
    """How far inside the figure each point is, measured from the square's middle."""

    def is_joined(across: Array | int, down: Array | int) -> Array:
        joined = np.zeros((3, 3), bool)
        for bit, (dx, dy) in enumerate(_AROUND):
            joined[dy, dx] = look >> bit & 1
        found: Array = joined[down, across]
        return found

    across, down = np.where(x < 0, -1, 1), np.where(y < 0, -1, 1)
    to_side, to_end = 0.5 - abs(x), 0.5 - abs(y)
    sideways = is_joined(across, 0)
    endways = is_joined(0, down)
    cornerways = is_joined(across, down)
    reach = MARGIN + ROUNDING
    rounded = reach - np.hypot(np.maximum(reach - to_side, 0), np.maximum(reach - to_end, 0))
    cases = [sideways & endways & cornerways, sideways & endways, sideways, endways]
    notched = np.hypot(to_side, to_end)
    depth: Array = np.select(cases, [1, notched, to_end, to_side], rounded) - MARGIN
    return depth
