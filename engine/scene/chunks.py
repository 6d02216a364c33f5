"""Scenery too large to hold at once: square chunks, built as an eye comes near them."""

import math
from collections.abc import Callable, Container, Sequence

from engine.scene.culling import Boxes, Frustum
from engine.scene.model import Batch, Model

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
        self.built: dict[Key, list[Batch]] = {}
        self._build = build
        self._side = side
        self._height = height
        self._within = within
        self._unhidden = unhidden
        self._square: Key | None = None

    def in_view(self, frustum: Frustum) -> list[Batch]:
        """The batches of the chunks that can be seen, nearest first."""
        x, y, z = frustum.eye
        if (square := (math.floor(x), math.floor(z))) != self._square:
            self._stand_on(square)
        keys = [self._near[index] for index in self._boxes.in_view(frustum)]
        if y < self._height:
            keys = [key for key in keys if key in self._in_sight]
        missing = [key for key in keys if key not in self.built]
        # With time to spare it builds one more, so that turning round need not build many at once.
        for key in missing or [key for key in self._near if key not in self.built][:1]:
            self.built[key] = [Batch(model, is_scenery=True) for model in self._build(key)]
        return [batch for key in keys for batch in self.built[key]]

    def _stand_on(self, square: Key) -> None:
        side, (x, z) = self._side, (square[0] + 0.5, square[1] + 0.5)

        def distance(key: Key) -> float:
            beyond_x = abs((key[0] + 0.5) * side - x) - side / 2
            return math.hypot(max(beyond_x, 0), max(abs((key[1] + 0.5) * side - z) - side / 2, 0))

        span = range(-math.ceil(self._within / side) - 1, math.ceil(self._within / side) + 2)
        around = [(square[0] // side + i, square[1] // side + j) for i in span for j in span]
        self._square = square
        self._near = sorted((k for k in around if distance(k) < self._within + 1), key=distance)
        low = [(i * side, 0, j * side) for i, j in self._near]
        self._boxes = Boxes(low, [(x + side, self._height, z + side) for x, _, z in low])
        self._in_sight = self._unhidden(square)
        kept = self._within + side
        self.built = {key: built for key, built in self.built.items() if distance(key) < kept}
