"""A ship. Its nose points along -z, its hull takes the instance's colour and its eye the accent."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise

from engine import Colour, MeshBuilder, Pen
from engine.colour import WHITE
from engine.scene.mesh import Mesh, Paint, normal_of
from engine.scene.vector import Vec3
from game.wars.client.hud.icons import MARK_LINES

HOVER_HEIGHT = 0.47
STEADY_FROM = 6.0  # squares: eye and engines must tell the facing from far away
FRONT: Vec3 = (0, 0, -1)
REAR: Vec3 = (0, 0, 1)

HULL = Pen(radius=0.003, glow=0.022, glow_strength=0.3, heat=0.15, lift=0.012)
MARK = Pen(radius=0.0065, glow=0, glow_strength=0, lift=0.02, paint=Paint.NONE)
ENGINE = Colour.hex(0x2E9BFF)

Face = list[Vec3]


@cache
def ship_mesh() -> Mesh:
    mesh = MeshBuilder()
    sections = [(-0.25, 0.115), (-0.1, 0.165), (0.27, 0.095)]
    add_part(mesh, lofted([hexagon(0, 0, z, radius) for z, radius in sections]))
    add_part(mesh, lofted([blade(0, 0.12, -0.08, 0.22), blade(0, 0.27, 0.2, 0.3)]))
    for side in (-1, 1):
        root = [(0.13, 0.075, -0.08), (0.13, -0.075, -0.08), (0.1, 0, 0.24)]
        tip = [(0.35, -0.03, 0.02), (0.35, -0.075, 0.02), (0.35, -0.05, 0.24)]
        add_part(mesh, lofted([[(side * x, y, z) for x, y, z in rib] for rib in (root, tip)]))
        fin = ((0.38, -0.17, 0.1, 0.24), (0.36, -0.05, -0.1, 0.26), (0.4, 0.16, 0.16, 0.3))
        add_part(mesh, lofted([blade(side * x, *rest) for x, *rest in fin]))
        add_part(
            mesh, lofted([hexagon(side * 0.18, 0, z, r) for z, r in ((0.05, 0.04), (0.29, 0.062))])
        )
        add_engine_glow(mesh, (side * 0.18, 0, 0.3))
        add_marks(mesh, (side * 0.395, 0.0, 0.14), (side, 0, 0), 0.055)
        add_marks(mesh, (side * 0.215, -0.02, -0.06), FRONT, 0.034)
        add_marks(mesh, (side * 0.3, -0.045, 0.25), REAR, 0.028)
    add_eye(mesh)
    return mesh.build()


def hexagon(x: float, y: float, z: float, radius: float) -> Face:
    angles = (corner * math.tau / 6 for corner in range(6))
    return [(x + radius * math.sin(angle), y + radius * math.cos(angle), z) for angle in angles]


def blade(x: float, y: float, front: float, back: float) -> Face:
    """A level slice through a fin: sharp in front, and thickest at the back."""
    return [(x, y, front), (x + 0.012, y, back), (x - 0.012, y, back)]


def lofted(sections: Sequence[Face]) -> list[Face]:
    """The closed skin over a row of cross-sections, with every face turned outward."""
    faces = [list(reversed(sections[0])), list(sections[-1])]
    for near, far in pairwise(sections):
        faces += [[near[at - 1], near[at], far[at], far[at - 1]] for at in range(len(near))]
    onward = [far - near for near, far in zip(sections[-2][0], sections[-1][0], strict=True)]
    inside_out = sum(a * b for a, b in zip(normal_of(sections[-1]), onward, strict=True)) < 0
    return [face[::-1] for face in faces] if inside_out else faces


def add_part(mesh: MeshBuilder, faces: list[Face]) -> None:
    """Shades each face as if lit from above and ahead."""
    for corners in faces:
        right, up, back = normal_of(corners)
        shade = 0.34 + 0.22 * up - 0.08 * back + 0.04 * right
        mesh.face(corners, *(WHITE.dimmed(shade + 0.9 * y - 0.3 * z) for _, y, z in corners))
    mesh.edges(faces, HULL)


def add_engine_glow(mesh: MeshBuilder, nozzle: Vec3) -> None:
    flame = Pen(
        ENGINE, radius=0.046, glow=0.12, glow_strength=1.3, heat=0.3, lift=0.04, paint=Paint.NONE
    )
    mesh.dot(nozzle, replace(flame, steady_from=STEADY_FROM), REAR)
    x, y, z = nozzle
    trail = Pen(ENGINE, radius=0, glow=0.06, glow_strength=1.1, lift=0, paint=Paint.NONE)
    beside_or_behind = ((1, 0, 1.5), (-1, 0, 1.5))
    mesh.stroke((x, y, z + 0.03), (x, y, z + 0.14), trail, beside_or_behind, tapers=True)


def add_marks(mesh: MeshBuilder, centre: Vec3, normal: Vec3, size: float) -> None:
    """Every mark, on one upright patch of hull. An instance's variant picks its own."""
    x, y, z = centre
    for seat, lines in enumerate(MARK_LINES):
        pen = replace(MARK, radius=size * 0.15, variant=seat + 1)
        for line in lines:
            start, end = (
                (x + normal[2] * across * size, y - down * size, z - normal[0] * across * size)
                for across, down in line
            )
            mesh.stroke(start, end, pen, (normal,))


def add_eye(mesh: MeshBuilder, x: float = 0, y: float = 0) -> None:
    """A ball on the nose, which shows from the side too, but from nowhere behind."""
    centre, ahead_or_beside = (x, y, -0.27), ((0.5, 0, -1), (-0.5, 0, -1))
    plain = replace(MARK, heat=0, lift=0.06, steady_from=STEADY_FROM)
    socket = replace(plain, colour=Colour.hex(0x05060F), radius=0.104)
    iris = replace(plain, radius=0.088, glow=0.13, glow_strength=0.8, paint=Paint.ACCENT)
    mesh.stroke(centre, centre, socket, ahead_or_beside)
    mesh.stroke(centre, centre, iris, ahead_or_beside)
    inner = replace(plain, colour=WHITE.dimmed(0.55), radius=0.052, paint=Paint.ACCENT)
    for at, pen in ((-0.305, inner), (-0.325, replace(socket, radius=0.03))):
        mesh.stroke((x, y, at), (x, y, at), replace(pen, lift=0.08), ahead_or_beside)
    for side in (-1, 1):  # lids, which from the side open toward the front
        for lid in (-1, 1):
            corner, lash = (x + side * 0.02, y, -0.18), (x + side * 0.02, y + lid * 0.098, -0.29)
            mesh.stroke(corner, lash, replace(socket, radius=0.02, lift=0.09), ((side, 0, 0.3),))
    mesh.dot((x + 0.028, y + 0.03, -0.31), replace(plain, radius=0.011, lift=0.1), FRONT)
