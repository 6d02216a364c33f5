"""The sign, the torch, markers and the lights of a hint."""

from dataclasses import replace
from functools import cache, lru_cache

import numpy as np

from engine import Colour, MeshBuilder, Pen
from engine.scene.model import Material, Model
from engine.scene.surface import Surface, box, lathe, quads
from game.labyrinth.view import materials

MARKER = Colour.hex(0x58C8FF)
HINT = Colour.hex(0x8CFF9E)
EMBER = Colour.hex(0xFFA53D)
SIGN_HEIGHT = 0.62


@lru_cache(maxsize=1)
def sign(ceiling: float) -> Model:
    """Makes a sign that hangs from two rods, and faces whoever looks at it."""
    half, thick = 0.24, 0.015
    frame = {"part_size": (1, 0.05)}
    board = box((-half, SIGN_HEIGHT - half, -thick), (half, SIGN_HEIGHT + half, thick))
    board["glow"] = 0.85
    rods = [
        box((x - 0.006, SIGN_HEIGHT + half, -0.006), (x + 0.006, ceiling, 0.006), **frame)
        for x in (-0.16, 0.16)
    ]
    return Model(Surface(np.concatenate([board, *rods]), materials.SIGN), Material(billboard=True))


@cache
def haft() -> Model:
    """Makes a torch's handle, one unit long, that hangs down from its flame."""
    made = lathe(((0.035, -1), (0.05, -0.2), (0.095, 0)), 10)
    made["shade"], made["glow"] = 0.3, 0.5 + 0.5 * made["position"][..., 1]
    return Model(Surface(made, materials.HAFT))


@cache
def flame() -> Model:
    """A node's variant picks the picture."""
    made = quads((-0.2, -0.05, 0), (0.4, 0, 0), (0, 0.62, 0))
    return Model(Surface(made, materials.FLAME), Material(see_through=True))


@cache
def marker() -> Model:
    """An arrow chalked on the floor, and another of light above it that shows from far off."""
    builder, pen = MeshBuilder(), Pen(MARKER, 0.007, 0.04, 0.5, 0.5, lift=0.1)
    tip = (0, 0.012, -0.27)
    for end in ((0, 0.012, 0.27), (-0.17, 0.012, -0.05), (0.17, 0.012, -0.05)):
        builder.stroke(tip, end, pen)
    wisp = replace(pen, radius=0.005, glow=0.03, lift=0, steady_from=5)
    for end in ((0, 0.26, 0.1), (0, 0.31, -0.04), (0, 0.21, -0.04)):
        builder.stroke((0, 0.26, -0.1), end, wisp)
    builder.dot((0, 0.26, 0), replace(wisp, radius=0, glow=0.17, glow_strength=0.6))
    return Model(builder.build())


@cache
def hint_light() -> Model:
    builder, pen = MeshBuilder(), Pen(HINT, 0.007, 0.05, 0.5, 0.3, lift=0.1)
    for side in (-1, 1):
        builder.stroke((0, 0.015, -0.45), (0.16 * side, 0.015, -0.22), pen)
    builder.dot((0, 0.1, -0.45), replace(pen, radius=0.004, glow=0.06, steady_from=5))
    return Model(builder.build())
