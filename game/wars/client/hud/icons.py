"""Small pictures that several panels use."""

from engine import Colour
from engine.hud.canvas import Canvas
from engine.hud.icon import Icon, regular_polygon
from engine.rect import Point
from game.wars.rules.rule_sets import Crate

GEM = Icon(regular_polygon(3, 1.13, drop=0.27))
EMPTY_GEM = Icon(GEM.shape, regular_polygon(3, 0.8, drop=0.27))
KILL = Icon(regular_polygon(16, 0.9))
NO_KILL = Icon(KILL.shape, regular_polygon(16, 0.7))
CROWN = Icon(((-1, -0.6), (-0.45, 0), (0, -0.85), (0.45, 0), (1, -0.6), (0.75, 0.7), (-0.75, 0.7)))


def paint_crate(canvas: Canvas, at: Point, kind: Crate, scale: float = 1, most: float = 99) -> None:
    """A solid one looks larger, so it is drawn smaller."""
    side = min((11 if kind.is_hollow else 10) * scale, most)
    canvas.shape(at, (side, side), Colour.hex(kind.colour), outline=2 if kind.is_hollow else 0)
