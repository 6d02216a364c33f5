"""Where everything goes, in HUD units, for a window of any size."""

from dataclasses import dataclass
from functools import lru_cache

from engine.rect import Point, Rect
from game.common.widgets import hud_scale
from game.wars.rules.terms import Action

CONSOLE_HEIGHT = 190
RADAR_RADIUS = 152
WIDEST_CONSOLE = 1240
WIDEST_COCKPIT = 1560  # on a very wide screen the gauges stay where the eye can find them


@dataclass(frozen=True, eq=False)
class Layout:
    scale: float
    view_pixels: Rect  # in the window
    view: Rect
    console: Rect
    table: Rect
    log: Rect
    radar_apex: Point
    footer: Point  # the right end of the line of key hints
    rounds_gauge: Rect
    shield_gauge: Rect
    gem_instrument: Rect
    banner: Rect
    again_button: Rect
    buttons: dict[Action, Rect]

    def units(self, pixel: Point) -> Point:
        left, top, _, _ = self.view_pixels
        return (pixel[0] - left) / self.scale, (pixel[1] - top) / self.scale


@lru_cache(maxsize=8)
def layout_for(area: Rect, hud_size: int = 100) -> Layout:
    """Lays out the HUD of a screen that fills this area of the window, given in pixels."""
    scale = hud_scale(area[2:], hud_size)
    width, height = area.width / scale, area.height / scale
    view = Rect(0, 0, width, height - CONSOLE_HEIGHT)
    console = Rect(0, view.bottom, width, CONSOLE_HEIGHT)
    middle = width / 2

    half_console = min(width, WIDEST_CONSOLE) / 2
    margin = 16 + (half_console - 450) * 0.12
    from_middle = 128 + margin
    side = half_console - margin - from_middle
    log = Rect(middle + from_middle, console.top + 10, side, 140)

    cockpit = Rect.around(view.centre, min(width, WIDEST_COCKPIT) - 28, view.height - 28)
    gauge_top = max(view.centre[1] - 175, 56)
    gauge_height = min(view.height - gauge_top - 14, 300)
    banner = Rect.around((middle, view.height * 0.47), 520, 240)
    return Layout(
        scale,
        area._replace(height=round(view.height * scale)),
        view,
        console,
        table=Rect(middle - from_middle - side, console.top + 10, side, 168),
        log=log,
        radar_apex=(middle, console.top + 10 + RADAR_RADIUS),
        footer=(log.right, console.bottom - 21),
        rounds_gauge=Rect(cockpit.left, gauge_top, 74, gauge_height),
        shield_gauge=Rect(cockpit.right - 74, gauge_top, 74, gauge_height),
        gem_instrument=Rect(middle - 130, view.bottom - 110, 260, 98),
        banner=banner,
        again_button=Rect.around((middle, banner.bottom - 48), 200, 48),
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
    }
