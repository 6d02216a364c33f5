"""A model is a shape and how to draw it. A batch is every copy of one model in one scene."""

import struct
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from engine.colour import colours_of
from engine.scene.mesh import Cage, Mesh
from engine.scene.surface import Surface
from engine.scene.vector import all_finite

EVERY_LAYER = -1  # layers are bits, and a camera sees whatever shares one with it
NOT_MIRRORED = 1 << 30  # a layer that no floor reflects
# One copy, as the shaders take it: its right, up and back, its position, its colour and accent,
# its spin and its variant.
INSTANCE = struct.Struct("9f 3f 4f 4f f f")
AT_THE_ORIGIN = INSTANCE.pack(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, *[1] * 8, 0, 0)

Shape = Mesh | Surface | Cage


@dataclass(frozen=True)
class Material:
    fog: float = 1.0  # how much of the scene's fog it takes
    light: bool = False  # its faces add to what is behind them, and hide nothing
    backdrop: bool = False  # its faces are behind everything else, and never hide a stroke
    see_through: bool = False  # a surface whose texture's alpha cuts it out, seen from both sides
    billboard: bool = False  # a surface that turns to face whichever camera draws it
    sky: bool = False  # a surface that stays round the eye, behind everything else
    portal: bool = False  # a mesh whose faces cut a hole through all of the scenery's
    glaze: bool = False  # a mesh that is drawn over strokes, as opaque as its instance's colour
    layers: int = EVERY_LAYER


@dataclass(frozen=True)
class Model:
    """A shape with its material. It never changes, so any number of scenes can share it."""

    shape: Shape
    material: Material = field(default_factory=Material)


@dataclass(eq=False)
class Batch:
    """All of its copies take one draw call for their faces and one for their strokes."""

    model: Model
    # Its copies, as INSTANCEs. Any change makes a new object, which is how the renderer knows.
    data: bytes | memoryview = AT_THE_ORIGIN
    is_scenery: bool = False  # one copy that never moves, whose pieces are culled


class Instances(Batch):
    """Any number of copies of a model, placed all at once from arrays."""

    def __init__(self, model: Model) -> None:
        super().__init__(model, b"")
        self._rows = np.zeros((0, INSTANCE.size // 4), "f4")

    def place(
        self,
        positions: ArrayLike,
        *,
        headings: ArrayLike | None = None,
        colours: ArrayLike | None = None,
        spin: ArrayLike | None = None,
    ) -> None:
        """Shows a copy at each position. Each other argument is one value for all, or one each.

        An argument that is left out keeps its last value, until the number of copies changes.
        """
        places = np.ascontiguousarray(all_finite("positions", positions))
        if places.size and places.shape[1:] != (3,):
            raise ValueError(f"positions must have the shape (copies, 3), not {places.shape}")
        if len(places) != len(self._rows):
            self._rows = np.tile(np.frombuffer(AT_THE_ORIGIN, "f4"), (len(places), 1))
        rows = self._rows
        # numpy copies a position five times as fast when it takes it for one 12-byte value.
        rows[:, 9:12].view("V12")[:] = places.reshape(-1, 3).view("V12")
        if headings is not None:
            all_finite("headings", headings)
            rows[:, 0], rows[:, 2] = np.cos(headings), np.sin(headings)
            rows[:, 8], rows[:, 6] = rows[:, 0], -rows[:, 2]
        if colours is not None and len(rows):
            rows[:, 12 : 12 + np.shape(colours)[-1]] = colours_of(colours)
        if spin is not None:
            rows[:, 20] = all_finite("spin", spin)
        self.data = rows.reshape(-1).view("u1").data
