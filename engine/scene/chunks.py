"""Scenery too large to hold at once: square chunks, built as an eye comes near them."""

import math
from collections.abc import Callable, Container, Sequence

from engine.rect import Size
from engine.scene.culling import Frustum
from engine.scene.model import Batch, Model
from engine.scene.vector import Vec3

Key = tuple[int, int]  # a chunk's place, counted in chunks along x and z


class Chunks:
    """Neither time nor memory depends on how much of the world lies out of range."""

    def __init__(
        self,
        build: Callable[[Key], Sequence[Model]],
        world: Size,
        side: int,
        height: float,
        within: float,
        maybe_visible: Callable[[Key], Container[Key]],
    ) -> None:
        """`maybe_visible` gives the chunks that an eye below `height` may see from a square."""
        self._unbuilt: list[Key] = []
        self.built: dict[Key, list[Batch]] = {}
        self._build, self._maybe_visible = build, maybe_visible
        self._world, self._side, self._height, self._within = world, side, height, within
        self._square: Key | None = None
        self.is_ready = False  # for its first picture

    def build_one(self, eye: Vec3) -> float:
        """Before the first picture. Returns the share of what may be seen that was built."""
        if (square := (math.floor(eye[0]), math.floor(eye[2]))) != self._square:
            self._stand_on(square)
        if not (unbuilt := [key for key in self._in_sight if key not in self.built]):
            self.is_ready = True
            return 1
        self._batches_of(unbuilt[0])
        return 1 - len(unbuilt) / len(self._in_sight)

    def in_view(self, frustum: Frustum) -> list[Batch]:
        """The batches of the chunks that can be seen, nearest first."""
        (x, y, z), side, middle = frustum.eye, self._side, self._height / 2
        if (square := (math.floor(x), math.floor(z))) != self._square:
            self._stand_on(square)
        batches, half_size = [], (side / 2, middle, side / 2)
        for key in self._in_sight if y < self._height else self._near:
            if frustum.intersects(
                ((key[0] + 0.5) * side, middle, (key[1] + 0.5) * side), half_size
            ):
                batches += self._batches_of(key)
        return batches

    def build_ahead(self) -> None:
        """Call it once a frame, so that turning round need not build many at once."""
        if self._unbuilt:
            self._batches_of(self._unbuilt.pop())

    def _batches_of(self, key: Key) -> list[Batch]:
        if key not in self.built:
            self.built[key] = [Batch(model, is_scenery=True) for model in self._build(key)]
        return self.built[key]

    def _stand_on(self, square: Key) -> None:
        kept = self._within + self._side
        xs, zs = (self._gaps(square[axis], self._world[axis], kept) for axis in (0, 1))
        distances = {(i, j): math.hypot(xs[i], zs[j]) for i in xs for j in zs}
        near = (key for key, distance in distances.items() if distance < self._within + 1)
        self._square, self._near = square, sorted(near, key=distances.__getitem__)
        self._in_sight = list(filter(self._maybe_visible(square).__contains__, self._near))
        self.built = {key: self.built[key] for key in self.built if distances.get(key, kept) < kept}
        self._unbuilt = [key for key in reversed(self._near) if key not in self.built]

    def _gaps(self, at: int, length: int, reach: float) -> dict[int, float]:
        """Along one axis, the distance from a square to each chunk that is within reach."""
        side = self._side
        indices = range(
            max(int(at - reach) // side, 0), int(min(at + reach, length - 1)) // side + 1
        )
        return {i: max(abs((i + 0.5) * side - at - 0.5) - side / 2, 0) for i in indices}
