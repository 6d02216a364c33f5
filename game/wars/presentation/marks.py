"""Each ship's mark, which tells it apart without colour on hull, radar and name."""

from engine.hud.icon import Icon, regular_polygon

_ARM = 0.3
_CROSS = (
    *((-_ARM, -1), (_ARM, -1), (_ARM, -_ARM), (1, -_ARM), (1, _ARM), (_ARM, _ARM)),
    *((_ARM, 1), (-_ARM, 1), (-_ARM, _ARM), (-1, _ARM), (-1, -_ARM), (-_ARM, -_ARM)),
)
ARROW = Icon(((0, -1), (0.8, 0.95), (0, 0.5), (-0.8, 0.95)))

# By seat: your own arrow, then a ring, a cross and a diamond.
MARKS = (
    ARROW,
    Icon(regular_polygon(24), regular_polygon(24, 0.52)),
    Icon(_CROSS),
    Icon(regular_polygon(4)),
)

# The same marks as lines, for hulls.
_RING, _DIAMOND = regular_polygon(10, 0.85), regular_polygon(4, 0.9)
MARK_LINES = {
    1: [(_RING[corner - 1], _RING[corner]) for corner in range(10)],
    2: [((-1.0, 0.0), (1.0, 0.0)), ((0.0, -1.0), (0.0, 1.0))],
    3: [
        ((x0 * size, y0 * size), (x1 * size, y1 * size))
        for size in (1, 0.6, 0.2)
        for (x0, y0), (x1, y1) in zip(_DIAMOND, (*_DIAMOND[1:], _DIAMOND[0]), strict=True)
    ],
}
