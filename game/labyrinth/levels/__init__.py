"""The bundled levels, and generated ones."""

from game.common.dice import Dice
from game.maze.carving import carve, scatter
from game.maze.choosing import LevelSet
from game.maze.grid import CRATE, FENCE, OPEN, WALL, Level, rows_of
from game.maze.routes import steps_from

SIDE = 21
HALLS, LOOPS, FENCES, CRATES = 3, 5, 14, 10


def generate(seed: int) -> Level:
    """Fences only ever replace walls, so they show a way without closing one."""
    dice = Dice(seed)
    squares = carve(SIDE, SIDE, dice)
    scatter(squares, OPEN, CRATE, CRATES, dice)
    scatter(squares, WALL, OPEN, LOOPS, dice)
    scatter(squares, WALL, FENCE, FENCES, dice)
    for _ in range(HALLS):
        x, y = (2 * dice.below(SIDE // 2 - 1) + 1 for _ in "xy")
        squares[y : y + 3, x : x + 3] = OPEN
        squares[y + 1, x + 1] = CRATE
    start = (1, SIDE - 2)
    steps = steps_from((squares == OPEN) | (squares == CRATE), [start])
    y, x = divmod(int((steps * (squares == OPEN)).argmax()), SIDE)
    return Level(rows_of(squares), start, ((x, y),), f"Maze {seed}")


LEVELS = LevelSet(__name__, generate)
