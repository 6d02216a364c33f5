"""Crates, the gem and the pool of light under them. All take their instance's colour."""

import math
from dataclasses import replace
from functools import cache
from itertools import combinations, pairwise, product

from engine.colour import BLACK, WHITE
from engine.scene.mesh import Mesh, MeshBuilder, Paint, Pen, Vec3
from engine.scene.model import Material

CRATE_WIDTH = 0.26
CRATE_HEIGHT = 0.42  # a third of the way up a pillar
CRATE_SPIN = 0.9
GEM_RADIUS = 0.2
GEM_SPIN = 1.8

VIVID = Material(fog=0.04)  # what matters stays clear at the far end of the hall
POOL = Material(fog=0.5, light=True)


@cache
def crate_mesh() -> Mesh:
    mesh, half = MeshBuilder(), CRATE_WIDTH / 2
    pen = Pen(radius=0.007, glow=0.06, glow_strength=0.7, heat=0.25, lift=0, paint=Paint.COLOUR)
    corners = [(x, y, z) for x, y, z in product((-half, half), repeat=3)]
    for start, end in combinations(corners, 2):
        if math.isclose(math.dist(start, end), CRATE_WIDTH):
            mesh.stroke(start, end, pen)
    return mesh.build()


@cache
def gem_mesh() -> Mesh:
    mesh, apex = MeshBuilder(), (0.0, GEM_RADIUS, 0.0)
    base = [on_circle(corner / 3, GEM_RADIUS * 8**0.5 / 3, -GEM_RADIUS / 3) for corner in range(3)]
    faces = [[base[corner - 1], base[corner], apex] for corner in range(3)] + [base[::-1]]
    shades = [WHITE.dimmed(shade) for shade in (1.0, 0.72, 0.86, 0.6)]
    pen = Pen(radius=0.005, glow=0.05, glow_strength=0.5, heat=0.8, lift=0.03, paint=Paint.COLOUR)
    mesh.dot((0, 0.02, 0), replace(pen, radius=0, glow=0.45, glow_strength=1.1, lift=0))
    mesh.solid(faces, shades, pen)
    return mesh.build()


@cache
def pool_mesh() -> Mesh:
    mesh, segments, height = MeshBuilder(), 14, 0.002
    rings = ((0.0, WHITE.dimmed(0.42)), (0.2, WHITE.dimmed(0.16)), (0.48, BLACK))
    for segment, ((inner, bright), (outer, dim)) in product(range(segments), pairwise(rings)):
        first, second = segment / segments, (segment + 1) / segments
        corners = ((first, inner), (first, outer), (second, outer), (second, inner))
        points = [on_circle(turn, radius, height) for turn, radius in corners]
        mesh.face(points, [bright, dim, dim, bright], Paint.COLOUR)
    return mesh.build()


def on_circle(turns: float, radius: float, height: float) -> Vec3:
    """Anticlockwise as seen from above."""
    return radius * math.sin(turns * math.tau), height, radius * math.cos(turns * math.tau)
