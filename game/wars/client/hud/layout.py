"""Where everything goes, in HUD units, for a window of any size."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from engine.rect import Point, Rect, Size
from game.common.widgets import hud_scale
from game.wars.rules.terms import Action

CONSOLE_HEIGHT = 190
CHART_HEIGHT = 222  # a square of it has over twice the radar's area
WIDEST_CHART = 330
RADAR_RADIUS = 152
WIDEST_CONSOLE = 1240
WIDEST_COCKPIT = 1560  # on a very wide screen the gauges stay where the eye can find them
STRIP_HEIGHT = 54
SIDE_BY_SIDE = {1: 0, 2: 1.3, 3: 2.2, 4: 2.9}  # by people: the shape of window from which they are
LEAN = 1.2  # of a pane's sounds, times how far from the middle it is


@dataclass(frozen=True, eq=False)
class Layout:
    scale: float
    view_pixels: Rect  # in the window
    view: Rect
    console: Rect
    table: Rect
    log: Rect
    radar_apex: Point
    chart: Rect  # in place of the radar
    footer: Rect  # the line of key hints
    rounds_gauge: Rect
    shield_gauge: Rect
    buttons: dict[Action, Rect]

    def units(self, pixel: Point) -> Point:
        return pixel[0] / self.scale, pixel[1] / self.scale


@lru_cache(maxsize=8)
def layout_for(size: Size, hud_size: int = 100, has_chart: bool = False) -> Layout:
    """Lays out the HUD of one person who has the whole window."""
    scale = hud_scale(size, hud_size)
    width, height = size[0] / scale, size[1] / scale
    view = Rect(0, 0, width, height - (CHART_HEIGHT + 10 if has_chart else CONSOLE_HEIGHT))
    console = Rect(0, view.bottom, width, height - view.bottom)
    middle = width / 2

    half_console = min(width, WIDEST_CONSOLE) / 2
    margin = 16 + (half_console - 450) * 0.12
    chart_width = min(CHART_HEIGHT + (half_console - 450) * 0.7, WIDEST_CHART)
    from_middle = chart_width / 2 + 18 if has_chart else 128 + margin
    side = half_console - margin - from_middle
    log = Rect(middle + from_middle, console.top + 10, side, console.height - 50)
    spare = 12 if has_chart else 80  # beside the log's foot, where a radar is narrow

    cockpit = Rect.around(view.centre, min(width, WIDEST_COCKPIT) - 28, view.height - 28)
    gauge_top = max(view.centre[1] - 175, 56)
    gauge_height = min(view.height - gauge_top - 14, 300)
    return Layout(
        scale,
        Rect(0, 0, size[0], round(view.height * scale)),
        view,
        console,
        table=Rect(middle - from_middle - side, console.top + 10, side, console.height - 22),
        log=log,
        radar_apex=(middle, console.top + 10 + RADAR_RADIUS),
        chart=Rect.around((middle, console.centre[1] + 1), chart_width, CHART_HEIGHT),
        footer=Rect(log.left - spare, console.bottom - 36, log.width + spare, 30),
        rounds_gauge=Rect(cockpit.left, gauge_top, 74, gauge_height),
        shield_gauge=Rect(cockpit.right - 74, gauge_top, 74, gauge_height),
        buttons=_buttons(cockpit),
    )


def _buttons(cockpit: Rect) -> dict[Action, Rect]:
    side, step = 54, 58
    x, y = cockpit.left + 110 + step, cockpit.bottom - side / 2 - step
    return {
        Action.FORWARD: Rect.around((x, y - step), side, side),
        Action.BACK: Rect.around((x, y + step), side, side),
        Action.LEFT: Rect.around((x - step, y), side, side),
        Action.RIGHT: Rect.around((x + step, y), side, side),
        Action.WAIT: Rect.around((x, y), side, side),
        Action.FIRE: Rect.around((cockpit.right - 150, cockpit.bottom - 62), 116, 116),
        Action.SIDESTEP_LEFT: Rect.around((x - step, y + step), side, side),
        Action.SIDESTEP_RIGHT: Rect.around((x + step, y + step), side, side),
        Action.PARRY: Rect.around((cockpit.right - 250, cockpit.bottom - 36), 68, 68),
        Action.USE: Rect.around((cockpit.right - 240, cockpit.bottom - 110), 62, 62),
    }


class Split(NamedTuple):
    """Where each person's pane goes, and the table that several share."""

    views: tuple[Rect, ...]  # in pixels
    leans: tuple[float, ...]  # of each one's sounds, from -1 on the left to 1
    spare: Rect | None  # the corner that three people leave
    strip: Rect


@lru_cache(maxsize=4)
def split_for(size: Size, people: int, hud_size: int = 100) -> Split:
    scale = hud_scale(size, hud_size)
    width = size[0]
    height = max(size[1] - round(STRIP_HEIGHT * scale), 2) if people > 1 else size[1]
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
    leans = (LEAN * (2 * cell.centre[0] / width - 1) for cell in cells[:people])
    return Split(
        tuple(cells[:people]),
        tuple(max(min(lean, 0.9), -0.9) for lean in leans),
        cells[people].scaled(1 / scale) if len(cells) > people else None,
        Rect(0, height / scale, width / scale, STRIP_HEIGHT),
    )
