"""A mesh, how it is drawn, and every place where it stands."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from engine.colour import WHITE
from engine.scene.cage import Cage
from engine.scene.mesh import Mesh, Vec3
from engine.scene.surface import Surface

EVERY_LAYER = -1  # layers are bits, and a camera sees whatever shares one with it
INSTANCE = np.dtype(
    [
        ("columns", "f4", (3, 4)),  # of the world matrix, whose vectors are rows
        ("colour", "f4", 4),
        ("accent", "f4", 4),
        ("spin", "f4"),
        ("variant", "f4"),
    ]
)


@dataclass(frozen=True)
class Material:
    fog: float = 1.0  # how much of the scene's fog it takes
    light: bool = False  # its faces add to what is behind them, and hide nothing
    backdrop: bool = False  # its faces are behind everything else, and cut no glow
    see_through: bool = False  # a surface whose texture's alpha cuts it out, seen from both sides
    billboard: bool = False  # a surface that turns to face whichever camera draws it
    sky: bool = False  # a surface that stays round the eye, behind everything else
    layers: int = EVERY_LAYER


class Model:
    """All of a model's instances take one draw call for faces and one for strokes."""

    def __init__(self, mesh: Mesh | Surface | Cage, material: Material | None = None) -> None:
        self.mesh = mesh
        self.material = material or Material()
        self.instances = np.zeros(0, INSTANCE)
        self.shown = np.zeros(0, bool)
        self.version = 0  # changes with the instances
        self._used = 0

    @classmethod
    def fixed(cls, surface: Surface, material: Material | None = None) -> "Model":
        """Shown once, just where its vertices are, with no node."""
        model = cls(surface, material)
        model.add_fixed((0, 0, 0))
        return model

    @cached_property
    def reach(self) -> Vec3:
        """How far it goes from its origin along each axis, however it is spun."""
        mesh = self.mesh
        if isinstance(mesh, Mesh):
            corners = np.maximum(abs(mesh.pieces["low"]), abs(mesh.pieces["high"]))
            (x, y, z), spread = corners.max(axis=0), mesh.pieces["spread"].max()
        elif isinstance(mesh, Cage):
            (x, y, z), spread = [mesh.width / 2] * 3, mesh.pen.radius + mesh.pen.glow
        else:
            (x, y, z), spread = abs(mesh.quads["position"]).max(axis=(0, 1)), 0
        return math.hypot(x, z) + spread, y + spread, math.hypot(x, z) + spread

    def add_fixed(
        self, positions: ArrayLike, colours: ArrayLike = WHITE, spin: ArrayLike = 0
    ) -> None:
        places = np.reshape(positions, (-1, 3))
        added = np.zeros(len(places), INSTANCE)
        added["columns"], added["colour"], added["accent"] = np.eye(3, 4), colours, WHITE
        added["columns"][..., 3], added["spin"] = places, spin
        self.instances = np.concatenate([self.instances[: self._used], added])
        self.shown = np.concatenate([self.shown[: self._used], np.ones(len(added), bool)])
        self._used, self.version = len(self.instances), self.version + 1

    def add_instance(self) -> int:
        if self._used == len(self.instances):
            spare = max(self._used, 1)
            self.instances = np.concatenate([self.instances, np.zeros(spare, INSTANCE)])
            self.shown = np.concatenate([self.shown, np.zeros(spare, bool)])
        self._used += 1
        return self._used - 1
