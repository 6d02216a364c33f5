"""The night round an arena: its landmark in the north, a blue moon east and a red one west."""

from functools import lru_cache
from itertools import pairwise

import numpy as np

from engine import Colour, MeshBuilder, Pen
from engine.rect import Point
from engine.scene.mesh import Mesh
from game.common.widgets import NIGHT
from game.wars.client.themes import Theme
from game.wars.client.view.landmarks import LANDMARKS, Dome, add_globe

SEGMENTS = 12
STARS = 120


@lru_cache(maxsize=2)
def sky_mesh(middle: Point, theme: Theme) -> Mesh:
    mesh, dome = MeshBuilder(), Dome(middle)
    random = np.random.default_rng(7)
    # Degrees above the horizon, and the colour there. Beyond these is the frame's background, which
    # serves as both the top of the sky and the near floor, and costs nothing to draw.
    dusk = theme.afterglow.toward(NIGHT, 0.68)
    afterglow = ((1.5, theme.horizon), (5.5, theme.afterglow), (10, dusk), (13, NIGHT))
    floor_haze = ((-4, NIGHT), (-0.7, theme.haze.dimmed(1.18)))
    for left, right in pairwise(np.linspace(0, 360, SEGMENTS + 1)):
        for (low, below), (high, above) in (*pairwise(afterglow), floor_haze):
            corners = ((left, low), (right, low), (right, high), (left, high))
            mesh.face([dome.at(*corner) for corner in corners], below, below, above, above)
        for _ in range(STARS // SEGMENTS):
            brightness = random.uniform(0.6, 1) ** 3
            colour = Colour.hex(0xCFE0FF).faded(brightness)
            star = Pen(colour, 0.3 + 0.2 * brightness, glow=0, lift=0)
            mesh.dot(dome.at(random.uniform(left, right), random.uniform(9, 32)), star)
    LANDMARKS[theme.landmark](mesh, dome, theme)
    add_globe(mesh, dome.at(85, 18), 9, Colour.hex(0x8FC4F0))
    add_globe(mesh, dome.at(274, 19), 7, Colour.hex(0xF08F8F))
    return mesh.build()
