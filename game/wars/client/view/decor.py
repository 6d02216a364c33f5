"""The parts that an arena is made of: pillars on plinths, walls and floor tiles."""

import math
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from engine import Colour, MeshBuilder, Pen
from engine.scene.mesh import ANY_SIDE, Mesh, normal_of
from engine.scene.scene import Fog
from engine.scene.vector import Vec3
from game.common.widgets import NIGHT
from game.wars.client.drawing import Path, closed, segments
from game.wars.client.themes import THEMES, Theme
from game.wars.client.view.architecture import ARCHITECTURES, Bay, Span
from game.wars.client.view.hulls import level_ring
from game.wars.client.view.ship import lofted
from game.wars.rules.optics import PILLAR_WIDTH
from game.wars.rules.terms import HALL

PLINTH_HEIGHT = 0.03
PROUD = 0.006  # how far a window stands out from its wall
PLAIN = Bay()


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

    def brought_forward(self, distance: float) -> "Facade":
        return Facade(self._x, self._z, self.normal, distance)

    def draw(self, mesh: MeshBuilder, lines: Iterable[Path], pen: Pen, side: Vec3) -> None:
        for start, end in segments(lines):
            mesh.stroke(self.at(*start), self.at(*end), pen, (side,))

    def panel(self, half_width: float, low: float, high: float) -> list[Vec3]:
        """Bottom left, bottom right, top right, top left."""
        corners = ((-half_width, low), (half_width, low), (half_width, high), (-half_width, high))
        return [self.at(*corner) for corner in corners]


