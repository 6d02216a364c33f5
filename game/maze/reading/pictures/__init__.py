"""A picture of a maze: its walls are told from its floor, and then cut into squares."""

import numpy as np

from game.common.batch import Array
from game.maze.grid import OPEN, WALL, Square, rows_of
from game.maze.reading.lines import Drawing, check_size
from game.maze.reading.pictures.choosing import Maze, maze_in
from game.maze.reading.pictures.shades import GREEN, RED, shades_of

SIGNATURES = (b"\x89PNG\r\n\x1a\n", b"GIF87a", b"GIF89a", b"\xff\xd8\xff")
SMALLEST_SPOT = 0.1  # of a square. Less is a fault of JPEG
WIDEST_SPOT = 4  # squares. Colour that spreads farther is a drawn solution


def draw(data: bytes) -> Drawing:
    shades = shades_of(data)
    maze = maze_in(shades)
    height, width = maze.grid.is_wall.shape
    check_size(width, height, "the picture")
    marks = shades.marks[maze.box]
    start, goal = (_spot(marks == colour, maze) for colour in (GREEN, RED))
    notes = "The picture's margin is left out." * (marks.shape != shades.marks.shape), maze.note

    def place_of(square: Square) -> str:
        return f"pixel {int(maze.centres(1)[square[0]])}, {int(maze.centres(0)[square[1]])}"

    rows = rows_of(np.where(maze.grid.is_wall, WALL, OPEN))
    return Drawing(rows, start, (goal,) if goal and goal != start else (), place_of, notes)


def _spot(is_marked: Array, maze: Maze) -> Square | None:
    """The open square nearest to the middle of these pixels, if they are one small spot."""
    if np.count_nonzero(is_marked) < SMALLEST_SPOT * is_marked.size / maze.grid.is_wall.size:
        return None
    distances = []
    for axis in (0, 1):
        counts, centres = np.count_nonzero(is_marked, axis=1 - axis), maze.centres(axis)
        low, middle, high = np.searchsorted(counts.cumsum() / counts.sum(), (0.03, 0.5, 0.97))
        if high - low >= WIDEST_SPOT * len(counts) / len(centres):
            return None
        distances.append((centres - maze.box[axis].start - middle - 0.5) ** 2)
    apart = np.where(maze.grid.is_wall, np.inf, np.add.outer(*distances))
    y, x = np.unravel_index(apart.argmin(), apart.shape)
    return None if maze.grid.is_wall.all() else (int(x), int(y))
