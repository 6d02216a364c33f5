"""A mesh, how it is drawn, and every place where it stands."""

from dataclasses import dataclass

import numpy as np

from engine.scene.mesh import Mesh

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


class Model:
    """All of a model's instances take one draw call for faces and one for strokes."""

    def __init__(self, mesh: Mesh, material: Material | None = None) -> None:
        self.mesh = mesh
        self.material = material or Material()
        self.instances = np.zeros(0, INSTANCE)
        self.shown = np.zeros(0, bool)
        self.version = 0  # changes with the instances
        self._used = 0

    def add_instance(self) -> int:
        if self._used == len(self.instances):
            spare = max(self._used, 1)
            self.instances = np.concatenate([self.instances, np.zeros(spare, INSTANCE)])
            self.shown = np.concatenate([self.shown, np.zeros(spare, bool)])
        self._used += 1
        return self._used - 1