class Decor:
    """Builds an arena's parts in its theme's colours."""

    def __init__(self, theme: Theme = THEMES[HALL]) -> None:
        self.theme, self.built = theme, ARCHITECTURES[theme.name]
        self.fog = Fog(distance=8.5, colour=theme.haze, stroke_tint=theme.far_tint)
        self.edge = Pen(theme.edge, 0.0044, glow=0.026, glow_strength=0.8, heat=0.5, lift=0.08)
        self.wall_edge = replace(self.edge, colour=theme.wall_edge)
        self.relief = replace(self.wall_edge, radius=0.003, glow=0, heat=0.1, lift=0.04)
        self.reflection = Pen(
            theme.edge, 0, glow=0.024, glow_strength=0.5, lift=0.01, mirrored=True
        )
        self.trim = Pen(theme.trim, radius=0.0028, glow=0, heat=0, lift=0.04)
        self.grid = replace(self.trim, colour=theme.trim.dimmed(0.85))
        self.inlay = replace(self.trim, colour=theme.trim.faded(0.55), radius=0.0014, lift=0.02)
        self.lamp = Pen(theme.light, radius=0.022, glow=0.11, glow_strength=0.9, heat=0.8, lift=0.1)

    def tile_mesh(self) -> Mesh:
        mesh = MeshBuilder()
        with mesh.piece(within=GRID_RANGE):
            mesh.outline([Facade(0, 0, normal, 0.5).at(0.5, 0) for normal in SIDES], self.grid)
            for (a, b), (c, d) in segments(self.built.floor):
                mesh.stroke((a, 0, -b), (c, 0, -d), self.inlay)
        return mesh.build()

    def paving_mesh(self) -> Mesh:
        mesh = MeshBuilder()
        with mesh.piece(within=GRID_RANGE):
            for slab in self.built.paving:
                mesh.face([(x, 0, -north) for x, north in slab], self.theme.trim.dimmed(0.11))
        return mesh.build()

    def add_bare_pillar(self, mesh: MeshBuilder, x: float, z: float, foot: float) -> None:
        half = PILLAR_WIDTH / 2
        faces = [Facade(x, z, normal, half) for normal in SIDES]
        with mesh.piece():
            for face, round_corner, shade in zip(faces, ROUND_CORNERS, SHADES, strict=True):
                corners = face.panel(half, foot, self.built.height)
                mesh.face(corners, *self.shading(0.4 * shade))
                mesh.stroke(corners[1], corners[2], self.edge, round_corner)
                mesh.stroke(corners[2], corners[3], self.edge, (face.normal,))
        with mesh.piece(within=TRIM_RANGE if foot else math.inf):
            for face in faces:
                mesh.stroke(face.at(-half, foot), face.at(half, foot), self.edge, (face.normal,))

    def pillar_mesh(self) -> Mesh:
        mesh, half, band = MeshBuilder(), PILLAR_WIDTH / 2, self.built.height - 0.12
        self.add_bare_pillar(mesh, 0, 0, PLINTH_HEIGHT)
        faces = [Facade(0, 0, normal, half) for normal in SIDES]
        with mesh.piece(within=INLAY_RANGE):
            for face, round_corner in zip(faces, ROUND_CORNERS, strict=True):
                mesh.stroke(face.at(-half, band), face.at(half, band), self.inlay, (face.normal,))
                foot, middle = face.at(half, 0.1), face.at(half, 0.7)
                mesh.stroke(foot, middle, self.reflection, round_corner, tapers=True)
        self._add_plinth(mesh)
        if self.built.capital:
            self._add_capital(mesh)
        return mesh.build()

    def _add_capital(self, mesh: MeshBuilder) -> None:
        faces = lofted([level_ring(height, radius) for radius, height in self.built.capital])
        with mesh.piece():
            for corners in faces:
                mesh.face(corners, self.theme.trim.dimmed(0.22 - 0.14 * normal_of(corners)[1]))
            mesh.edges(faces, self.relief)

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

    def shading(self, brightness: float) -> tuple[Colour, ...]:
        """For a panel's corners: lit from the floor."""
        low, high = (
            self.theme.trim.dimmed(brightness),
            NIGHT.toward(self.theme.trim, brightness / 8),
        )
        return low, low, high, high

    def wall_shading(self, normal: Vec3) -> tuple[Colour, ...]:
        return self.shading(0.34 * SHADES[SIDES.index(normal)])

    def add_bare_wall(
        self, mesh: MeshBuilder, wall: Facade, half_width: float, ends_wall: bool, bay: Bay = PLAIN
    ) -> None:
        corners, shades = (
            wall.panel(half_width, 0, self.built.height),
            self.wall_shading(wall.normal),
        )
        with mesh.piece():
            if bay.lamp and bay.lamp[1] < self.built.height:
                lit = shades[0].toward(self.theme.light, 0.3)
                for last in range(4):
                    fan = corners[last - 1], corners[last], wall.at(*bay.lamp)
                    mesh.face(fan, shades[last - 1], shades[last], lit)
            else:
                mesh.face(corners, *shades)
            mesh.stroke(corners[0], corners[1], self.wall_edge, (wall.normal,))
            mesh.stroke(corners[2], corners[3], self.wall_edge, (wall.normal,))
            if ends_wall:
                mesh.stroke(corners[0], corners[3], self.wall_edge)
            self._add_fittings(mesh, wall, bay)

    def _add_fittings(self, mesh: MeshBuilder, wall: Facade, bay: Bay) -> None:
        proud, theme = wall.brought_forward(PROUD), self.theme
        for window in bay.windows:
            low, high = min(y for _, y in window), max(y for _, y in window)
            lit = (
                theme.horizon.toward(theme.trim, 0.25)
                .dimmed(0.8)
                .toward(theme.afterglow.dimmed(0.5), (y - low) / (high - low))
                for _, y in window
            )
            mesh.face([proud.at(*corner) for corner in window], *lit)
        for shape in bay.crown:
            corners = [wall.at(*corner) for corner in shape]
            mesh.face(corners, self.wall_shading(wall.normal)[-1])
            mesh.outline(corners, self.relief)
        if bay.lamp:
            mesh.dot(wall.brought_forward(0.03).at(*bay.lamp), self.lamp, wall.normal)

    def wall_panel_mesh(self, normal: Vec3, ends_wall: bool, bay: Bay) -> Mesh:
        """Only a corner has a bright upright, so that an opening shows from far away."""
        mesh, wall, front = MeshBuilder(), Facade(0, 0, normal, 0), (normal,)
        self.add_bare_wall(mesh, wall, 0.5, ends_wall, bay)
        with mesh.piece(within=GRID_RANGE):
            if not ends_wall:
                mesh.stroke(wall.at(-0.5, 0), wall.at(-0.5, self.built.height), self.inlay, front)
            wall.draw(mesh, (*bay.relief, *map(closed, bay.windows)), self.relief, normal)
        with mesh.piece(within=INLAY_RANGE):
            wall.draw(mesh, bay.inlay, self.trim, normal)
            if ends_wall:
                mesh.stroke(
                    wall.at(-0.5, 0.04), wall.at(-0.5, 0.6), self.reflection, front, tapers=True
                )
        return mesh.build()

    def span_mesh(self, span: Span, normal: Vec3, width: int) -> Mesh:
        mesh, plane = MeshBuilder(), Facade(0, 0, normal, 0)
        lines = (tuple((x * width / 2, y) for x, y in path) for path in span.lines)
        plane.draw(mesh, lines, replace(self.edge, glow=0.018, lift=0.02), ANY_SIDE)
        if span.lamp:
            mesh.stroke(plane.at(0, span.lamp), plane.at(0, self.built.height), self.trim)
            mesh.dot(plane.at(0, span.lamp), self.lamp)
        return mesh.build()
