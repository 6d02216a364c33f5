"""Each racer's mark, which tells it apart without colour on hull, radar and name."""

from engine.hud.icon import Icon, Polygon, regular_polygon
from engine.rect import Point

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
ARROW = Icon(((0, -1), (0.8, 0.95), (0, 0.5), (-0.8, 0.95)))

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
