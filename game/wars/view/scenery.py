"""The hall itself: pillars on plinths, the outer wall, the floor, the sky and the dust."""

from dataclasses import replace
from functools import cache

import numpy as np

from engine.colour import Colour
from engine.scene.mesh import Mesh, MeshBuilder, Pen, Vec3
from engine.scene.model import Material
from engine.scene.particles import Look, Particles
from engine.scene.scene import Fog, Scene
from game.common.palette import NEON
from game.wars.optics import PILLAR_WIDTH
from game.wars.view.sky import sky_mesh

PILLAR_HEIGHT = WALL_HEIGHT = 1.25
PLINTH_WIDTH, PLINTH_HEIGHT = 0.94, 0.04

FOG = Fog(distance=7.5, colour=Colour.hex(0x141A4A), stroke_tint=Colour(0.9, 0.3, 0.62))
FLOOR = Material(backdrop=True, grid=Colour.hex(0x1E5AA8))
SKY = Material(backdrop=True, fog=0)

EDGE = Pen(NEON, radius=0.0032, glow=0.05, glow_strength=0.55, heat=0.45, lift=0.08)
TRIM = Pen(Colour.hex(0x2A7FE0), radius=0.002, glow=0, glow_strength=0, heat=0, lift=0.04)
INLAY = replace(TRIM, colour=Colour.hex(0x2A7FE0).faded(0.45), radius=0.0014, lift=0.02)
WALL_EDGE = replace(EDGE, colour=Colour.hex(0x3F8CFF))
REFLECTION = Pen(NEON, radius=0, glow=0.035, glow_strength=0.3, lift=0.01, mirrored=True)

UP: Vec3 = (0, 1, 0)
# The sides of a box, as outward normals, each a quarter turn on from the last.
SIDES: tuple[Vec3, ...] = ((0, 0, 1), (1, 0, 0), (0, 0, -1), (-1, 0, 0))


class Facade:
    """An upright plane. Points on it are (rightward, height), as seen from in front."""

    def __init__(self, x: float, z: float, normal: Vec3, forward: float) -> None:
        self.normal = normal
        self._x, self._z = x + normal[0] * forward, z + normal[2] * forward

    def at(self, rightward: float, height: float) -> Vec3:
        return self._x + self.normal[2] * rightward, height, self._z - self.normal[0] * rightward

    def panel(self, half_width: float, low: float, high: float) -> list[Vec3]:
        """Bottom left, bottom right, top right, top left."""
        corners = ((-half_width, low), (half_width, low), (half_width, high), (-half_width, high))
        return [self.at(*corner) for corner in corners]


def hall_scene(size: int) -> Scene:
    scene = Scene(FOG)
    scene.add_scenery(floor_mesh(size), FLOOR)
    scene.add_scenery(sky_mesh(size / 2), SKY)
    scene.add_scenery(hall_mesh(size))
    return scene


def add_dust(scene: Scene, size: int) -> None:
    count, life = size * size, 9.0
    random = np.random.default_rng(0)
    scene.add_particles(Particles(count, Look.SPARK, loop=True)).emit(
        count,
        origin=random.uniform((1, 0, 1), (size - 2, 0.7, size - 2), (count, 3)),
        velocity=random.uniform((-0.03, 0.02, -0.03), (0.03, 0.08, 0.03), (count, 3)),
        born=random.uniform(-life, 0, count),
        life=life,
        colour=NEON.dimmed(0.6).rgb,
        size=0.016,
    )


def floor_mesh(size: int) -> Mesh:
    mesh, near, far = MeshBuilder(), 0.4, size - 1.4
    corners = [(near, 0, far), (far, 0, far), (far, 0, near), (near, 0, near)]
    mesh.face(corners, Colour.hex(0x03050F))
    return mesh.build()


@cache
def hall_mesh(size: int) -> Mesh:
    mesh = MeshBuilder()
    for x in range(2, size - 1, 2):
        for z in range(2, size - 1, 2):
            with mesh.piece():
                add_pillar(mesh, x, z)
    middle = (size - 1) / 2
    for normal in SIDES:
        wall = Facade(middle, middle, normal, 0.5 - middle)
        for square in range(1, size - 1):
            foot = wall.at(square - middle, 0)
            with mesh.piece():
                add_wall_panel(mesh, Facade(foot[0], foot[2], normal, 0), ends_wall=square == 1)
    return mesh.build()


def add_pillar(mesh: MeshBuilder, x: float, z: float) -> None:
    half, foot, top = PILLAR_WIDTH / 2, PLINTH_HEIGHT, PILLAR_HEIGHT
    for index, normal in enumerate(SIDES):
        shade = 1.0 if index % 2 else 0.72
        low, high = Colour.hex(0x123A6E).dimmed(shade), Colour.hex(0x080E28).dimmed(shade)
        face = Facade(x, z, normal, half)
        corners = face.panel(half, foot, top)
        mesh.face(corners, [low, low, high, high])

        round_corner = (normal, SIDES[(index + 1) % 4])
        mesh.stroke(corners[1], corners[2], EDGE, round_corner)
        mesh.stroke(corners[0], corners[1], EDGE, (normal,))
        mesh.stroke(corners[2], corners[3], EDGE, (normal,))
        unseen = NEON.faded(0)
        mesh.stroke(face.at(half, 0.1), face.at(half, 0.75), REFLECTION, round_corner, unseen)
        mesh.stroke(face.at(-half, top - 0.12), face.at(half, top - 0.12), INLAY, (normal,))
        mesh.stroke(face.at(0, foot + 0.1), face.at(0, top - 0.22), INLAY, (normal,))

        skirt = Facade(x, z, normal, PLINTH_WIDTH / 2).panel(PLINTH_WIDTH / 2, 0, foot)
        lit, rim = Colour.hex(0x134A80), Colour.hex(0x0A1638)
        mesh.face([skirt[3], skirt[2], corners[1], corners[0]], [rim, rim, lit, lit])
        mesh.face(skirt, Colour.hex(0x060B20))
        mesh.stroke(skirt[2], skirt[3], TRIM)


def add_wall_panel(mesh: MeshBuilder, wall: Facade, ends_wall: bool) -> None:
    low, high = Colour.hex(0x14286A), Colour.hex(0x080C26)
    corners = wall.panel(0.5, 0, WALL_HEIGHT)
    mesh.face(corners, [low, low, high, high])
    mesh.stroke(corners[0], corners[1], WALL_EDGE)
    mesh.stroke(corners[2], corners[3], WALL_EDGE)
    mesh.stroke(corners[0], corners[3], WALL_EDGE if ends_wall else TRIM)
    mesh.outline(wall.panel(0.4, 0.14, 0.86), INLAY)
    lamp = [wall.at(-0.09, 0.5), wall.at(0, 0.36), wall.at(0.09, 0.5), wall.at(0, 0.64)]
    mesh.outline(lamp, replace(TRIM, glow=0.03, glow_strength=0.5))
