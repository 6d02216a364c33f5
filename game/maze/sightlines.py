import math
from collections.abc import Callable
from itertools import product

from game.maze.grid import Square


def seen_from(
    start: Square, within: float, is_clear: Callable[[Square, Square], bool]
) -> set[Square]:
    """Every square that can be seen from anywhere in this one, and some that cannot.

    A straight line never doubles back along either axis, so neither does the search.
    `is_clear` says whether sight passes from a square to its neighbour.
    """
    seen = set()
    for east, south in product((-1, 1), repeat=2):
        queue, reached = [start], {start}
        for x, y in queue:
            for step in (x + east, y), (x, y + south):
                if step not in reached and is_clear((x, y), step):
                    reached.add(step)
                    if math.dist(step, start) <= within:
                        queue.append(step)
        seen |= reached
    return seen
