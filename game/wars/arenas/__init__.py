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
from game.wars.arenas.furnishing import furnished
from game.wars.rules.arena import DRUM, FIXTURE_MARKS, VENT, Arena, pillar_hall
from game.wars.rules.options import Options
from game.wars.rules.terms import (
    BUNDLED,
    FOR_TACTICS,
    FROM_THE_SEED,
    HALL,
    LAST_CHALLENGE,
    MAZE,
    ROOM,
    SUMMIT,
)

LONGEST_SIDE = 65
MOST_OPEN = 2500
OPEN_FOR_A_SEAT = 12
MOST_DRUMS = 40
ROOM_SEATS = {11: 5, 13: 7, 15: 8}  # by its side


def arena_for(options: Options, seed: int, level: Path | None = None) -> tuple[Arena, str]:
    """Also returns what to tell the player, if a level had to be changed."""
    arena, note = from_file(level, options.is_tactics) if level else (_named(options, seed), "")
    if not options.is_tactics and arena.fixtures.any():  # which are open floor
        arena = arena_of(arena.is_open, arena.title)
    return arena, note


def _named(options: Options, seed: int) -> Arena:
    if options.challenge == LAST_CHALLENGE:
        return arena_of(pillar_hall(options.hall).is_open, SUMMIT)
    if options.arena in FROM_THE_SEED:
        return (carved if options.arena == MAZE else room)(options.hall, seed)
    return pillar_hall(options.hall) if options.arena == HALL else bundled(options.arena)


def is_as_named(arena: Arena, options: Options, seed: int) -> bool:
    """A level file takes the place of whichever arena the options name."""
    return arena.marked_rows() == arena_for(options, seed)[0].marked_rows()


@lru_cache(maxsize=2)
def bundled(name: str) -> Arena:
    with resources.as_file(resources.files(__name__) / f"{name}.txt") as path:
        return from_file(path)[0]


def name_of(arena: Arena) -> str:
    """What `--arena` calls it, going by its title, which a replay keeps. Otherwise ""."""
    name = arena.title.lower().removeprefix("the ").rstrip(" 0123456789")
    return name if name in (HALL, *FROM_THE_SEED, *BUNDLED, *FOR_TACTICS) else ""


def from_rows(rows: Sequence[str], title: str) -> Arena:
    """Checks an arena that was stored as its `marked_rows()`."""
    if len({len(row) for row in rows}) != 1 or not rows[0]:
        raise RefusedError("its rows are not all of one length")
    check_sides(len(rows[0]), len(rows))
    marks = np.array([[FIXTURE_MARKS.find(mark) for mark in row] for row in rows])
    is_open = marks >= 0
    if not np.array_equal(walled_in(largest_region(is_open)), is_open):
        raise RefusedError("its arena is not one region inside a wall")
    return arena_of(is_open, title, marks * is_open)


def from_file(path: Path, has_fixtures: bool = True) -> tuple[Arena, str]:
    """Returns the arena, and what to tell the player if any of the level had to be changed."""
    drawing, _, title = read_drawing(path)
    try:
        check_sides(len(drawing.rows[0]), len(drawing.rows))
        passable = np.isin([list(row) for row in drawing.rows], grid.PASSABLE)
        region = largest_region(passable)
        fixtures = np.zeros(region.shape, np.uint8)
        for fixture, places in ((DRUM, drawing.drums), (VENT, drawing.vents)):
            for x, y in places if has_fixtures else ():
                fixtures[y, x] = fixture * region[y, x]
        fixtures = np.pad(fixtures, _missing_walls(region))
        arena = arena_of(walled_in(region), title or path.stem, fixtures)
    except RefusedError as error:
        raise RefusedError(f"{path}: {error}") from error
    filled = int(passable.sum() - region.sum())
    squares = "1 square is" if filled == 1 else f"{filled:,} squares are"
    return arena, f"In {path.name}, {squares} cut off, and so filled in" if filled else ""


def walled_in(is_open: Array) -> Array:
    """Adds a wall along each side that play would otherwise reach."""
    walled = np.pad(is_open, _missing_walls(is_open))
    check_sides(walled.shape[1], len(walled), " with a wall round it")
    return walled


def _missing_walls(is_open: Array) -> tuple[tuple[int, int], tuple[int, int]]:
    north, south, west, east = (int(e.any()) for e in (*is_open[[0, -1]], *is_open.T[[0, -1]]))
    return (north, south), (west, east)


def check_sides(width: int, height: int, when: str = "") -> None:
    if max(width, height) > LONGEST_SIDE:
        limit = f"an arena has at most {LONGEST_SIDE} a side"
        raise RefusedError(f"it is {width:,} × {height:,} squares{when}, and {limit}")


def side_for(options: Options, seats: int) -> int:
    """A room grows to suit its seats."""
    fitting = next(side for side, most in ROOM_SEATS.items() if seats <= most)
    return max(options.hall, fitting) if options.arena == ROOM else options.hall


def most_seats(arena: Arena) -> int:
    return int(arena.is_floor.sum()) // OPEN_FOR_A_SEAT


def check_room(arena: Arena, seats: int) -> None:
    if seats > most_seats(arena):
        kind = (
            "open squares clear of its drums and vents" if arena.fixtures.any() else "open squares"
        )
        need = f"{seats} seats need {OPEN_FOR_A_SEAT * seats}, at {OPEN_FOR_A_SEAT} each"
        raise RefusedError(f"{arena.title} has {arena.is_floor.sum()} {kind}, and {need}")


def arena_of(is_open: Array, title: str, fixtures: Array | None = None) -> Arena:
    """`is_open` is one region inside a solid rim."""
    fixtures = np.zeros(is_open.shape, np.uint8) if fixtures is None else fixtures.astype(np.uint8)
    if (drums := np.count_nonzero(fixtures == DRUM)) > MOST_DRUMS:
        raise RefusedError(f"it has {drums:,} drums, and an arena has at most {MOST_DRUMS}")
    if not (count := int(is_open.sum())):
        raise RefusedError(f"it is all wall, and each seat needs {OPEN_FOR_A_SEAT} open squares")
    if count > MOST_OPEN:
        raise RefusedError(f"it has {count:,} open squares, and an arena has at most {MOST_OPEN:,}")
    plain_title = title.encode(errors="replace").decode()[: grid.LONGEST_TITLE]
    return _shared(is_open.tobytes(), fixtures.tobytes(), is_open.shape, plain_title)


@lru_cache(maxsize=3)  # a game, its replay and its rematch share one set of tables
def _shared(squares: bytes, fixtures: bytes, shape: tuple[int, ...], title: str) -> Arena:
    is_open = np.frombuffer(squares, bool).reshape(shape)
    return Arena(is_open, title, np.frombuffer(fixtures, np.uint8).reshape(shape))


def _dice_of(seed: int) -> Dice:
    """What they make gives no clue to the seed."""
    digest = hashlib.sha256(seed.to_bytes(8, "little")).digest()
    return Dice(int.from_bytes(digest[:8], "little"))


@lru_cache(maxsize=2)
def room(side: int, seed: int) -> Arena:
    is_open, fixtures = furnished(side, _dice_of(seed))
    return arena_of(is_open, f"Room {side}", fixtures)


@lru_cache(maxsize=2)
def carved(side: int, seed: int) -> Arena:
    """A maze with loops and few dead ends."""
    dice = _dice_of(seed)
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
