"""The sky, flags, doors, craft, and the streams above the goal."""

import math
from functools import cache, lru_cache
from itertools import pairwise

import numpy as np

from engine import MeshBuilder, Particles, Pen
from engine.scene.model import Material, Model
from engine.scene.surface import Surface, lathe, quads
from engine.scene.vector import Vec3
from game.hover import colours
from game.hover.state import Point
from game.hover.view import layers, materials
from game.hover.view.looks import Look
from game.hover.view.materials import SKY_FOOT, SKY_TOP, THEMES, WALL_HEIGHT, Part
from game.hover.view.scenery import sunlit_box

STREAMS, BALLS_A_STREAM = 5, 36
STREAM_SECONDS = 6.0
NOSE_DISTANCE = 0.04


@lru_cache(maxsize=1)
def sky(look: Look) -> Model:
    """A drum round the eye, with a floor and a lid that take the colours of its rims."""
    made = lathe(((0, SKY_TOP), (1, SKY_TOP), (1, SKY_FOOT), (0, SKY_FOOT)), 32)
    made["point"][..., 0] *= 2
    made["point"][..., 1] = np.interp(made["position"][..., 1], (SKY_FOOT, SKY_TOP), (0.99, 0.01))
    return Model(
        Surface(made, materials.sky(look)), Material(fog=0, sky=True, layers=layers.SCENERY)
    )


@cache
def flag() -> Model:
    """A node's variant picks the picture."""
    made = quads((-0.195, 0, 0), (0.39, 0, 0), (0, 0.65, 0))
    how = Material(see_through=True, billboard=True, layers=layers.SCENERY)
    return Model(Surface(made, materials.FLAG), how)


@cache
def goal_symbol() -> Model:
    made = quads((-0.5, 0.7, 0.5), (1, 0, 0), (0, 0, -1))
    return Model(Surface(made, materials.STAR), Material(see_through=True, layers=layers.SYMBOLS))


@lru_cache(maxsize=2)
def door(half_size: Point, look: Look) -> Model:
    x, z = half_size
    made = sunlit_box((-x, -0.01, -z), (x, WALL_HEIGHT + 0.02, z), Part.DOOR, colours.CHERRY)
    return Model(Surface(made, materials.parts(look)), layers.SOLID)


@lru_cache(maxsize=2)
def craft(radius: float, material: Material, look: Look) -> Model:
    """A skirt, a hull, a canopy and two fins, shaded from above."""
    parts = []
    for profile, colour in (
        (
            ((0.8, 0.15), (1, 0.25), (1, 0.42), (0.85, 0.52)),
            colours.NAVY.toward(colours.ZENITH, 0.6),
        ),
        (((0.85, 0.52), (0.75, 0.68), (0.45, 0.78)), colours.CONSOLE),
        (((0.45, 0.78), (0.38, 1.02), (0.22, 1.17), (0, 1.22)), colours.AQUA),
    ):
        parts.append(lathe(profile, 20))
        parts[-1]["shade"] = (0.82 + 0.18 * parts[-1]["normal"][..., 1:2]) * colour.rgb
    for x in (-0.5, 0.5):
        parts.append(
            sunlit_box((x - 0.04, 0.6, 0.35), (x + 0.04, 1.3, 0.95), Part.PLAIN, colours.CREAM)
        )
        parts[-1]["shade"] *= colours.CREAM.rgb
    parts.append(
        quads((-0.14, 0.8, -0.42), (0.28, 0, 0), (0, -0.12, -0.55))
    )  # a stripe on its nose
    made = np.concatenate(parts)
    made["position"] *= radius
    made["point"][..., 2] = Part.PLAIN
    return Model(Surface(made, materials.parts(look)), material)


@cache
def nose() -> Model:
    """As the pilot sees it: flat, in a view that reaches one unit up and down."""
    mesh, ink = (
        MeshBuilder(),
        Pen(colours.NAVY, radius=0.009, glow=0, heat=0, lift=0.001),
    )
    rim = [(0, -0.53), (0.1, -0.54), (0.3, -0.62), (0.62, -0.8), (1, -1.15)]
    for side in (-1, 1):
        for facet, (inner, outer) in enumerate(pairwise(rim)):
            top = [(side * x, y, 0.0) for x, y in (inner, outer)]
            colour = colours.CONSOLE.dimmed(1.1 - 0.1 * facet) if facet else colours.CREAM
            corners = [*top, (side * 0.55 * outer[0], -1.3, 0), (side * 0.55 * inner[0], -1.3, 0)]
            mesh.face(corners[::-side], colour)
            mesh.stroke(top[0], top[1], ink)
    return Model(mesh.build(), Material(layers=layers.OUTLINES))


def streams(goal: Vec3) -> Particles:
    """They start one after another, and rise in a widening twist."""
    balls = Particles(STREAMS * BALLS_A_STREAM, "ball", loop=STREAM_SECONDS, layers=layers.SCENERY)
    along, luck = np.arange(BALLS_A_STREAM) / BALLS_A_STREAM, np.random.default_rng(1)
    for index, colour in enumerate((*THEMES, colours.SUN)):
        turns = (index / STREAMS + 2 * along) * math.tau
        outward = np.stack([np.sin(turns), 0 * turns, np.cos(turns)], axis=1)
        balls.emit(
            BALLS_A_STREAM,
            born=0.3 * index + (along - 1) * STREAM_SECONDS,
            life=luck.uniform(0.8, 1, BALLS_A_STREAM) * STREAM_SECONDS,
            origin=0.15 * outward + (0, 0.55, 0) + goal,
            velocity=0.12 * outward + (0, 1.15, 0),
            colour=colour,
            size=0.13,
        )
    return balls
