"""The hulls of tactics. Each has an outline of its own, from the front or from behind."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import product

from engine import MeshBuilder
from engine.colour import BLACK
from engine.scene.mesh import Mesh, Paint
from game.wars.client.view.ship import (
    HULL,
    REAR,
    Face,
    add_engine_glow,
    add_eye,
    add_marks,
    add_part,
    blade,
    hexagon,
    lofted,
    ship_mesh,
)

RIM = replace(HULL, radius=0.012, glow=0.04, glow_strength=0.7)


@cache
def hull_mesh(name: str) -> Mesh:
    if name not in _BUILDERS:
        return ship_mesh()
    mesh = MeshBuilder()
    _BUILDERS[name](mesh)
    add_eye(mesh)
    return mesh.build()


def _rammer(mesh: MeshBuilder) -> None:
    """A wedge with two horns."""
    add_part(mesh, lofted([_oblong(0, -0.03, -0.24, 0.3, 0.09), _oblong(0, 0, 0.28, 0.17, 0.15)]))
    for side in (-1, 1):
        horn = ((0.26, 0, -0.05, 0.075), (0.4, 0.13, -0.2, 0.055), (0.36, 0.33, -0.42, 0.006))
        add_part(mesh, lofted([hexagon(side * x, y, z, radius) for x, y, z, radius in horn[::-1]]))
        add_engine_glow(mesh, (side * 0.08, -0.05, 0.3))
        add_marks(mesh, (side * 0.22, -0.03, -0.25), (0, 0, -1), 0.04)
    add_marks(mesh, (0, 0.08, 0.29), REAR, 0.04)


def _lancer(mesh: MeshBuilder) -> None:
    """An upright blade, with a lance under its eye."""
    add_part(
        mesh, lofted([hexagon(0, 0, z, r) for z, r in ((-0.25, 0.09), (0, 0.1), (0.34, 0.05))])
    )
    add_part(mesh, lofted([hexagon(0, -0.14, z, r) for z, r in ((-0.62, 0.005), (0.1, 0.04))]))
    for way in (-1, 1):
        root = [(x * 4, y, z) for x, y, z in blade(0, way * 0.07, -0.2, 0.3)]
        add_part(mesh, lofted([root, blade(0, way * 0.42, 0.14, 0.24)]))
        mesh.stroke((0, way * 0.1, -0.18), (0, way * 0.42, 0.14), RIM)
        mesh.stroke((0, way * 0.1, 0.3), (0, way * 0.42, 0.24), RIM)
        add_marks(mesh, (way * 0.1, 0, 0.05), (way, 0, 0), 0.05)
    add_engine_glow(mesh, (0, 0, 0.35))


def _warden(mesh: MeshBuilder) -> None:
    """A small body behind a great shield."""
    add_part(
        mesh, lofted([hexagon(0, 0, z, r) for z, r in ((-0.25, 0.2), (-0.18, 0.38), (-0.14, 0.38))])
    )
    mesh.outline(hexagon(0, 0, -0.16, 0.39), RIM)
    add_part(mesh, lofted([hexagon(0, 0, z, radius) for z, radius in ((-0.14, 0.16), (0.26, 0.1))]))
    add_engine_glow(mesh, (0, 0, 0.28))
    add_marks(mesh, (0, 0.24, -0.24), (0, 0, -1), 0.05)
    add_marks(mesh, (0, 0.25, -0.13), REAR, 0.05)


def _gunner(mesh: MeshBuilder) -> None:
    """A box on two legs, with a barrel."""
    add_part(mesh, lofted([_oblong(0, 0, z, 0.17, 0.15) for z in (-0.22, 0.18)]))
    add_part(mesh, lofted([hexagon(0, 0.2, z, 0.045) for z in (-0.44, 0.1)]))
    for side in (-1, 1):
        add_part(mesh, lofted([_oblong(side * 0.2, -0.2, z, 0.035, 0.14) for z in (-0.14, 0.14)]))
        add_engine_glow(mesh, (side * 0.09, -0.07, 0.2))
        add_marks(mesh, (side * 0.175, 0.05, 0), (side, 0, 0), 0.06)
    add_marks(mesh, (0, 0.07, 0.19), REAR, 0.05)


def _bomber(mesh: MeshBuilder) -> None:
    """A round pot with a mortar on top."""
    pot = ((-0.3, 0.1), (-0.2, 0.26), (0, 0.27), (0.12, 0.12))
    add_part(mesh, lofted([level_ring(y, radius) for y, radius in pot]))
    add_part(mesh, lofted([level_ring(y, radius) for y, radius in ((0.1, 0.06), (0.36, 0.12))]))
    mesh.outline(level_ring(0.36, 0.12), RIM)
    add_engine_glow(mesh, (0, -0.1, 0.29))
    add_marks(mesh, (0, -0.14, -0.27), (0, 0, -1), 0.04)


def _target(mesh: MeshBuilder) -> None:
    """A bull's-eye on a post."""
    add_part(mesh, lofted([hexagon(0, 0, z, 0.3) for z in (-0.2, -0.14)]))
    add_part(mesh, lofted([_oblong(0, -0.36, z, 0.03, 0.1) for z in (-0.2, -0.14)]))
    for radius in 0.2, 0.31:
        mesh.outline(hexagon(0, 0, -0.21, radius), RIM)


