"""The arena itself: pillars on plinths, the walls, the floor, the sky and the dust."""

import math
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

import numpy as np

from engine import Colour, MeshBuilder, Particles, Pen, Scene
from engine.scene.mesh import Mesh, merged
from engine.scene.model import Material, Model
from engine.scene.scene import Fog
from engine.scene.vector import Vec3
from game.common.palette import NEON, NIGHT
from game.wars.presentation.view.sky import sky_mesh
from game.wars.rules.arena import Arena
from game.wars.rules.optics import OPEN, PILLAR, PILLAR_WIDTH, WALL

PILLAR_HEIGHT = WALL_HEIGHT = 1.25
PLINTH_HEIGHT = 0.03

FOG = Fog(distance=8.5, colour=Colour.hex(0x141A4A), stroke_tint=Colour(1.7, 0.36, 0.8))
SKY = Material(backdrop=True, fog=0)

EDGE = Pen(NEON, radius=0.0044, glow=0.026, glow_strength=0.8, heat=0.5, lift=0.08)
TRIM = Pen(Colour.hex(0x3394FF), radius=0.0028, glow=0, heat=0, lift=0.04)
GRID = replace(TRIM, colour=Colour.hex(0x2B74E8))
INLAY = replace(TRIM, colour=Colour.hex(0x3394FF).faded(0.55), radius=0.0014, lift=0.02)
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


def arena_scene(arena: Arena) -> Scene:
    scene, (width, height) = Scene(FOG), (arena.width, arena.height)
    scene.add(Model(sky_mesh((width / 2, height / 2)), SKY))  # quicker to draw whole than to cull
    scene.add_scenery(arena_mesh(arena))
    count, life, random = width * height, 9.0, np.random.default_rng(0)
    scene.add_particles(Particles(count, loop=life)).emit(
        count,
        origin=random.uniform((1, 0, 1), (width - 2, 0.7, height - 2), (count, 3)),
        velocity=random.uniform((-0.03, 0.02, -0.03), (0.03, 0.08, 0.03), (count, 3)),
        born=random.uniform(-life, 0, count),
        life=life,
        colour=NEON.dimmed(0.6),
        size=0.016,
    )
    return scene


@lru_cache(maxsize=2)
def arena_mesh(arena: Arena) -> Mesh:
    pillar, tile, kinds = pillar_mesh(), tile_mesh(), arena.kinds.T
    floor = np.argwhere(kinds == OPEN).tolist()
    parts = [pillar.moved(x, z) for x, z in np.argwhere(kinds == PILLAR).tolist()]
    parts += [tile.moved(x, z) for x, z in floor if (x + z) % 2 == 0]  # which outlines them all
    for normal in SIDES:
        east, south = int(normal[0]), int(normal[2])
        panels = wall_panel_mesh(normal, False), wall_panel_mesh(normal, True)
        for x, z in floor:
            if kinds[x - east, z - south] == WALL:
                left, wall_to_left = (x - south, z + east), (x - south - east, z + east - south)
                ends_wall = kinds[left] == WALL or kinds[wall_to_left] != WALL
                parts.append(panels[bool(ends_wall)].moved(x - east / 2, z - south / 2))
    return merged(parts)


def tile_mesh() -> Mesh:
    mesh = MeshBuilder()
    with mesh.piece(within=GRID_RANGE):
        mesh.outline([Facade(0, 0, normal, 0.5).at(0.5, 0) for normal in SIDES], GRID)
    return mesh.build()


def add_bare_pillar(mesh: MeshBuilder, x: float, z: float, foot: float) -> None:
    half = PILLAR_WIDTH / 2
    faces = [Facade(x, z, normal, half) for normal in SIDES]
    with mesh.piece():
        for face, round_corner, (low, high) in zip(
            faces, ROUND_CORNERS, PILLAR_SHADES, strict=True
        ):
            corners = face.panel(half, foot, PILLAR_HEIGHT)
            mesh.face(corners, low, low, high, high)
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
            mesh.face(skirt, NIGHT, NIGHT, lit, lit)
            mesh.stroke(skirt[2], skirt[3], TRIM, ((-east, 0, -south),))


def add_bare_wall(mesh: MeshBuilder, wall: Facade, half_width: float, ends_wall: bool) -> None:
    low, high = Colour.hex(0x182C7C), Colour.hex(0x070A22)
    corners = wall.panel(half_width, 0, WALL_HEIGHT)
    with mesh.piece():
        mesh.face(corners, low, low, high, high)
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
