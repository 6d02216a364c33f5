"""The arenas: the hall, bundled ones, carved ones, and any level file."""

import hashlib
from collections.abc import Sequence
from functools import lru_cache
from importlib import resources
from pathlib import Path

import numpy as np

from game.common.batch import Array
from game.common.dice import Dice
from game.common.errors import RefusedError
from game.maze import grid
from game.maze.carving import carve, scatter
from game.maze.reading import read_drawing
from game.maze.routes import largest_region
from game.wars.rules.arena import Arena, pillar_hall
from game.wars.rules.options import Options
from game.wars.rules.terms import BUNDLED, HALL, MAZE

LONGEST_SIDE = 65
MOST_OPEN = 2500
OPEN_FOR_A_SEAT = 12


def arena_for(options: Options, seed: int, level: Path | None = None) -> tuple[Arena, str]:
    """Also returns what to tell the player, if a level had to be changed."""
    if level:
        return from_file(level)
    if options.arena == MAZE:
        return carved(options.hall, seed), ""
    return pillar_hall(options.hall) if options.arena == HALL else bundled(options.arena), ""


def is_as_named(arena: Arena, options: Options, seed: int) -> bool:
    """A level file takes the place of whichever arena the options name."""
    return np.array_equal(arena.is_open, arena_for(options, seed)[0].is_open)


@lru_cache(maxsize=2)
def bundled(name: str) -> Arena:
    with resources.as_file(resources.files(__name__) / f"{name}.txt") as path:
        return from_file(path)[0]


def name_of(arena: Arena) -> str:
    """What `--arena` calls it, going by its title, which a replay keeps. Otherwise ""."""
    name = arena.title.lower().removeprefix("the ").rstrip(" 0123456789")
    return name if name in (HALL, MAZE, *BUNDLED) else ""


def from_rows(rows: Sequence[str], title: str) -> Arena:
    """Checks an arena that was stored as its `rows()`."""
    if len({len(row) for row in rows}) != 1 or not rows[0]:
        raise RefusedError("its rows are not all of one length")
    check_sides(len(rows[0]), len(rows))
    is_open = np.array([[mark == "." for mark in row] for row in rows])
    if not np.array_equal(walled_in(largest_region(is_open)), is_open):
        raise RefusedError("its arena is not one region inside a wall")
    return arena_of(is_open, title)


def from_file(path: Path) -> tuple[Arena, str]:
    """Returns the arena, and what to tell the player if any of the level had to be changed."""
    drawing, _, title = read_drawing(path)
    try:
        check_sides(len(drawing.rows[0]), len(drawing.rows))
        passable = np.isin([list(row) for row in drawing.rows], grid.PASSABLE)
        region = largest_region(passable)
        arena = arena_of(walled_in(region), title or path.stem)
    except RefusedError as error:
        raise RefusedError(f"{path}: {error}") from error
    filled = int(passable.sum() - region.sum())
    squares = "1 square is" if filled == 1 else f"{filled:,} squares are"
    return arena, f"In {path.name}, {squares} cut off, and so filled in" if filled else ""


def walled_in(is_open: Array) -> Array:
    """Adds a wall along each side that play would otherwise reach."""
    north, south, west, east = (int(e.any()) for e in (*is_open[[0, -1]], *is_open.T[[0, -1]]))
    walled = np.pad(is_open, ((north, south), (west, east)))
    check_sides(walled.shape[1], len(walled), " with a wall round it")
    return walled


def check_sides(width: int, height: int, when: str = "") -> None:
    if max(width, height) > LONGEST_SIDE:
        limit = f"an arena has at most {LONGEST_SIDE} a side"
        raise RefusedError(f"it is {width:,} × {height:,} squares{when}, and {limit}")


def check_room(arena: Arena, seats: int) -> None:
    if arena.squares < OPEN_FOR_A_SEAT * seats:
        need = f"{seats} seats need {OPEN_FOR_A_SEAT * seats}, at {OPEN_FOR_A_SEAT} each"
        raise RefusedError(f"{arena.title} has {arena.squares} open squares, and {need}")


def arena_of(is_open: Array, title: str) -> Arena:
    """`is_open` is one region inside a solid rim."""
    if not (count := int(is_open.sum())):
        raise RefusedError(f"it is all wall, and each seat needs {OPEN_FOR_A_SEAT} open squares")
    if count > MOST_OPEN:
        raise RefusedError(f"it has {count:,} open squares, and an arena has at most {MOST_OPEN:,}")
    plain_title = title.encode(errors="replace").decode()[: grid.LONGEST_TITLE]
    return _shared(is_open.tobytes(), is_open.shape, plain_title)


@lru_cache(maxsize=2)  # a game, its replay and its rematch share one set of tables
def _shared(squares: bytes, shape: tuple[int, ...], title: str) -> Arena:
    return Arena(np.frombuffer(squares, bool).reshape(shape), title)


def carved(side: int, seed: int) -> Arena:
    """A maze with loops and few dead ends. Its walls give no clue to the seed."""
    digest = hashlib.sha256(seed.to_bytes(8, "little")).digest()
    dice = Dice(int.from_bytes(digest[:8], "little"))
    squares = carve(side, side, dice, branching=25)
    for y in range(1, side, 2):
        for x in range(1, side, 2):
            walls = [(dx, dy) for dx, dy in grid.WAYS if squares[y + dy, x + dx] == grid.WALL]
            inner = [
                (dx, dy) for dx, dy in walls if 0 < x + dx < side - 1 and 0 < y + dy < side - 1
            ]
            if len(walls) == 3 and dice.chance(90):
                dx, dy = dice.pick(inner)
                squares[y + dy, x + dx] = grid.OPEN
    scatter(squares, grid.WALL, grid.OPEN, side * side // 50, dice)
    return arena_of(squares == grid.OPEN, f"Maze {side}")