def _cerberus(mesh: MeshBuilder) -> None:
    """A deep chest on four legs, with three horned heads."""
    chest = ((-0.1, 0.3, 0.2), (0.15, 0.34, 0.26), (0.45, 0.2, 0.14))
    add_part(mesh, lofted([_oblong(0, -0.02, *section) for section in chest]))
    for x, y in (-0.37, 0.26), (0, 0), (0.37, 0.26):
        skull = ((x, y, -0.25, 0.125), (x, y, -0.1, 0.17), (x / 2, y / 3, 0.15, 0.09))
        add_part(mesh, lofted([hexagon(*section) for section in skull]))
        add_part(
            mesh,
            lofted([_oblong(x, y - 0.16, z, r, 0.03) for z, r in ((-0.4, 0.05), (-0.1, 0.11))]),
        )
        for side in (-1, 1):
            add_part(
                mesh,
                lofted(
                    [
                        blade(x + side * 0.1, y + 0.1, -0.2, -0.04),
                        blade(x + side * 0.16, y + 0.34, -0.06, -0.04),
                    ]
                ),
            )
            mesh.stroke((x + side * 0.1, y + 0.1, -0.2), (x + side * 0.16, y + 0.34, -0.06), RIM)
        if x:
            add_eye(mesh, x, y)
    for x, z in product((-0.3, 0.3), (-0.1, 0.3)):
        add_part(mesh, lofted([_oblong(x, -0.3, z + step, 0.05, 0.15) for step in (-0.06, 0.06)]))
    for side in (-1, 1):
        add_engine_glow(mesh, (side * 0.1, 0, 0.47))


def _argus(mesh: MeshBuilder) -> None:
    """A tall crystal inside two rings of eyes."""
    crystal = ((-0.45, 0.02), (-0.08, 0.26), (0.12, 0.26), (0.72, 0.02))
    add_part(mesh, lofted([level_ring(y, radius) for y, radius in crystal]))
    iris = replace(RIM, radius=0.045, glow=0.1, heat=0.3, lift=0.05, paint=Paint.ACCENT)
    pupil = replace(iris, colour=BLACK, radius=0.018, glow=0, heat=0, lift=0.08, paint=Paint.NONE)
    for y, radius in (-0.2, 0.47), (0.3, 0.4):
        mesh.outline(level_ring(y, radius), RIM)
        for x, _, z in level_ring(y, radius):
            mesh.stroke((x / 3, 0.05, z / 3), (x, y, z), HULL)
            mesh.dot((x, y, z), iris)
            mesh.dot((x, y, z), pupil)


def _typhon(mesh: MeshBuilder) -> None:
    """A whirlwind, from which serpents rise with mortars for heads."""
    whirl = ((-0.46, 0.04), (-0.28, 0.14), (-0.1, 0.25), (0.14, 0.27), (0.24, 0.16))
    add_part(mesh, lofted([level_ring(y, radius) for y, radius in whirl]))
    for y, radius in (-0.38, 0.22), (-0.2, 0.36):
        mesh.outline(level_ring(y, radius), RIM)
    fire = replace(RIM, radius=0.035, glow=0.14, glow_strength=1.2, paint=Paint.ACCENT)
    for number, (east, _, south) in enumerate(level_ring(0, 1)):
        top = 0.5 + 0.2 * (number % 2)
        neck = (
            (0.16, 0.1, 0.05),
            (0.42, top / 2, 0.045),
            (0.34, top - 0.12, 0.035),
            (0.42, top, 0.085),
        )
        rings = (
            [(x + east * out, y, z + south * out) for x, _, z in level_ring(y, radius)[::2]]
            for out, y, radius in neck
        )
        add_part(mesh, lofted(list(rings)))
        mesh.dot((east * 0.42, top + 0.02, south * 0.42), fire)


_BUILDERS: dict[str, Callable[[MeshBuilder], None]] = {
    "rammer": _rammer,
    "lancer": _lancer,
    "warden": _warden,
    "gunner": _gunner,
    "bomber": _bomber,
    "turret": _gunner,
    "target": _target,
    "cerberus": _cerberus,
    "argus": _argus,
    "typhon": _typhon,
}


def _oblong(x: float, y: float, z: float, across: float, up: float) -> Face:
    return [(x + a * across, y + b * up, z) for a, b in ((-1, -1), (-1, 1), (1, 1), (1, -1))]


def level_ring(y: float, radius: float) -> Face:
    angles = ((corner + 0.5) * math.tau / 8 for corner in range(8))
    return [(radius * math.sin(angle), y, radius * math.cos(angle)) for angle in angles]
