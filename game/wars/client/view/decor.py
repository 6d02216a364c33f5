"""The parts that an arena is made of: pillars on plinths, walls and floor tiles."""

import math
from dataclasses import replace
from itertools import pairwise

from engine import Colour, MeshBuilder, Pen
from engine.scene.mesh import Mesh
from engine.scene.scene import Fog
from engine.scene.vector import Vec3
from game.common.widgets import NIGHT
from game.wars.client.themes import THEMES, Theme
from game.wars.rules.optics import PILLAR_WIDTH
from game.wars.rules.terms import HALL

PILLAR_HEIGHT = WALL_HEIGHT = 1.25
PLINTH_HEIGHT = 0.03


# Beyond these many squares, thin lines are too faint to be worth drawing.
INLAY_RANGE = 4.0
TRIM_RANGE = 5.7
GRID_RANGE = 7.5

# The sides of a box, as outward normals, each a quarter turn on from the last.
SIDES: tuple[Vec3, ...] = ((0, 0, 1), (1, 0, 0), (0, 0, -1), (-1, 0, 0))
ROUND_CORNERS = tuple(pairwise((*SIDES, SIDES[0])))
SHADES = (0.72, 1, 0.72, 1)  # by side, so that a corner shows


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


class Decor:
    """Builds an arena's parts in its theme's colours."""

    def __init__(self, theme: Theme = THEMES[HALL]) -> None:
        self.theme = theme
        self.fog = Fog(distance=8.5, colour=theme.haze, stroke_tint=theme.far_tint)
        self.edge = Pen(theme.edge, 0.0044, glow=0.026, glow_strength=0.8, heat=0.5, lift=0.08)
        self.wall_edge = replace(self.edge, colour=theme.wall_edge)
        self.reflection = Pen(
            theme.edge, 0, glow=0.024, glow_strength=0.5, lift=0.01, mirrored=True
        )
        self.trim = Pen(theme.trim, radius=0.0028, glow=0, heat=0, lift=0.04)
        self.grid = replace(self.trim, colour=theme.trim.dimmed(0.85))
        self.inlay = replace(self.trim, colour=theme.trim.faded(0.55), radius=0.0014, lift=0.02)

    def tile_mesh(self) -> Mesh:
        mesh = MeshBuilder()
        with mesh.piece(within=GRID_RANGE):
            mesh.outline([Facade(0, 0, normal, 0.5).at(0.5, 0) for normal in SIDES], self.grid)
        return mesh.build()

    def add_bare_pillar(self, mesh: MeshBuilder, x: float, z: float, foot: float) -> None:
        half = PILLAR_WIDTH / 2
        faces = [Facade(x, z, normal, half) for normal in SIDES]
        with mesh.piece():
            for face, round_corner, shade in zip(faces, ROUND_CORNERS, SHADES, strict=True):
                corners = face.panel(half, foot, PILLAR_HEIGHT)
                mesh.face(corners, *self._shading(0.4 * shade))
                mesh.stroke(corners[1], corners[2], self.edge, round_corner)
                mesh.stroke(corners[2], corners[3], self.edge, (face.normal,))
        with mesh.piece(within=TRIM_RANGE if foot else math.inf):
            for face in faces:
                mesh.stroke(face.at(-half, foot), face.at(half, foot), self.edge, (face.normal,))

    def pillar_mesh(self) -> Mesh:
        mesh, half, band = MeshBuilder(), PILLAR_WIDTH / 2, PILLAR_HEIGHT - 0.12
        self.add_bare_pillar(mesh, 0, 0, PLINTH_HEIGHT)
        faces = [Facade(0, 0, normal, half) for normal in SIDES]
        with mesh.piece(within=INLAY_RANGE):
            for face, round_corner in zip(faces, ROUND_CORNERS, strict=True):
                mesh.stroke(face.at(-half, band), face.at(half, band), self.inlay, (face.normal,))
                foot, middle = face.at(half, 0.1), face.at(half, 0.7)
                mesh.stroke(foot, middle, self.reflection, round_corner, tapers=True)
        self._add_plinth(mesh)
        return mesh.build()

    def _add_plinth(self, mesh: MeshBuilder) -> None:
        skirts = [Facade(0, 0, normal, 0.5).panel(0.5, 0, PLINTH_HEIGHT) for normal in SIDES]
        with mesh.piece(within=GRID_RANGE):
            mesh.face([skirt[2] for skirt in skirts], self.theme.trim.dimmed(0.25))
            for skirt, normal in zip(skirts, SIDES, strict=True):
                mesh.stroke(skirt[2], skirt[3], self.trim, (normal,))
        with mesh.piece(within=INLAY_RANGE):
            lit = self.theme.trim.dimmed(0.52)
            for skirt, (east, _, south) in zip(skirts, SIDES, strict=True):
                mesh.face(skirt, NIGHT, NIGHT, lit, lit)
                mesh.stroke(skirt[2], skirt[3], self.trim, ((-east, 0, -south),))

    def _shading(self, brightness: float) -> tuple[Colour, ...]:
        """For a panel's corners: lit from the floor."""
        low, high = (
            self.theme.trim.dimmed(brightness),
            NIGHT.toward(self.theme.trim, brightness / 8),
        )
        return low, low, high, high

    def add_bare_wall(
        self, mesh: MeshBuilder, wall: Facade, half_width: float, ends_wall: bool
    ) -> None:
        corners = wall.panel(half_width, 0, WALL_HEIGHT)
        with mesh.piece():
            mesh.face(corners, *self._shading(0.34 * SHADES[SIDES.index(wall.normal)]))
            mesh.stroke(corners[0], corners[1], self.wall_edge, (wall.normal,))
            mesh.stroke(corners[2], corners[3], self.wall_edge, (wall.normal,))
            if ends_wall:
                mesh.stroke(corners[0], corners[3], self.wall_edge)

    def wall_panel_mesh(self, normal: Vec3, ends_wall: bool, is_ornate: bool) -> Mesh:
        """In a maze only a corner has a bright upright, so that an opening shows from far away."""
        mesh, wall, front = MeshBuilder(), Facade(0, 0, normal, 0), (normal,)
        self.add_bare_wall(mesh, wall, 0.5, ends_wall)
        with mesh.piece(within=TRIM_RANGE):
            mesh.stroke(wall.at(-0.5, 0), wall.at(-0.5, WALL_HEIGHT), self.trim, front)
            if is_ornate:
                mesh.outline(diamond(wall, 0.1), self.wall_edge)
                for side in (-1, 1):
                    mesh.stroke(wall.at(side * 0.24, 0.5), wall.at(side * 0.5, 0.5), self.trim)
        with mesh.piece(within=INLAY_RANGE):
            mesh.outline(diamond(wall, 0.24 if is_ornate else 0.13), self.trim, normal)
            for height in (0.12, 0.88):
                mesh.stroke(wall.at(-0.5, height), wall.at(0.5, height), self.inlay, front)
            if ends_wall and not is_ornate:
                mesh.stroke(
                    wall.at(-0.5, 0.04), wall.at(-0.5, 0.6), self.reflection, front, tapers=True
                )
        return mesh.build()


def diamond(wall: Facade, half_width: float) -> list[Vec3]:
    corners = ((-1, 0), (0, -1.3), (1, 0), (0, 1.3))
    return [wall.at(across * half_width, 0.5 + up * half_width) for across, up in corners]
