"""A level as cells a corridor wide, with thin walls on their sides and posts at their corners."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice

import numpy as np

from game.common.batch import Array
from game.common.dice import Dice
from game.hover.movers import Mover, door
from game.hover.state import Point
from game.maze import routes
from game.maze.carving import between_cells
from game.maze.grid import CRATE, OPEN, WALL, Level, Square, rows_of

HALF_WALL, HALF_POST, HALF_DOOR = 0.035, 0.06, 0.048


class Course:
    """Where the level `is_lattice`, a cell is two of its squares a side. Otherwise it is one."""

    def __init__(self, level: Level, is_lattice: bool, movers: Sequence[Mover] = ()) -> None:
        self.level, self.is_lattice, self.movers = level, is_lattice, movers
        self._pitch = 1 + is_lattice
        is_open = level.passable
        if is_lattice:
            self.floor: Array = is_open[1::2, 1::2]
            shut_north, shut_west = ~is_open[::2, 1::2], ~is_open[1::2, ::2]
        else:
            self.floor = is_open
            shut_north = shut_west = np.array(False)
        around = np.pad(self.floor, 1)
        above, below = around[:-1, 1:-1], around[1:, 1:-1]
        left, right = around[1:-1, :-1], around[1:-1, 1:]
        # Each has a row or a column more than the floor, for the far side of the last cell.
        self.north_walls: Array = (above != below) | (above & shut_north)
        self.west_walls: Array = (left != right) | (left & shut_west)
        across = np.pad(self.north_walls, ((0, 0), (1, 1)))
        down = np.pad(self.west_walls, ((1, 1), (0, 0)))
        west, east, north, south = across[:, :-1], across[:, 1:], down[:-1], down[1:]
        is_straight = (west == east) & (north == south) & (west != north)
        is_alone = is_lattice & around[:-1, :-1]
        self.posts: Array = (west | east | north | south | is_alone) & ~is_straight
        self.start, self.goal = self.cell_of(level.start), self.cell_of(level.goals[0])

    @cached_property
    def length(self) -> int:
        """The length of the shortest route, in cells."""
        return routes.route_length(self.level) // self._pitch

    @cached_property
    def flags(self) -> tuple[Point, Point]:
        """They stand either side of the way in."""
        *_, (last_x, _), (x, y) = self.route(self.start)
        across, down = (0.36, 0) if last_x == x else (0, 0.36)
        return (x + 0.5 - across, y + 0.5 - down), (x + 0.5 + across, y + 0.5 + down)

    def cell_of(self, square: Square) -> Square:
        return square[0] // self._pitch, square[1] // self._pitch

    def route(self, cell: Square) -> Iterator[Square]:
        x, y = (part * self._pitch + self.is_lattice for part in cell)
        return map(self.cell_of, islice(routes.route(self.level, (x, y)), 0, None, self._pitch))


def course_of(level: Level, has_doors: bool) -> Course:
    """Builds a level's course. A crate between two cells is a door, if it has doors, or floor."""
    *_, goal = routes.route(level)
    squares = np.where(level.passable, OPEN, WALL)
    ends = [
        (min(max(x, 1), level.width - 2), min(max(y, 1), level.height - 2))
        for x, y in (level.start, goal)
    ]
    walled = np.pad(squares[1:-1, 1:-1], 1, constant_values=WALL)
    thin = replace(level, rows=rows_of(walled), start=ends[0], goals=(ends[1],))
    if (squares[::2, ::2] == WALL).all() and fits_lattice(thin):
        return Course(thin, True, _doors(level) if has_doors else ())
    return Course(replace(level, rows=rows_of(squares), goals=(goal,)), False)


def fits_lattice(level: Level) -> bool:
    is_open, ends = level.passable, (level.start, *level.goals)
    has_frame = not (is_open[::2, ::2].any() or is_open[[0, -1]].any() or is_open[:, [0, -1]].any())
    on_cells = all(x % 2 and y % 2 and is_open[y, x] for x, y in ends)
    return bool(
        level.width % 2 and level.height % 2 and has_frame and on_cells and ends[0] != ends[1]
    )


def _doors(level: Level) -> list[Mover]:
    """Each slides along its own line, into a wall if one is there to take it."""
    doors = []
    for x, y in between_cells(level.array, CRATE):
        dx, dy = (1, 0) if x % 2 else (0, 1)
        beside = [(x + way * dx, y + way * dy) for way in (-2, 2)]
        inside = [(a, b) for a, b in beside if 0 < a < level.width and 0 < b < level.height]
        aside_x, aside_y = max(inside, key=lambda square: level.at(*square) == WALL)
        half_size = (0.5, HALF_DOOR) if dx else (HALF_DOOR, 0.5)
        doors.append(
            door((x / 2, y / 2), (aside_x / 2, aside_y / 2), half_size, Dice(x, y).below(360))
        )
    return doors
