"""The night over the hall. Its ringed planet and two moons give each direction a landmark."""

import math
from dataclasses import replace
from functools import cache
from itertools import pairwise

import numpy as np

from engine.colour import Colour
from engine.scene.mesh import Mesh, MeshBuilder, Pen, Vec3
from game.common.palette import NIGHT

DISTANCE = 300.0
SEGMENTS = 12
STARS = 260
# Degrees above the horizon, and the colour there. Above the last is the frame's background.
BANDS = (
    (-1, Colour.hex(0x7A2F9A)),
    (6, Colour.hex(0x3A2380)),
    (14, Colour.hex(0x151548)),
    (27, NIGHT),
)


class Dome:
    def __init__(self, middle: float) -> None:
        self._middle = middle

    def at(self, bearing: float, elevation: float, distance: float = DISTANCE) -> Vec3:
        """Degrees clockwise from north, and above the horizon."""
        bearing, elevation = math.radians(bearing), math.radians(elevation)
        east, south = distance * math.sin(bearing), -distance * math.cos(bearing)
        return self._middle + east, distance * math.tan(elevation), self._middle + south


@cache
def sky_mesh(middle: float) -> Mesh:
    mesh, dome = MeshBuilder(), Dome(middle)
    random = np.random.default_rng(7)
    for left, right in pairwise(np.linspace(0, 360, SEGMENTS + 1)):
        with mesh.piece():
            for (low, below), (high, above) in pairwise(BANDS):
                corners = ((left, low), (right, low), (right, high), (left, high))
                mesh.face([dome.at(*corner) for corner in corners], [below, below, above, above])
            for _ in range(STARS // SEGMENTS):
                brightness = random.uniform(0.5, 1) ** 3
                colour = Colour.hex(0xCFE0FF).faded(brightness)
                star = Pen(colour, 0.2 + 0.25 * brightness, glow=1.2, glow_strength=0.4, lift=0)
                mesh.dot(dome.at(random.uniform(left, right), random.uniform(7, 36)), star)
    with mesh.piece():
        add_ringed_planet(mesh, dome, bearing=4, elevation=19)
    with mesh.piece():
        add_globe(mesh, dome.at(87, 20, 250), 9, Colour.hex(0xBFE6FF))
    with mesh.piece():
        add_globe(mesh, dome.at(266, 22, 250), 6, Colour.hex(0xFFB9A0))
    return mesh.build()


def add_globe(mesh: MeshBuilder, centre: Vec3, radius: float, colour: Colour) -> None:
    """A lit disc with a dark one over most of it, which leaves a crescent."""
    lit = Pen(colour, radius, glow=radius * 0.8, glow_strength=0.9, heat=0.2, lift=0)
    mesh.dot(centre, lit)
    for step in range(1, 4):
        shadow = Colour.hex(0x17164A).faded(0.55)
        x, y, z = centre
        pen = Pen(shadow, radius * (1 - 0.04 * step), glow=0, glow_strength=0, heat=0, lift=0)
        mesh.dot((x, y + radius * 0.05 * (step + 0.2), z), pen)


def add_ringed_planet(mesh: MeshBuilder, dome: Dome, bearing: float, elevation: float) -> None:
    x, y, z = dome.at(bearing, elevation, 250)
    ring = Pen(Colour.hex(0x9FB4FF).faded(0.7), radius=0.4, glow=0, glow_strength=0, lift=0)

    def add_half_rings(first_angle: float) -> None:
        angles = np.linspace(first_angle, first_angle + math.pi, 15)
        for size, opacity in ((31, 1.0), (36, 0.55)):
            across, up = size * np.cos(angles), size * 0.2 * np.sin(angles)
            points = [(x + a, y + u + 0.3 * a, z) for a, u in zip(across, up, strict=True)]
            for start, end in pairwise(points):
                mesh.stroke(start, end, replace(ring, colour=ring.colour.faded(opacity)))

    add_half_rings(0)
    add_globe(mesh, (x, y, z), 17, Colour.hex(0xE08CFF))
    add_half_rings(math.pi)
