"""Small pictures, and each racer's mark, which tells it apart without colour."""

from itertools import pairwise

from engine import Colour
from engine.hud.canvas import Canvas
from engine.hud.icon import Icon, Polygon, regular_polygon
from engine.rect import Point
from game.common.widgets import ARROW
from game.wars.rules.rule_sets import Crate
from game.wars.rules.terms import Kind

GEM = Icon(regular_polygon(3, 1.13, drop=0.27))
EMPTY_GEM = Icon(GEM.shape, regular_polygon(3, 0.8, drop=0.27))
KILL = Icon(regular_polygon(16, 0.9))
NO_KILL = Icon(KILL.shape, regular_polygon(16, 0.7))
CROWN = Icon(((-1, -0.6), (-0.45, 0), (0, -0.85), (0.45, 0), (1, -0.6), (0.75, 0.7), (-0.75, 0.7)))


def paint_crate(
    canvas: Canvas,
    at: Point,
    kind: Crate,
    scale: float = 1,
    most: float = 99,
    opacity: float = 1,
    turns: int = 0,
) -> None:
    """A solid one looks larger, so it is drawn smaller."""
    colour = Colour.hex(kind.colour).faded(opacity)
    if kind.gauge == Kind.GEAR:
        paint_gear(canvas, at, kind.adds, min(12 * scale, most), colour, turns)
        return
    side = min((11 if kind.is_hollow else 10) * scale, most)
    canvas.shape(at, (side, side), colour, outline=2 if kind.is_hollow else 0)


_ARM = 0.3
_CROSS = (
    *((-_ARM, -1), (_ARM, -1), (_ARM, -_ARM), (1, -_ARM), (1, _ARM), (_ARM, _ARM)),
    *((_ARM, 1), (-_ARM, 1), (-_ARM, _ARM), (-1, _ARM), (-1, -_ARM), (-_ARM, -_ARM)),
)
_SQUARE = ((-0.82, -0.82), (0.82, -0.82), (0.82, 0.82), (-0.82, 0.82))
_HOURGLASS = ((-0.85, -0.95), (0.85, -0.95), (0.14, 0), (0.85, 0.95), (-0.85, 0.95), (-0.14, 0))
_TIPS = regular_polygon(5, 1.05, drop=0.1)
_STAR = tuple(
    corner
    for pair in zip(_TIPS, regular_polygon(10, 0.45, drop=0.1)[1::2], strict=True)
    for corner in pair
)

# By seat: an arrow, a ring, a cross, a diamond, a square, a star, an hourglass and two bars.
MARKS = (
    ARROW,
    Icon(regular_polygon(24), regular_polygon(24, 0.52)),
    Icon(_CROSS),
    Icon(regular_polygon(4)),
    Icon(_SQUARE),
    Icon(_STAR),
    Icon(_HOURGLASS),
    Icon(
        ((-1, -0.75), (1, -0.75), (1, 0.75), (-1, 0.75)),
        ((-1, -0.22), (1, -0.22), (1, 0.22), (-1, 0.22)),
    ),
)


def _round(corners: Polygon, *sizes: float) -> list[tuple[Point, Point]]:
    sides = list(zip(corners, (*corners[1:], corners[0]), strict=True))
    return [((a * k, b * k), (c * k, d * k)) for k in sizes for (a, b), (c, d) in sides]


# The same marks as lines, for hulls.
MARK_LINES = (
    _round(ARROW.shape, 0.9),
    _round(regular_polygon(10), 0.85),
    [((-1.0, 0.0), (1.0, 0.0)), ((0.0, -1.0), (0.0, 1.0))],
    _round(regular_polygon(4), 0.9, 0.54, 0.18),
    _round(_SQUARE, 0.9),
    _round((_TIPS * 2)[::2], 0.9),
    _round((_SQUARE[0], _SQUARE[1], _SQUARE[3], _SQUARE[2]), 0.95),
    [((-0.9, height), (0.9, height)) for height in (-0.45, 0.45)],
)


def _path(*corners: Point) -> list[tuple[Point, Point]]:
    return list(pairwise(corners))


# By gear, from the first: a star, two chevrons, a hook and a ring round a point.
GEAR_LINES = (
    [((x, y), (-x, -y)) for x, y in regular_polygon(6)[:3]],
    [line for y in (-0.85, 0.05) for line in _path((-0.8, y + 0.8), (0, y), (0.8, y + 0.8))],
    _path(
        (0.55, -1), (0.55, 0.5), (0.2, 0.95), (-0.3, 0.95), (-0.65, 0.5), (-0.65, 0), (-0.2, 0.3)
    ),
    _round(regular_polygon(10), 0.95) + _round(regular_polygon(4), 0.16),
)


def paint_gear(
    canvas: Canvas, at: Point, gear: int, size: float, colour: Colour, turns: int = 0
) -> None:
    """Turned clockwise by so many quarters."""
    for line in GEAR_LINES[gear - 1]:
        start, end = (complex(*at) + complex(*point) * 1j**turns * size / 2 for point in line)
        canvas.line((start.real, start.imag), (end.real, end.imag), max(size / 8, 1.4), colour)


# By hull, from above with its nose up.
HULL_SHAPES = {
    "scout": ARROW,
    "rammer": Icon(((-0.9, -1), (-0.4, -0.3), (0.4, -0.3), (0.9, -1), (0.6, 0.9), (-0.6, 0.9))),
    "lancer": Icon(((0, -1), (0.2, 0.1), (0.6, 0.95), (0, 0.7), (-0.6, 0.95), (-0.2, 0.1))),
    "warden": Icon(
        (
            (0, -1),
            (1, -0.5),
            (1, -0.1),
            (0.3, -0.2),
            (0.3, 0.9),
            (-0.3, 0.9),
            (-0.3, -0.2),
            (-1, -0.1),
            (-1, -0.5),
        )
    ),
    "gunner": Icon(
        (
            (-0.2, -1),
            (0.2, -1),
            (0.2, -0.15),
            (0.7, -0.15),
            (0.7, 0.9),
            (-0.7, 0.9),
            (-0.7, -0.15),
            (-0.2, -0.15),
        )
    ),
    "bomber": Icon(regular_polygon(12, 0.9), regular_polygon(12, 0.35)),
}
HULL_SHAPES |= {
    "turret": HULL_SHAPES["gunner"],
    "target": NO_KILL,
    "cerberus": Icon(
        ((-1, -1), (-0.45, -0.2), (0, -1), (0.45, -0.2), (1, -1), (0.7, 1), (-0.7, 1))
    ),
    "argus": Icon(regular_polygon(4, 1.1), regular_polygon(12, 0.34)),
    "typhon": Icon(_STAR),
}
