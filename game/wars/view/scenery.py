"""The hall itself: pillars on plinths, the outer wall, the floor, the sky and the dust."""

import math
from dataclasses import replace
from functools import cache
from itertools import pairwise, product

import numpy as np

from engine.colour import Colour
from engine.scene.mesh import Mesh, MeshBuilder, Pen, Vec3, merged
from engine.scene.model import Material, Model
from engine.scene.particles import Look, Particles
from engine.scene.scene import Fog, Scene
from game.common.palette import NEON, NIGHT
from game.wars.optics import PILLAR_WIDTH
from game.wars.view.sky import sky_mesh

PILLAR_HEIGHT = WALL_HEIGHT = 1.25
PLINTH_HEIGHT = 0.03

FOG = Fog(distance=8.5, colour=Colour.hex(0x141A4A), stroke_tint=Colour(1.7, 0.36, 0.8))
SKY = Material(backdrop=True, fog=0)

EDGE = Pen(NEON, radius=0.0044, glow=0.026, glow_strength=0.8, heat=0.5, lift=0.08)
TRIM = Pen(Colour.hex(0x3394FF), radius=0.0028, glow=0, heat=0, lift=0.04)
GRID = replace(TRIM, colour=Colour.hex(0x2B74E8))
INLAY = replace(TRIM, colour=TRIM.colour.faded(0.55), radius=0.0014, lift=0.02)
WALL_EDGE = replace(EDGE, colour=Colour.hex(0x3F8CFF))
REFLECTION = Pen(NEON, radius=0, glow=0.024, glow_strength=0.5, lift=0.01, mirrored=True)

# Beyond these many squares, thin lines are too faint to be worth drawing.
INLAY_RANGE = 4.0
TRIM_RANGE = 5.7
GRID_RANGE = 7.5

# The sides of a box, as outward normals, each a quarter turn on from the last.
SIDES: tuple[Vec3, ...] = ((0, 0, 1), (1, 0, 0), (0, 0, -1), (-1, 0, 0))
ROUND_CORNERS = tuple(pairwise((*SIDES, SIDES[0])))
PILLAR_SHADES = [
    (Colour.hex(0x123A6E).dimmed(shade), Colour.hex(0x0A1030).dimmed(shade))
    for shade in (0.72, 1, 0.72, 1)
]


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
    scene.add(Model(sky_mesh(size / 2), SKY))  # it is quicker to draw whole than to cull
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


@cache
def hall_mesh(size: int) -> Mesh:
    pillar, tile = pillar_mesh(), tile_mesh()
    parts = [pillar.moved(x, z) for x, z in product(range(2, size - 1, 2), repeat=2)]
    parts += [tile.moved(x, z) for x, z in product(range(1, size - 1, 2), repeat=2)]
    middle = (size - 1) / 2
    for normal in SIDES:
        wall = Facade(middle, middle, normal, 0.5 - middle)
        first, other = wall_panel_mesh(normal, True), wall_panel_mesh(normal, False)
        for square in range(1, size - 1):
            x, _, z = wall.at(square - middle, 0)
            parts.append((first if square == 1 else other).moved(x, z))
    return merged(parts)


def tile_mesh() -> Mesh:
    mesh = MeshBuilder()
    with mesh.piece(within=GRID_RANGE):
        mesh.outline([Facade(0, 0, normal, 0.5).at(0.5, 0) for normal in SIDES], GRID)
    return mesh.build()


def add_bare_pillar(mesh: MeshBuilder, x: float, z: float, foot: float) -> None:
    half = PILLAR_WIDTH / 2
    faces = [Facade(x, z, normal, half) for normal in SIDES]
    with mesh.piece(blocks_view=True):
        for face, round_corner, (low, high) in zip(
            faces, ROUND_CORNERS, PILLAR_SHADES, strict=True
        ):
            corners = face.panel(half, foot, PILLAR_HEIGHT)
            mesh.face(corners, [low, low, high, high])
            mesh.stroke(corners[1], corners[2], EDGE, round_corner)
            mesh.stroke(corners[2], corners[3], EDGE, (face.normal,))
    with mesh.piece(within=TRIM_RANGE if foot else math.inf):
        for face in faces:
            mesh.stroke(face.at(-half, foot), face.at(half, foot), EDGE, (face.normal,))


def pillar_mesh() -> Mesh:
    mesh, half, top = MeshBuilder(), PILLAR_WIDTH / 2, PILLAR_HEIGHT
    add_bare_pillar(mesh, 0, 0, PLINTH_HEIGHT)
    faces = [Facade(0, 0, normal, half) for normal in SIDES]
    with mesh.piece(within=INLAY_RANGE):
        for face, round_corner in zip(faces, ROUND_CORNERS, strict=True):
            mesh.stroke(
                face.at(-half, top - 0.12), face.at(half, top - 0.12), INLAY, (face.normal,)
            )
            mesh.stroke(
                face.at(half, 0.1), face.at(half, 0.7), REFLECTION, round_corner, tapers=True
            )
    add_plinth(mesh)
    return mesh.build()


def add_plinth(mesh: MeshBuilder) -> None:
    half = 0.5
    skirts = [Facade(0, 0, normal, half).panel(half, 0, PLINTH_HEIGHT) for normal in SIDES]
    rim = [skirt[2] for skirt in skirts]
    with mesh.piece(within=GRID_RANGE):
        mesh.face(rim, Colour.hex(0x0C2048))
        for skirt, normal in zip(skirts, SIDES, strict=True):
            mesh.stroke(skirt[2], skirt[3], TRIM, (normal,))
    with mesh.piece(within=INLAY_RANGE):
        lit = Colour.hex(0x15449A)
        for skirt, (east, _, south) in zip(skirts, SIDES, strict=True):
            mesh.face(skirt, [NIGHT, NIGHT, lit, lit])
            mesh.stroke(skirt[2], skirt[3], TRIM, ((-east, 0, -south),))


def add_bare_wall(mesh: MeshBuilder, wall: Facade, half_width: float, ends_wall: bool) -> None:
    low, high = Colour.hex(0x182C7C), Colour.hex(0x070A22)
    corners = wall.panel(half_width, 0, WALL_HEIGHT)
    with mesh.piece():
        mesh.face(corners, [low, low, high, high])
        mesh.stroke(corners[0], corners[1], WALL_EDGE)
        mesh.stroke(corners[2], corners[3], WALL_EDGE)
        if ends_wall:
            mesh.stroke(corners[0], corners[3], WALL_EDGE)


def wall_panel_mesh(normal: Vec3, ends_wall: bool) -> Mesh:
    mesh, wall = MeshBuilder(), Facade(0, 0, normal, 0)
    add_bare_wall(mesh, wall, 0.5, ends_wall)
    with mesh.piece(within=TRIM_RANGE):
        mesh.stroke(wall.at(-0.5, 0), wall.at(-0.5, WALL_HEIGHT), TRIM)
        mesh.outline(diamond(wall, 0.1), WALL_EDGE)
        for side in (-1, 1):
            mesh.stroke(wall.at(side * 0.24, 0.5), wall.at(side * 0.5, 0.5), TRIM)
    with mesh.piece(within=INLAY_RANGE):
        mesh.outline(diamond(wall, 0.24), TRIM)
        for height in (0.12, 0.88):
            mesh.stroke(wall.at(-0.5, height), wall.at(0.5, height), INLAY)
    return mesh.build()


def diamond(wall: Facade, half_width: float) -> list[Vec3]:
    corners = ((-1, 0), (0, -1.3), (1, 0), (0, 1.3))
    return [wall.at(across * half_width, 0.5 + up * half_width) for across, up in corners]
