"""The hulls of tactics. Each has an outline of its own, from the front or from behind."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cache

from engine import MeshBuilder
from engine.scene.mesh import Mesh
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


_BUILDERS: dict[str, Callable[[MeshBuilder], None]] = {
    "rammer": _rammer,
    "lancer": _lancer,
    "warden": _warden,
    "gunner": _gunner,
    "bomber": _bomber,
}


def _oblong(x: float, y: float, z: float, across: float, up: float) -> Face:
    return [(x + a * across, y + b * up, z) for a, b in ((-1, -1), (-1, 1), (1, 1), (1, -1))]


def level_ring(y: float, radius: float) -> Face:
    angles = ((corner + 0.5) * math.tau / 8 for corner in range(8))
    return [(radius * math.sin(angle), y, radius * math.cos(angle)) for angle in angles]
