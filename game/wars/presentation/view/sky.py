"""The night round the hall. A ringed planet and two moons give the directions a landmark each."""

import math
from functools import lru_cache
from itertools import pairwise

import numpy as np

from engine import Colour, MeshBuilder, Pen
from engine.rect import Point
from engine.scene.mesh import Mesh
from engine.scene.vector import Vec3
from game.common.palette import NIGHT

DISTANCE = 300.0
SEGMENTS = 12
STARS = 120
# Degrees above the horizon, and the colour there. Beyond these is the frame's background, which
# serves as both the top of the sky and the near floor, and costs nothing to draw.
AFTERGLOW = (
    (1.5, Colour.hex(0x8A2F9E)),
    (5.5, Colour.hex(0x41248C)),
    (10, Colour.hex(0x161440)),
    (13, NIGHT),
)
FLOOR_HAZE = ((-4, NIGHT), (-0.7, Colour.hex(0x1A1C58)))


class Dome:
    def __init__(self, middle: Point) -> None:
        self._middle = middle

    def at(self, bearing: float, elevation: float) -> Vec3:
        """Degrees clockwise from north, and above the horizon."""
        bearing, elevation = math.radians(bearing), math.radians(elevation)
        east, south = DISTANCE * math.sin(bearing), -DISTANCE * math.cos(bearing)
        return self._middle[0] + east, DISTANCE * math.tan(elevation), self._middle[1] + south


@lru_cache(maxsize=2)
def sky_mesh(middle: Point) -> Mesh:
    mesh, dome = MeshBuilder(), Dome(middle)
    random = np.random.default_rng(7)
    for left, right in pairwise(np.linspace(0, 360, SEGMENTS + 1)):
        for (low, below), (high, above) in (*pairwise(AFTERGLOW), FLOOR_HAZE):
            corners = ((left, low), (right, low), (right, high), (left, high))
            mesh.face([dome.at(*corner) for corner in corners], below, below, above, above)
        for _ in range(STARS // SEGMENTS):
            brightness = random.uniform(0.6, 1) ** 3
            colour = Colour.hex(0xCFE0FF).faded(brightness)
            star = Pen(colour, 0.3 + 0.2 * brightness, glow=0, lift=0)
            mesh.dot(dome.at(random.uniform(left, right), random.uniform(9, 32)), star)
    planet, ring = dome.at(2, 17), Colour.hex(0x9A8CD8)
    add_half_ring(mesh, planet, ring, first_angle=0)
    add_globe(mesh, planet, 19, Colour.hex(0xC65BE0))
    add_half_ring(mesh, planet, ring, first_angle=math.pi)
    add_globe(mesh, dome.at(85, 18), 9, Colour.hex(0x8FC4F0))
    add_globe(mesh, dome.at(274, 19), 7, Colour.hex(0xF08F8F))
    return mesh.build()


def add_globe(mesh: MeshBuilder, centre: Vec3, radius: float, colour: Colour) -> None:
    """A dark disc in a halo, crossed by belts that brighten toward the afterglow."""
    x, y, z = centre
    mesh.dot(centre, Pen(colour, radius=0, glow=radius * 1.7, glow_strength=1.6, lift=0))
    mesh.dot(centre, Pen(NIGHT.toward(colour, 0.22), radius, glow=0, heat=0, lift=0))
    across_x, across_z = np.array([-z, x]) / math.hypot(x, z)
    for height in np.linspace(-0.84, 0.56, 7):
        share = 0.62 - 0.42 * height
        belt = Pen(NIGHT.toward(colour, share), radius * 0.1 * share, glow=0, heat=0, lift=0)
        half = radius * math.sqrt(1 - height**2) - 1.5 * belt.radius
        start, end = (
            (x + across_x * reach, y + height * radius, z + across_z * reach)
            for reach in (-half, half)
        )
        mesh.stroke(start, end, belt)


def add_half_ring(mesh: MeshBuilder, centre: Vec3, colour: Colour, first_angle: float) -> None:
    x, y, z = centre
    angles = np.linspace(first_angle, first_angle + math.pi, 15)
    offsets = zip(37 * np.cos(angles), 7 * np.sin(angles), strict=True)
    pen = Pen(colour, 0.5, glow=0, heat=0, lift=0)
    for start, end in pairwise((x + across, y + up + 0.3 * across, z) for across, up in offsets):
        mesh.stroke(start, end, pen)
