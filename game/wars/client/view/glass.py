"""The wall right ahead turns to glass, and what is beyond it shows through as wire."""

import math
from dataclasses import replace
from functools import lru_cache
from itertools import product, takewhile

from engine import Colour, MeshBuilder, Scene
from engine.colour import WHITE
from engine.scene.mesh import Paint
from engine.scene.model import NOT_MIRRORED, Material, Model
from game.common.widgets import NIGHT
from game.wars.client.themes import Theme, theme_of
from game.wars.client.view.decor import SIDES, Decor, Facade
from game.wars.client.view.motion import QUARTER_TURN, Pose
from game.wars.rules.arena import Arena
from game.wars.rules.optics import OPEN, WALL
from game.wars.rules.snapshot import Place, beyond

HOLE = Material(fog=0, portal=True, layers=NOT_MIRRORED)
GLAZE = Material(glaze=True, layers=NOT_MIRRORED)
OUTSIDE = Material(layers=NOT_MIRRORED)
TINT = Colour.hex(0x24486C)
CLEAREST = 0.42  # the opacity of the glass
PANES_ASIDE = 3  # to each side, which fills the widest view
PANE = Facade(0, 0, SIDES[0], -0.5)  # ahead of someone who faces north


class Glass:
    def __init__(self, scene: Scene, arena: Arena) -> None:
        self._arena, theme = arena, theme_of(arena)
        hole, glaze, outside = _models(theme)
        self._outside = scene.add(outside, visible=False)
        self._holes, self._glazes = (
            [scene.add(model, visible=False) for _ in range(2 * PANES_ASIDE + 1)]
            for model in (hole, glaze)
        )
        self._pose: Pose | None = None
        self._ahead_of: tuple[Place, int] | None = None
        self._panes = 0

    def arrange(self, pose: Pose) -> None:
        """It clears as you come to rest before it, so it needs no clock."""
        if pose == self._pose:
            return
        self._pose = pose
        place, turns = (round(pose.x), round(pose.y)), round(pose.heading / QUARTER_TURN)
        if (place, turns % 4) != self._ahead_of:
            self._ahead_of = place, turns % 4
            self._set_before(*self._ahead_of)
        if self._panes:
            astray = max(math.dist(pose[:2], place), abs(pose.heading / QUARTER_TURN - turns))
            is_sliding = self._panes > 2 and pose.heading == turns * QUARTER_TURN
            colour = WHITE.faded(CLEAREST + (1 - CLEAREST) * 2 * astray * (not is_sliding))
            for glaze in self._glazes[: self._panes]:
                glaze.colour = colour

    def _set_before(self, place: Place, facing: int) -> None:
        squares = glazed(self._arena, place, facing)
        for index in range(max(len(squares), self._panes)):
            for node in self._holes[index], self._glazes[index]:
                node.visible = index < len(squares)
                if node.visible:
                    node.position = squares[index][0], 0, squares[index][1]
                    node.heading = facing * QUARTER_TURN
        self._outside.visible = self._panes = len(squares)
        if squares:
            east, south, (x, y) = self._arena.width - 2, self._arena.height - 2, place
            x, y = x - x % 3, y - y % 3  # its pattern repeats, so it seems to stand still
            self._outside.position = ((x, 0, 1), (east, 0, y), (x, 0, south), (1, 0, y))[facing]
            self._outside.heading = facing * QUARTER_TURN


def glazed(arena: Arena, place: Place, facing: int) -> list[Place]:
    """The squares in a line with this one that have the same flat wall right ahead."""

    def faces_the_wall(square: Place) -> bool:
        kinds = arena.kinds
        return bool(kinds[square[::-1]] == OPEN and kinds[beyond(square, facing)[::-1]] == WALL)

    if not faces_the_wall(place):
        return []
    sides = ([beyond(place, facing + turn, n + 1) for n in range(PANES_ASIDE)] for turn in (1, 3))
    return [place, *(square for side in sides for square in takewhile(faces_the_wall, side))]


@lru_cache(maxsize=2)
def _models(theme: Theme) -> tuple[Model, Model, Model]:
    decor, hole, glaze = Decor(theme), MeshBuilder(), MeshBuilder()
    corners = PANE.panel(0.5, 0, decor.built.height)
    hole.face(corners, NIGHT)
    low, _, high, _ = decor.shading(0.36)
    low, high = low.toward(TINT, 0.5), high.toward(TINT, 0.7)
    glaze.face(corners, low, low, high, high)
    glaze.stroke(corners[0], corners[1], replace(decor.edge, paint=Paint.NONE))
    glint = replace(decor.relief, colour=WHITE, radius=0.002)
    for start, length in (((-0.42, 0.66), 0.2), ((-0.38, 0.62), 0.13), ((0.3, 0.1), 0.12)):
        glaze.stroke(PANE.at(*start), PANE.at(start[0] + length, start[1] + length), glint)
    return Model(hole.build(), HOLE), Model(glaze.build(), GLAZE), _outside(decor)


def _outside(decor: Decor) -> Model:
    """A plain with rows of spires, beyond the arena's own wall and never taller than it."""
    mesh = MeshBuilder()
    for line in range(-12, 13):
        mesh.stroke((line + 0.5, 0, -0.5), (line + 0.5, 0, -14), decor.grid)
    for line in range(1, 10):
        mesh.stroke((-13, 0, -line - 0.5), (13, 0, -line - 0.5), decor.grid)
    for x, z in product(range(-9, 10, 3), (-3, -6, -9)):
        feet = [Facade(x + 1.5, z, normal, 0.25).at(0.25, 0) for normal in SIDES]
        mesh.outline(feet, decor.edge)
        for foot in feet:
            mesh.stroke(foot, (x + 1.5, 1, z), decor.edge)
        mesh.dot((x + 1.5, 1, z), decor.lamp)
    return Model(mesh.build(), OUTSIDE)
