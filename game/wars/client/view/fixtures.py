"""What stands and lies on the floor in tactics. Each takes its instance's colour."""

from dataclasses import replace
from functools import cache
from itertools import pairwise, product

from engine import MeshBuilder, Pen
from engine.colour import BLACK, WHITE
from engine.scene.mesh import Paint, normal_of
from engine.scene.model import NOT_MIRRORED, Model
from engine.scene.vector import Vec3
from game.wars.client import colours
from game.wars.client.drawing import segments
from game.wars.client.hud.icons import GEAR_LINES
from game.wars.client.patterns import PATTERNS
from game.wars.client.view.glows import LIT, SPENT
from game.wars.client.view.hulls import level_ring
from game.wars.client.view.props import POOL, VIVID, on_circle
from game.wars.client.view.ship import lofted

LINE = Pen(radius=0.008, glow=0.04, glow_strength=0.7, heat=0.25)
ON_THE_FLOOR = 0.006
LAMPS_IN_A_ROW = 5


def _square(half: float, y: float = ON_THE_FLOOR) -> list[Vec3]:
    return [(-half, y, half), (half, y, half), (half, y, -half), (-half, y, -half)]


@cache
def drum() -> Model:
    """Low enough to see over."""
    mesh = MeshBuilder()
    staves = ((0, 0.2), (0.12, 0.24), (0.24, 0.24), (0.36, 0.2))
    for corners in lofted([level_ring(y, radius) for y, radius in staves]):
        right, up, _ = normal_of(corners)
        is_band = min(y for _, y, _ in corners) == 0.12
        mesh.face(corners, WHITE.dimmed(0.2 + 0.34 * is_band + 0.07 * right - 0.06 * up))
    for y, radius in staves:
        mesh.outline(
            level_ring(y, radius + 0.004), replace(LINE, radius=0.004, glow=0.015, lift=0.01)
        )
    mesh.dot((0, 0.39, 0), Pen(radius=0.018, glow=0.1, glow_strength=1, heat=0.7))
    return Model(mesh.build(), VIVID)


@cache
def vent() -> Model:
    mesh = MeshBuilder()
    pen = replace(LINE, radius=0.005, glow=0, heat=0)
    mesh.outline(_square(0.34), pen)
    for bar in (-0.17, 0, 0.17):
        mesh.stroke((bar, ON_THE_FLOOR, -0.34), (bar, ON_THE_FLOOR, 0.34), pen)
    return Model(mesh.build(), VIVID)


@cache
def mine() -> Model:
    mesh = MeshBuilder()
    for spike in range(8):
        mesh.stroke((0, 0.04, 0), on_circle(spike / 8, 0.17, 0.05 + 0.08 * (spike % 2)), LINE)
    mesh.dot((0, 0.06, 0), Pen(radius=0.045, glow=0.12, glow_strength=1))
    return Model(mesh.build(), VIVID)


@cache
def danger_tile() -> Model:
    """A lit square behind a low fence, which shows from afar. Its variant picks its pattern."""
    mesh, half = MeshBuilder(), 0.44
    pen = replace(LINE, colour=WHITE.dimmed(0.9), radius=0.006, glow=0.02, heat=0)
    mesh.face(_square(half, 0.003), WHITE.dimmed(0.3))
    mesh.outline(_square(half), pen)
    feet, tops, lit = _square(half, 0), _square(half, 0.07), WHITE.dimmed(0.16)
    for last in range(4):
        mesh.face((feet[last - 1], feet[last], tops[last], tops[last - 1]), lit, lit, BLACK, BLACK)
    for variant, pattern in enumerate(PATTERNS.values(), 1):
        for line in segments(pattern):
            start, end = ((x * half, ON_THE_FLOOR, z * half) for x, z in line)
            mesh.stroke(start, end, replace(pen, heat=0.4, variant=variant))
    return Model(mesh.build(), replace(POOL, fog=0.2, layers=NOT_MIRRORED))


@cache
def gear_signs() -> Model:
    """Upright, to hang in a green crate. An instance's variant picks which."""
    mesh = MeshBuilder()
    for gear, lines in enumerate(GEAR_LINES, 1):
        pen = replace(LINE, radius=0.007, glow=0.015, heat=0.75, variant=gear)
        for (a, b), (c, d) in lines:
            mesh.stroke((a * 0.085, -b * 0.085, 0), (c * 0.085, -d * 0.085, 0), pen)
    return Model(mesh.build(), VIVID)


@cache
def parry_ring() -> Model:
    """Three hoops round a ship."""
    mesh = MeshBuilder()
    pen = replace(LINE, colour=colours.PARRY, paint=Paint.NONE, glow=0.05)
    for y, radius in ((-0.25, 0.36), (0, 0.47), (0.25, 0.36)):
        for start, end in pairwise(on_circle(step / 16, radius, y) for step in range(17)):
            mesh.stroke(start, end, pen)
    return Model(mesh.build(), VIVID)


@cache
def shield_lamps(most: int) -> Model:
    """A lit lamp for each hit that a ship can still take, which is its instance's variant."""
    mesh, in_a_row = MeshBuilder(), most if most <= LAMPS_IN_A_ROW else -(-most // 2)
    for shield, lamp in product(range(1, most + 1), range(most)):
        row, place = divmod(lamp, in_a_row)
        pen = replace(LIT if lamp < shield else SPENT, variant=shield)
        mesh.dot(((place - (in_a_row - 1) / 2) * 0.11, 0.5 + 0.1 * row, 0), pen)
    return Model(mesh.build(), VIVID)
