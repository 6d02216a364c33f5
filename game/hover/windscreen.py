"""What the HUD shows of how the craft moves: its drift, and a bump."""

import math

from engine.colour import WHITE
from engine.hud.canvas import Canvas
from engine.rect import Rect
from game.common.widgets import CHEVRON
from game.hover.colours import CHERRY, NAVY, SUN


def paint_drift(canvas: Canvas, chart: Rect, bearing: float, share: float) -> None:
    """Chevrons that run out from the craft on the map, the way that it is moving."""
    x, y = chart.centre
    for index in range(math.ceil(3 * share)):
        reach = 20 + 12 * index
        at = x + reach * math.sin(bearing), y - reach * math.cos(bearing)
        canvas.icon(CHEVRON, at, 15, SUN, bearing)


def paint_course_mark(canvas: Canvas, glass: Rect, across: float, share: float) -> None:
    """A ring on the horizon, where the craft is going. `across` runs from -1 to 1."""
    at = glass.centre[0] + across * (glass.width / 2 - 24), glass.centre[1]
    canvas.disc(at, 13, NAVY.faded(share), outline=7)
    canvas.disc(at, 11, WHITE.faded(share), outline=3)


def paint_bump(canvas: Canvas, glass: Rect, strength: float) -> None:
    for side in (-1, 1):
        centre = glass.centre[0] + side * (glass.width / 2 - 110), glass.centre[1]
        colour = CHERRY.faded(0.75 * strength)
        canvas.shape(
            centre, (glass.height, 220), colour, angle=side * math.pi / 2, foot=colour.faded(0)
        )
