"""The scene graph's nodes. One that has not changed costs nothing in a frame."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.colour import WHITE, Colour
from engine.scene.matrices import matrix33
from engine.scene.mesh import Vec3
from engine.scene.model import Model

Matrix = NDArray[np.float32]


class Node:
    """A place in its parent's space, which may show a model. Assign to a property to change it."""

    position: Vec3 = (0, 0, 0)
    heading: float = 0.0  # radians clockwise, seen from above
    pitch: float = 0.0  # radians, nose up
    roll: float = 0.0  # radians, right side down
    scale: float = 1.0
    visible: bool = True
    colour: Colour = WHITE
    accent: Colour = WHITE
    spin: float = 0.0  # radians a second about its own y axis, turned by the GPU
    variant: int = 0  # picks among a mesh's strokes, or moves on through a texture's layers

    def __init__(
        self, changed: set["Node"], parent: "Node | None" = None, model: Model | None = None
    ) -> None:
        self._changed = changed
        self._parent = parent
        self._children: list[Node] = []
        self._model = model
        self._instance = model.add_instance() if model else 0
        self._world: Matrix = np.identity(4, "f4")
        self._shown = True
        self._depth: int = parent._depth + 1 if parent else 0
        if parent:
            parent._children.append(self)
        changed.add(self)

    def __setattr__(self, name: str, value: Any) -> None:
        if not name.startswith("_") and getattr(self, name) != value:
            self._changed.add(self)
        object.__setattr__(self, name, value)

    @property
    def world_position(self) -> Vec3:
        """As of its scene's last refresh."""
        x, y, z = self._world[3, :3].tolist()
        return x, y, z

    def _refresh(self) -> None:
        world = placement(self.position, self.heading, self.pitch, self.roll, self.scale)
        self._shown = self.visible
        if self._parent:
            world = world @ self._parent._world
            self._shown &= self._parent._shown
        self._world = world
        if self._model:
            instance = (world.T[:3], self.colour, self.accent, self.spin, self.variant)
            self._model.instances[self._instance] = instance
            self._model.shown[self._instance] = self._shown
            self._model.version += 1
        self._changed.discard(self)
        for child in self._children:
            child._refresh()


def refresh_nodes(changed: set[Node]) -> None:
    """Brings these nodes and all below them up to date, each once, and empties the set."""
    for node in sorted(changed, key=lambda node: node._depth):
        if node in changed:
            node._refresh()
    changed.clear()  # an emptied set keeps its size, and would be slow to look through


def placement(
    position: Vec3, heading: float, pitch: float = 0, roll: float = 0, scale: float = 1
) -> Matrix:
    """The matrix that scales, rolls, pitches, turns and then moves a row vector."""
    matrix = np.zeros((4, 4), "f4")
    matrix[:3, :3] = rotation(heading, pitch, roll) * scale
    matrix[3] = (*position, 1)
    return matrix


@lru_cache(maxsize=64)  # most things face one of a few ways
def rotation(heading: float, pitch: float, roll: float) -> Matrix:
    turned: Matrix = matrix33.create_from_y_rotation(heading, dtype="f4")
    if pitch:
        turned = matrix33.create_from_x_rotation(-pitch, dtype="f4") @ turned
    if roll:
        turned = matrix33.create_from_z_rotation(roll, dtype="f4") @ turned
    return turned
