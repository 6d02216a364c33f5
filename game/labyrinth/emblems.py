"""Shapes that both the maze and the HUD show."""

import math

from engine.hud.icon import Icon, Polygon


def _bulge(x: float, y: float, radius: float, start: float = -90, end: float = 90) -> Polygon:
    """Part of a circle, clockwise, in degrees from the right."""
    turns = (math.radians(start + (end - start) * step / 10) for step in range(11))
    return tuple((x + radius * math.cos(turn), y + radius * math.sin(turn)) for turn in turns)


def _finger(index: int) -> Polygon:
    x, y = 0.76 - 0.07 * index, -0.11 + 0.27 * index
    crease = ((x - 0.3, y + 0.12), (x - 0.3, y + 0.15)) if index < 3 else ()
    return (*_bulge(x, y, 0.12), *crease)


THUMB = Icon(
    (
        *((-0.4, -0.1), (-0.25, -0.26), (-0.1, -0.48), (-0.02, -0.68)),
        *_bulge(0.16, -0.78, 0.17, -170, 15),
        *((0.3, -0.5), (0.22, -0.23)),
        *(point for index in range(4) for point in _finger(index)),
        *((-0.08, 0.82), (-0.4, 0.72), (-0.4, 0.3)),
        *((-0.5, 0.3), (-0.5, 0.84), (-0.88, 0.84), (-0.88, -0.2), (-0.5, -0.2), (-0.5, 0.3)),
        (-0.4, 0.3),
    )
)
ARROW = Icon(((0, -0.95), (0.75, 0.85), (0, 0.4), (-0.75, 0.85)))
FLAME = Icon(
    (
        *((0.05, -1), (0.3, -0.5), (0.58, -0.05)),
        *_bulge(0, 0.35, 0.65, -10, 190),
        *((-0.45, -0.3), (-0.28, -0.05), (-0.22, -0.55)),
    )
)
