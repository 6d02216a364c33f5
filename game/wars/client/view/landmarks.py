"""Things in the sky to steer by. They stand high and narrow, to show down a corridor."""

import math
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

import numpy as np

from engine import Colour, MeshBuilder, Pen
from engine.colour import WHITE
from engine.rect import Point
from engine.scene.vector import Vec3
from game.common.widgets import NIGHT
from game.wars.client.themes import Theme

DISTANCE = 300.0
LINE = Pen(radius=0.45, glow=3.5, glow_strength=0.5, heat=0.2, lift=0)
HALO = Pen(radius=0, glow_strength=1.6, lift=0)
DISC = Pen(glow=0, heat=0, lift=0)


class Dome:
    def __init__(self, middle: Point) -> None:
        self._middle = middle

    def at(self, bearing: float, elevation: float) -> Vec3:
        """Degrees clockwise from north, and above the horizon."""
        bearing, elevation = math.radians(bearing), math.radians(elevation)
        east, south = DISTANCE * math.sin(bearing), -DISTANCE * math.cos(bearing)
        return self._middle[0] + east, DISTANCE * math.tan(elevation), self._middle[1] + south

    def trace(self, mesh: MeshBuilder, points: Iterable[Point], pen: Pen) -> None:
        for start, end in pairwise(points):
            mesh.stroke(self.at(*start), self.at(*end), pen)


def add_globe(mesh: MeshBuilder, centre: Vec3, radius: float, colour: Colour) -> None:
    """A dark disc in a halo, crossed by belts that brighten toward the afterglow."""
    x, y, z = centre
    mesh.dot(centre, replace(HALO, colour=colour, glow=radius * 1.7))
    mesh.dot(centre, replace(DISC, colour=NIGHT.toward(colour, 0.22), radius=radius))
    across_x, across_z = np.array([-z, x]) / math.hypot(x, z)
    for height in np.linspace(-0.84, 0.56, 7):
        share = 0.62 - 0.42 * height
        belt = replace(DISC, colour=NIGHT.toward(colour, share), radius=radius * 0.1 * share)
        half = radius * math.sqrt(1 - height**2) - 1.5 * belt.radius
        start, end = (
            (x + across_x * reach, y + height * radius, z + across_z * reach)
            for reach in (-half, half)
        )
        mesh.stroke(start, end, belt)


def add_planet(mesh: MeshBuilder, dome: Dome, theme: Theme) -> None:
    x, y, z = centre = dome.at(2, 17)
    angles, pen = (
        np.linspace(0, math.tau, 29),
        replace(DISC, colour=Colour.hex(0x9A8CD8), radius=0.5),
    )
    offsets = zip(37 * np.cos(angles), 7 * np.sin(angles), strict=True)
    ring = pairwise((x + across, y + up + 0.3 * across, z) for across, up in offsets)
    for index, (start, end) in enumerate(ring):
        if index == 14:  # between the ring's far half and its near one
            add_globe(mesh, centre, 19, Colour.hex(0xC65BE0))
        mesh.stroke(start, end, pen)


def add_sun(mesh: MeshBuilder, dome: Dome, theme: Theme) -> None:
    add_globe(mesh, dome.at(0, 14), 42, Colour.hex(0xFF8A4A))


def add_eclipse(mesh: MeshBuilder, dome: Dome, theme: Theme) -> None:
    corona, centre = Colour.hex(0xFF6A5A), dome.at(0, 17.5)
    mesh.dot(centre, replace(HALO, colour=corona, glow=58, glow_strength=3))
    mesh.dot(centre, replace(DISC, colour=corona.toward(WHITE, 0.6), radius=21))
    mesh.dot(dome.at(-0.08, 17.42), replace(DISC, colour=NIGHT, radius=20))
    mesh.dot(dome.at(2.8, 20), replace(LINE, radius=1.6, glow=9, glow_strength=1.5))


