"""Scenery too large to hold at once: square chunks, built as an eye comes near them."""

import math
from collections.abc import Callable, Container, Sequence

import numpy as np

from engine.scene.model import Model
from engine.scene.sight import Sight

Key = tuple[int, int]  # a chunk's place, counted in chunks along x and z


class Chunks:
    """Neither time nor memory depends on how much of the world lies out of range."""

    def __init__(
        self,
        build: Callable[[Key], Sequence[Model]],
        side: int,
        height: float,
        within: float,
        unhidden: Callable[[Key], Container[Key]],
    ) -> None:
        """`unhidden` gives the chunks that an eye under `height` may see from a square."""
        self.built: dict[Key, Sequence[Model]] = {}
        self._build = build
        self._side = side
        self._height = height
        self._within = within
        self._unhidden = unhidden
        self._square: Key | None = None

    def in_view(self, sight: Sight) -> list[Model]:
        """Nearest first."""
        x, y, z = sight.eye
        if (square := (math.floor(x), math.floor(z))) != self._square:
            self._stand_on(square)
        inside = ((self._boxes - (x, y, z, 0, 0, 0, 0)) @ sight.sides.T).min(axis=1) > 0
        seen = (inside & self._in_sight if y < self._height else inside).tolist()
        self._build_one_ahead(seen)
        keys = (key for key, is_seen in zip(self._near, seen, strict=True) if is_seen)
        return [model for key in keys for model in self._models(key)]

    def _models(self, key: Key) -> Sequence[Model]:
        if key not in self.built:
            self.built[key] = self._build(key)
        return self.built[key]

    def _build_one_ahead(self, seen: Sequence[bool]) -> None:
        """So that turning round does not have to build many in one frame."""
        for key, is_seen in zip(self._near, seen, strict=True):
            if key not in self.built:
                if not is_seen:
                    self._models(key)
                return

    def _stand_on(self, square: Key) -> None:
        side, (x, z) = self._side, (square[0] + 0.5, square[1] + 0.5)

        def distance(key: Key) -> float:
            beyond_x = abs((key[0] + 0.5) * side - x) - side / 2
            return math.hypot(max(beyond_x, 0), max(abs((key[1] + 0.5) * side - z) - side / 2, 0))

        span = range(-math.ceil(self._within / side) - 1, math.ceil(self._within / side) + 2)
        around = [(square[0] // side + i, square[1] // side + j) for i in span for j in span]
        self._square = square
        self._near = sorted((k for k in around if distance(k) < self._within + 1), key=distance)
        half = (side / 2, self._height / 2, side / 2)
        self._boxes = np.array([(i * side, 0, j * side, 1, *half) for i, j in self._near])
        self._boxes[:, :3] += half
        unhidden = self._unhidden(square)
        self._in_sight = np.array([key in unhidden for key in self._near])
        kept = self._within + side
        self.built = {key: models for key, models in self.built.items() if distance(key) < kept}
