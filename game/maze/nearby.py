import math
from collections import defaultdict
from collections.abc import Iterable

from game.maze.grid import Square

_BUCKET = 8


class Nearby:
    """Finds those of some squares that are near another, in a time that far ones do not add to."""

    def __init__(self, squares: Iterable[Square]) -> None:
        self._buckets: dict[Square, list[Square]] = defaultdict(list)
        for square in squares:
            self._buckets[square[0] // _BUCKET, square[1] // _BUCKET].append(square)

    def around(self, centre: Square, within: int) -> list[Square]:
        """Nearest first."""
        xs, ys = (range((c - within) // _BUCKET, (c + within) // _BUCKET + 1) for c in centre)
        squares = (square for x in xs for y in ys for square in self._buckets.get((x, y), ()))
        ranked = sorted((math.dist(square, centre), square) for square in squares)
        return [square for distance, square in ranked if distance <= within]