def add_comet(mesh: MeshBuilder, dome: Dome, theme: Theme) -> None:
    ice, head = Colour.hex(0xA8F0FF), dome.at(-3, 15)
    for tail, glow in (((12, 24), 11), ((15, 21), 6), ((7, 25), 5)):
        mesh.stroke(head, dome.at(*tail), replace(HALO, colour=ice, glow=glow), tapers=True)
    mesh.dot(head, replace(LINE, colour=ice, radius=3.2, glow=16, glow_strength=1.4, heat=0.9))


def add_aurora(mesh: MeshBuilder, dome: Dome, theme: Theme) -> None:
    for bearing in np.linspace(-15, 15, 25):
        foot, middle = 13.5 + 1.8 * math.sin(bearing / 3.2), 1 - abs(bearing) / 17
        colour = Colour.hex(0x40FFB0).toward(Colour.hex(0x9A70FF), abs(bearing) / 15)
        ray = replace(HALO, colour=colour, glow=8, glow_strength=1.5 * middle)
        mesh.stroke(dome.at(bearing, foot), dome.at(bearing * 1.15, foot + 11), ray, tapers=True)


def add_arch(mesh: MeshBuilder, dome: Dome, theme: Theme) -> None:
    angles = np.linspace(0, math.pi, 25)
    for radius, colour in ((21, theme.edge), (19.8, WHITE.dimmed(0.8)), (18.6, theme.horizon)):
        points = zip(0.62 * radius * np.cos(angles), radius * np.sin(angles), strict=True)
        dome.trace(mesh, points, replace(LINE, colour=colour, radius=0.9, glow=0))


def add_stars(mesh: MeshBuilder, dome: Dome, theme: Theme) -> None:
    """A constellation in the shape of a key."""
    bow = ((0, 19), (-2.6, 21), (0, 23), (2.6, 21), (0, 19))
    bit = ((0, 19), (0, 15.2), (2.4, 15.2), (0, 15.2), (0, 13), (3, 13))
    dome.trace(mesh, (*bow, *bit[1:]), replace(LINE, colour=theme.edge.dimmed(0.6), glow=0))
    for star in dict.fromkeys((*bow, *bit)):
        mesh.dot(dome.at(*star), replace(LINE, radius=1.5, glow=8, glow_strength=1.1))


def add_volcano(mesh: MeshBuilder, dome: Dome, theme: Theme) -> None:
    lava, slope = Colour.hex(0xFF5A20), ((22, 0), (7, 11), (2.4, 18))
    mesh.dot(dome.at(0, 19), replace(HALO, colour=lava, glow=46, glow_strength=2.4))
    dome.trace(mesh, [(-x, y) for x, y in slope] + [*slope[::-1]], replace(LINE, colour=lava))
    for flow in (((-1, 18), (-2.2, 14), (-1.2, 11)), ((1, 18), (1.8, 15), (4, 10))):
        dome.trace(mesh, flow, replace(LINE, colour=Colour.hex(0xFFB040)))
    for spray in (-2.5, 0, 2.5):
        plume = replace(HALO, colour=Colour.hex(0xFFB040), glow=4)
        mesh.stroke(dome.at(spray / 4, 18), dome.at(spray, 25), plume, tapers=True)


def add_towers(mesh: MeshBuilder, dome: Dome, theme: Theme) -> None:
    """Two towers, with a cable slung between them."""
    steel, across = replace(LINE, colour=theme.edge.dimmed(0.8), glow=0), np.linspace(-6, 6, 13)
    dome.trace(mesh, zip(across, 14 + across**2 / 5.2, strict=True), steel)
    for side in (-1, 1):
        dome.trace(mesh, ((side * 7.4, 0), (side * 6, 22), (side * 4.6, 0)), steel)
        dome.trace(mesh, ((side * 6, 21), (side * 13, 11), (side * 26, 3)), steel)
        beacon = replace(LINE, colour=theme.horizon, radius=1.6, glow=12, glow_strength=1.6)
        mesh.dot(dome.at(side * 6, 22), beacon)


LANDMARKS = {
    "planet": add_planet,
    "sun": add_sun,
    "eclipse": add_eclipse,
    "comet": add_comet,
    "aurora": add_aurora,
    "arch": add_arch,
    "stars": add_stars,
    "volcano": add_volcano,
    "towers": add_towers,
}
