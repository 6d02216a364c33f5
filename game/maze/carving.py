"""Carves mazes. Cells lie on odd squares, with a passage or a wall between each pair."""

import numpy as np

from game.common.batch import Array
from game.common.dice import Dice
from game.maze.grid import OPEN, WALL, WAYS, Square


def carve(width: int, height: int, dice: Dice, branching: int = 10, stairs: int = 0) -> Array:
    """A maze with one way between any two cells, as (height, width) letters.

    `branching` is the chance, in percent, that a corridor breaks off for one from an earlier cell,
    and `stairs` the chance that it repeats its last turn but one, as a staircase does.
    """
    squares = [bytearray([WALL]) * width for _ in range(height)]
    x, y = 2 * dice.below(width // 2) + 1, 2 * dice.below(height // 2) + 1
    squares[y][x] = OPEN
    growing = [(x, y, (0, 0), (0, 0))]  # with the last two ways that led to each
    while growing:
        if dice.chance(branching):
            index = dice.below(len(growing))
            growing[index], growing[-1] = growing[-1], growing[index]
        x, y, last, last_but_one = growing[-1]
        ways = [
            (dx, dy)
            for dx, dy in WAYS
            if 0 < x + 2 * dx < width and 0 < y + 2 * dy < height
            if squares[y + 2 * dy][x + 2 * dx] == WALL
        ]
        if not ways:
            growing.pop()
            continue
        climbs = last != last_but_one and last_but_one in ways and dice.chance(stairs)
        dx, dy = way = last_but_one if climbs else dice.pick(ways)
        squares[y + dy][x + dx] = squares[y + 2 * dy][x + 2 * dx] = OPEN
        growing.append((x + 2 * dx, y + 2 * dy, way, last))
    return np.array(squares, np.uint8)


def between_cells(squares: Array, letter: int) -> list[Square]:
    """The inner squares that join two cells and hold this letter."""
    ys, xs = (squares[1:-1, 1:-1] == letter).nonzero()
    return [(x + 1, y + 1) for x, y in zip(xs.tolist(), ys.tolist(), strict=True) if (x + y) % 2]


def scatter(squares: Array, old: int, new: int, count: int, dice: Dice) -> list[Square]:
    """Changes so many squares between cells, and returns them. Opening a wall makes a loop."""
    places = between_cells(squares, old)
    chosen = [places.pop(dice.below(len(places))) for _ in range(min(count, len(places)))]
    for x, y in chosen:
        squares[y, x] = new
    return chosen
