"""The bundled courses, and generated ones. In their letters, a crate stands for a sliding door."""

from game.common.dice import Dice
from game.maze.carving import carve, scatter
from game.maze.choosing import LevelSet
from game.maze.grid import CRATE, OPEN, WALL, Level, rows_of
from game.maze.routes import route, steps_from

CELLS = 11
LOOPS = 12
CELLS_BETWEEN_DOORS = 6


def generate(seed: int) -> Level:
    """Makes a course that starts in whichever corner is farthest from the middle."""
    dice, side = Dice(seed), 2 * CELLS + 1
    squares = carve(side, side, dice, branching=4)
    shortcuts = scatter(squares, WALL, OPEN, LOOPS, dice)
    steps = steps_from(squares == OPEN, [(CELLS, CELLS)])
    corners = [(x, y) for x in (1, side - 2) for y in (1, side - 2)]
    start = max(corners, key=lambda corner: steps[corner[::-1]])
    way = list(route(Level(rows_of(squares), start, ((CELLS, CELLS),))))
    for x, y in way[7 : -2 : 2 * CELLS_BETWEEN_DOORS] + [s for s in shortcuts[:3] if s not in way]:
        if CRATE not in squares[max(y - 4, 0) : y + 5, max(x - 4, 0) : x + 5]:
            squares[y, x] = CRATE  # two any nearer might take turns to shut one doorway
    return Level(rows_of(squares), start, ((CELLS, CELLS),), f"Course {seed}")


LEVELS = LevelSet(__name__, generate)
