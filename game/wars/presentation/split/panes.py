"""Where each person's view goes, and the table that they share."""

from functools import lru_cache
from typing import NamedTuple

from engine.rect import Rect, Size
from game.common.widgets import hud_scale

STRIP_HEIGHT = 54  # HUD units
SIDE_BY_SIDE = {2: 1.3, 3: 2.2, 4: 2.9}  # by people: the shape of window from which they are


class Panes(NamedTuple):
    scale: float
    views: tuple[Rect, ...]  # in pixels
    spare: Rect | None  # in HUD units: the corner that three people leave
    strip: Rect  # in HUD units

    def lean(self, index: int) -> float:
        """How far from the middle of the screen a view is, from -1 to 1."""
        return 2 * self.views[index].centre[0] / (self.strip.width * self.scale) - 1


@lru_cache(maxsize=4)
def panes_for(size: Size, people: int, hud_size: int = 100) -> Panes:
    scale, width = hud_scale(size, hud_size), size[0]
    height = max(size[1] - round(STRIP_HEIGHT * scale), 2)
    is_a_row = size[0] / size[1] >= SIDE_BY_SIDE[people]
    columns = people if is_a_row else 1 if people == 2 else 2
    rows = -(-people // columns)
    xs = [width * column // columns for column in range(columns + 1)]
    ys = [height * row // rows for row in range(rows + 1)]
    cells = [
        Rect(xs[column], ys[row], xs[column + 1] - xs[column], ys[row + 1] - ys[row])
        for row in range(rows)
        for column in range(columns)
    ]
    spare = cells[people].scaled(1 / scale) if len(cells) > people else None
    strip = Rect(0, height / scale, width / scale, STRIP_HEIGHT)
    return Panes(scale, tuple(cells[:people]), spare, strip)
