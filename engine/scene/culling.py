"""Which of some boxes an eye can see: pieces of a mesh, instances, or bunches of particles."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from engine.scene.horizon import NEAREST_BLOCKS, Array, Horizon, Outlines
from engine.scene.mesh import Vec3
from engine.scene.sight import Sight

CLEARANCE = 0.15  # the near plane may cut into a block that is closer, so it hides nothing


class Boxes(NamedTuple):
    centres: Array  # (3, boxes)
    halves: Array
    margins: Array  # how far each glows beyond that

    @classmethod
    def between(cls, low: Array, high: Array, margins: ArrayLike = 0) -> "Boxes":
        """From their corners, each (boxes, 3)."""
        centres, halves = np.array([(low + high).T, abs(high - low).T], "f4") / 2
        return cls(centres, halves, np.full(len(low), margins, "f4"))

    def only(self, chosen: Array) -> "Boxes":
        return Boxes(*(part.take(chosen, axis=-1) for part in self))


class Survey:
    """The boxes that can be seen all round one place, so that turning there costs very little."""

    def __init__(self, names: Array, boxes: Boxes, eye: Vec3, horizon: Horizon | None) -> None:
        self.horizon, self.names = horizon, names
        offsets = boxes.centres - np.array(eye, "f4")[:, None]
        self._columns = np.concatenate(
            [offsets, np.ones((1, len(names)), "f4"), boxes.halves + boxes.margins]
        )
        if horizon:
            outlines = Outlines.of(offsets, boxes.halves, boxes.margins)
            unhidden = (~horizon.hides(outlines)).nonzero()[0]
            self.names, self._columns = names[unhidden], self._columns.take(unhidden, axis=1)

    def in_view(self, sight: Sight) -> Array:
        """Their names, in the order in which they were given."""
        return self.names.compress(self.are_in_view(sight))

    def are_in_view(self, sight: Sight) -> Array:
        inside: Array = np.minimum.reduce(sight.sides.dot(self._columns)) > 0
        return inside

    @cached_property
    def gaps(self) -> Array:
        """For each of `names`, the inward normals (x, z) of the sides of the gap that shows it."""
        assert self.horizon
        outlines = Outlines.of(self._columns[:3], self._columns[4:], 0)
        left, right = self.horizon.gaps(outlines)
        normals = np.array([-np.sin(left), np.cos(left), np.sin(right), -np.cos(right)], "f4")
        return np.where(right - left < np.pi / 2, normals, 0).T.copy()


class Culler:
    """Surveys boxes, nearest first, from wherever the eye goes."""

    def __init__(self, boxes: Boxes, ranges: ArrayLike = np.inf, blocks: ArrayLike = False) -> None:
        self._boxes = boxes
        self._ranges = np.full(len(boxes.margins), ranges)
        self._blocks = np.full(len(boxes.margins), blocks)
        self._asked: object = None

    def survey(self, eye: Vec3, horizon: Horizon | None = None) -> Survey:
        """`horizon` is of other blocks, from the same eye. It serves if these have none."""
        if (eye, horizon) != self._asked:
            self._asked = eye, horizon
            offsets = self._boxes.centres - np.array(eye, "f4")[:, None]
            distances = np.sqrt(np.square(offsets).sum(axis=0))
            near = (distances < self._ranges).nonzero()[0]
            near = near[distances[near].argsort()]
            x, y, z = abs(offsets) - self._boxes.halves
            in_the_way = self._blocks & (y < 0) & (np.maximum(x, z) > CLEARANCE)
            if len(blocks := near[in_the_way[near]][:NEAREST_BLOCKS]):
                halves = self._boxes.halves.take(blocks, axis=1)
                horizon = Horizon(Outlines.of(offsets.take(blocks, axis=1), halves, 0))
            self._survey = Survey(near, self._boxes.only(near), eye, horizon)
        return self._survey
