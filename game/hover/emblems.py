"""Shapes that both the course and the HUD show."""

import math

from engine.hud.icon import Icon

STAR = Icon(
    tuple(
        (reach * math.sin(point * math.pi / 5), 0.08 - reach * math.cos(point * math.pi / 5))
        for point, reach in enumerate((1, 0.48) * 5)
    )
)
ARROW = Icon(((0, -0.95), (0.85, 0), (0.34, 0), (0.34, 0.9), (-0.34, 0.9), (-0.34, 0), (-0.85, 0)))
BAR = Icon(((-0.9, -0.24), (0.9, -0.24), (0.9, 0.24), (-0.9, 0.24)))
CRAFT = Icon(((0, -1), (0.55, -0.45), (0.75, 0.9), (0, 0.5), (-0.75, 0.9), (-0.55, -0.45)))
