"""Shortest routes. Searches run on a flat copy of the grid, with a solid border."""

import heapq
import math
from array import array
from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np

from game.common.batch import Array
from game.common.errors import RefusedError
from game.maze.grid import Level, Square

UNREACHED = -1


def steps_from(passable: Array, sources: Iterable[Square]) -> Array:
    """For each square, the fewest straight moves from any source, or UNREACHED."""
    bordered = np.pad(passable, 1)
    stride, unseen = bordered.shape[1], bytearray(bordered.tobytes())
    steps = array("i", [UNREACHED]) * len(unseen)
    frontier, count = [(y + 1) * stride + x + 1 for x, y in sources], 0
    for square in frontier:
        unseen[square] = False
    while frontier:
        reached = []
        for square in frontier:
            steps[square] = count
            for neighbour in (square - stride, square + 1, square + stride, square - 1):
                if unseen[neighbour]:
                    unseen[neighbour] = False
                    reached.append(neighbour)
        frontier, count = reached, count + 1
    return np.frombuffer(steps, np.intc).reshape(bordered.shape)[1:-1, 1:-1]


def largest_region(passable: Array) -> Array:
    """A mask of the largest set of squares that are all joined. The first wins a tie."""
    # Union-find on each row's runs of squares, with every union of a round made at once.
    is_first = np.diff(passable, axis=1, prepend=False) & passable
    runs = is_first.cumsum().reshape(passable.shape)
    is_joined = passable[:-1] & passable[1:]
    roots, pairs = np.arange(runs.max() + 1), np.stack([runs[:-1][is_joined], runs[1:][is_joined]])
    while pairs.size:
        np.minimum.at(roots, pairs.max(axis=0), pairs.min(axis=0))
        while not np.array_equal(roots, onward := roots[roots]):
            roots = onward
        pairs = roots[pairs]
        pairs = pairs[:, pairs[0] != pairs[1]]
    regions = roots[runs]
    mask: Array = passable & (regions == np.bincount(regions[passable], minlength=1).argmax())
    return mask


def steps_to_goal(level: Level) -> Array:
    return _steps_to(level.rows, level.goals)


@lru_cache(maxsize=2)  # the reader, the pilot and the hint all ask about the same maze
def _steps_to(rows: tuple[bytes, ...], goals: tuple[Square, ...]) -> Array:
    return steps_from(Level(rows, goals[0], goals).passable, goals)


def route_length(level: Level) -> int:
    return int(steps_to_goal(level)[level.start[::-1]])


def solvable(level: Level) -> Level:
    """Returns a level from a stored file, or refuses it if it has no route."""
    if route_length(level) == UNREACHED:
        raise RefusedError("its level has no route to the goal")
    return level


def route(level: Level, square: Square | None = None) -> Iterator[Square]:
    """The squares from this one, or the start, to the nearest goal, both included."""
    return descend(level, steps_to_goal(level), square or level.start)


def descend(level: Level, steps: Array, square: Square) -> Iterator[Square]:
    yield square
    for left in reversed(range(steps[square[::-1]])):
        square = next(near for near in level.neighbours(square) if steps[near[::-1]] == left)
        yield square


def distance(level: Level) -> float:
    """The shortest route's length if it may also take diagonals that cut no corner."""
    pairs = level.passable[1:] & level.passable[:-1]
    if not (pairs[:, 1:] & pairs[:, :-1]).any() and route_length(level) != UNREACHED:
        return float(route_length(level))  # a diagonal needs four open squares
    bordered = np.pad(level.passable, 1)
    stride, is_open = bordered.shape[1], bordered.tobytes()
    start_x, start_y = level.start[0] + 1, level.start[1] + 1
    diagonals = [(across, down) for across in (-1, 1) for down in (-stride, stride)]
    best = array("d", [math.inf]) * len(is_open)
    queue: list[tuple[float, float, int]] = []

    def reach(square: int, length: float) -> None:
        if length < best[square] - 1e-9:
            best[square] = length
            y, x = divmod(square, stride)
            less, more = sorted((abs(x - start_x), abs(y - start_y)))
            at_least = length + more + (math.sqrt(2) - 1) * less
            heapq.heappush(queue, (round(at_least, 7), -length, square))  # ties go to the farthest

    for x, y in level.goals:
        reach((y + 1) * stride + x + 1, 0.0)
    while queue:
        _, negated, square = heapq.heappop(queue)
        length = -negated
        if square == start_y * stride + start_x:
            return length
        if length > best[square]:
            continue
        for step in (-stride, 1, stride, -1):
            if is_open[square + step]:
                reach(square + step, length + 1)
        for across, down in diagonals:
            if (
                is_open[square + across]
                and is_open[square + down]
                and is_open[square + across + down]
            ):
                reach(square + across + down, length + math.sqrt(2))
    return math.inf
