"""Crates, the gem and the pool of light under them. All take their instance's colour."""

import math
from dataclasses import replace
from functools import cache
from itertools import pairwise, product

from engine import Colour, MeshBuilder, Pen
from engine.colour import BLACK, WHITE
from engine.scene.mesh import Cage, Mesh
from engine.scene.model import Material
from engine.scene.vector import Vec3

CRATE = Cage(0.26, Pen(radius=0.0058, glow=0.03, glow_strength=0.8, heat=0.35))
CRATE_HEIGHT = 0.42  # a third of the way up a pillar
CRATE_SPIN = 0.9
GEM_RADIUS = 0.2
GEM_SPIN = 1.8

VIVID = Material(fog=0.04)  # what matters stays clear at the far end of the hall
POOL = Material(fog=0.5, light=True)


@cache
def gem_mesh() -> Mesh:
    mesh, apex = MeshBuilder(), (0.0, GEM_RADIUS, 0.0)
    base = [on_circle(corner / 3, GEM_RADIUS * 8**0.5 / 3, -GEM_RADIUS / 3) for corner in range(3)]
    faces = [[base[corner - 1], base[corner], apex] for corner in range(3)] + [base[::-1]]
    pen = Pen(radius=0.004, glow=0.025, glow_strength=0.3, heat=0.8, lift=0.03)
    mesh.dot((0, 0.02, 0), replace(pen, radius=0, glow=0.36, glow_strength=0.7, lift=0))
    for corners, shade in zip(faces, (1.0, 0.7, 0.85, 0.6), strict=True):
        deep = Colour(shade, shade * 0.72, shade * 0.25)
        mesh.face(corners, deep, WHITE.dimmed(shade), WHITE.dimmed(1.25))
    mesh.edges(faces, pen)
    return mesh.build()


@cache
def pool_mesh() -> Mesh:
    mesh, segments, height = MeshBuilder(), 14, 0.002
    rings = ((0.0, WHITE.dimmed(0.36)), (0.18, WHITE.dimmed(0.14)), (0.44, BLACK))
    for segment, ((inner, bright), (outer, dim)) in product(range(segments), pairwise(rings)):
        first, second = segment / segments, (segment + 1) / segments
        corners = ((first, inner), (first, outer), (second, outer), (second, inner))
        points = [on_circle(turn, radius, height) for turn, radius in corners]
        mesh.face(points, bright, dim, dim, bright)
    return mesh.build()


def on_circle(turns: float, radius: float, height: float) -> Vec3:
    """Anticlockwise as seen from above."""
    return radius * math.sin(turns * math.tau), height, radius * math.cos(turns * math.tau)
