"""The maze for a round: generated, or from a level file."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations
from pathlib import Path

import numpy as np

from game.chase.options import LARGEST_SIDE, SIZES
from game.chase.state import GREY, WHITE
from game.common.batch import Array
from game.common.dice import Dice
from game.common.errors import RefusedError
from game.maze import choosing
from game.maze.carving import between_cells, carve
from game.maze.grid import OPEN, WALL, Level, Square, rows_of
from game.maze.routes import route, steps_from

SQUARES_A_LOOP = 227  # which gives the medium maze eight
LOOP_CANDIDATES = 3  # the one that joins the farthest places is opened
BRANCHING, STAIRS = 8, 55  # percent


@dataclass(frozen=True)
class Maze:
    level: Level  # whose goals are the exits
    starts: tuple[Square, Square]

    @property
    def den(self) -> Square:
        """Where the cat starts: the nearest exit."""
        *_, last = route(self.level)
        return last


@lru_cache(maxsize=1)  # for a restart, and for a next round that was prepared ahead
def generate(size: str, seed: int) -> Maze:
    (width, height), dice = SIZES[size], Dice(seed)
    squares = carve(width, height, dice, BRANCHING, STAIRS)
    notch = (width - 1, height // 2 | 1)
    squares[notch[::-1]] = OPEN
    steps, walls = steps_from(squares == OPEN, [notch]), between_cells(squares, WALL)

    def shortens(wall: Square) -> int:
        (x, y), is_across = wall, wall[1] % 2
        first, second = steps[y, x - 1 : x + 2 : 2] if is_across else steps[y - 1 : y + 2 : 2, x]
        return abs(int(first) - int(second))

    for _ in range(round(width * height / SQUARES_A_LOOP)):
        wall = max((dice.pick(walls) for _ in range(LOOP_CANDIDATES)), key=shortens)
        walls.remove(wall)
        squares[wall[::-1]] = OPEN
    starts = _fair_starts(steps_from(squares == OPEN, [notch])[:, 1].tolist(), dice)
    return Maze(Level(rows_of(squares), starts[0], (notch,)), starts)


def from_level(level: Level) -> Maze:
    if max(level.width, level.height) > LARGEST_SIDE:
        raise RefusedError(
            f"the maze is {level.width} × {level.height} squares, and Cat and Mouse can show"
            f" at most {LARGEST_SIDE} a side"
        )
    plain = replace(level, rows=rows_of(np.where(level.passable, OPEN, WALL)))
    return Maze(plain, (level.start, level.start))


def chooser(path: Path | None, size: str) -> Callable[[int], Maze]:
    """Returns a function that gives a seed's maze. It reads a level file only once."""
    if not path:
        return lambda seed: generate(size, seed)
    level = choosing.from_file(path).level
    try:
        maze = from_level(level)
    except RefusedError as error:
        raise RefusedError(f"{path}: {error}") from error
    return lambda _: maze


def first_coat(level: Level, kind: str) -> Array:
    is_cell = np.zeros_like(level.passable)
    is_cell[1::2, 1::2] = True
    is_white = {
        "regular": level.passable,
        "grid": level.passable & is_cell,
        "invisible": np.ones_like(is_cell),
        "hidden": np.zeros_like(is_cell),
    }
    return np.where(is_white[kind], WHITE, GREY).astype(np.uint8)


def _fair_starts(steps: list[int], dice: Dice) -> tuple[Square, Square]:
    """Two squares of the left edge, equally far from the exit and as far apart as may be."""
    rows = [y for y, count in enumerate(steps) if count > 0]
    pairs = [pair for pair in combinations(rows, 2) if steps[pair[0]] == steps[pair[1]]]
    first, second = max(pairs, key=lambda pair: pair[1] - pair[0], default=(dice.pick(rows),) * 2)
    return ((1, first), (1, second)) if dice.chance(50) else ((1, second), (1, first))
