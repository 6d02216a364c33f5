"""Glows that come and go: a flash, a shock wave, a beam, and a damaged ship's cracks and lamps.

They share one mesh, and so one draw call. An instance's variant picks which it shows.
"""

import random
from dataclasses import replace
from functools import cache
from itertools import accumulate, pairwise, product

from engine import Colour, MeshBuilder, Pen
from engine.scene.model import Model
from engine.scene.vector import Vector
from game.wars.client import colours
from game.wars.client.drawing import ring
from game.wars.client.view.props import VIVID
from game.wars.client.view.ship import MARK, STEADY_FROM
from game.wars.rules.terms import HIT_COST, MAX_SHIELD

LIVES = MAX_SHIELD // HIT_COST
CRACKS, LAMPS, FLASH = 0, LIVES, 2 * LIVES  # add the hits taken to either of the first two
WAVE, HOOP, BEAM, STREAKS, JET = range(FLASH + 1, FLASH + 6)

CRACK = replace(
    MARK,
    colour=Colour.hex(0xFF5A14),
    radius=0.005,
    glow=0.035,
    glow_strength=1.1,
    heat=0.6,
    lift=0.09,
)
SPENT = replace(
    MARK, colour=Colour.hex(0x4A4E62), radius=0.03, heat=0, lift=0.3, steady_from=STEADY_FROM
)
LIT = replace(SPENT, colour=colours.SHIELD, glow=0.03, glow_strength=0.6, heat=0.35)
CRACK_STARTS = (
    *((-0.2, 0.03, -0.07), (0.08, 0.11, -0.15), (0.27, 0, 0.1)),
    *((-0.06, 0.1, 0.2), (0.07, -0.11, -0.16), (-0.3, -0.03, 0.22)),
)


@cache
def glows() -> Model:
    mesh, dice = MeshBuilder(), random.Random(3)
    mesh.dot((0, 0, 0), Pen(radius=0, glow=0.7, glow_strength=3, lift=0.3, variant=FLASH))
    shock = Pen(radius=0.012, glow=0.07, glow_strength=1, heat=0.5)
    mesh.outline([(x, 0, z) for x, z in ring((0, 0), 1, 20)], replace(shock, variant=WAVE))
    mesh.outline(
        [(x, y, 0) for x, y in ring((0, 0), 1, 16)], replace(shock, radius=0.03, variant=HOOP)
    )
    mesh.stroke(
        (0, 0, 0), (0, 0, -1), replace(shock, radius=0.035, glow=0.16, heat=0.8, variant=BEAM)
    )
    for x, y in ring((0, 0), 0.3, 5, 90):
        streak = replace(shock, radius=0, glow=0.04, glow_strength=2, variant=STREAKS)
        mesh.stroke((x, 0.6 * y, -1), (x, 0.6 * y, 0), streak, tapers=True)
        mesh.stroke(
            (x, 0, y), (0.6 * x, 1, 0.6 * y), replace(streak, glow=0.14, variant=JET), tapers=True
        )
    for number, start in enumerate(CRACK_STARTS):  # each hit adds two
        steps = (Vector(*(dice.uniform(-0.06, 0.06) for _ in start)) for _ in range(3))
        crack = pairwise(accumulate(steps, initial=Vector(*start)))
        for (first, second), hits in product(crack, range(1 + number // 2, LIVES)):
            mesh.stroke(first, second, replace(CRACK, variant=CRACKS + hits))
    for hits, lamp in product(range(1, LIVES), range(LIVES)):
        pen = replace(LIT if lamp < LIVES - hits else SPENT, variant=LAMPS + hits)
        mesh.dot(((lamp - 1.5) * 0.11, 0.33, 0), pen)
    return Model(mesh.build(), VIVID)
