"""One game's board in plain Python values, for whatever shows or prints it."""

from collections.abc import Sequence
from typing import NamedTuple

from game.wars.rules import terms
from game.wars.rules.state import Board

Place = tuple[int, int]
Box = tuple[int, int, int, int]  # its first x and y, and its last


def beyond(place: Place, facing: int, squares: int = 1) -> Place:
    step_x, step_y = terms.FACING_STEPS[facing % 4]
    return place[0] + step_x * squares, place[1] + step_y * squares


def bounds_of(boxes: Sequence[Box]) -> Box:
    west, north, east, south = zip(*boxes, strict=True)
    return min(west), min(north), max(east), max(south)


class Racer(NamedTuple):
    x: int
    y: int
    facing: int
    shield: int
    rounds: int
    gems: int
    kills: int
    deaths: int
    aimed: bool

    @property
    def place(self) -> Place:
        return self.x, self.y


class Snapshot(NamedTuple):
    turn: int
    racers: tuple[Racer, ...]
    crates: tuple[Place, ...]
    gem: Place | None
    boxes: tuple[Box, ...]  # by seat, or none in a hunt
    winner: int | None


def snapshot(board: Board) -> Snapshot:
    """Copies the first game of a batch into plain values."""
    squares = board.squares[0]
    xs, ys = board.arena.x[squares].tolist(), board.arena.y[squares].tolist()
    places = tuple(zip(xs, ys, strict=True))
    by_seat = (board.facing, board.shield, board.rounds, board.gems, board.kills, board.deaths)
    columns = (array[0].tolist() for array in (*by_seat, board.aim > 0))
    racers = tuple(map(Racer, xs, ys, *columns))
    middles = zip(board.box_x[0].tolist(), board.box_y[0].tolist(), strict=True)
    reaches = board.tunables.box_reach(board.box_gems(board.gems[0])).tolist()
    boxes = ((x - r, y - r, x + r, y + r) for (x, y), r in zip(middles, reaches, strict=True))
    winner = int(board.winner[0])
    return Snapshot(
        int(board.turn[0]),
        racers,
        places[board.options.crates],
        places[terms.GEM] if board.options.has_gem else None,
        tuple(boxes) if board.options.has_gem else (),
        None if winner == terms.NOBODY else winner,
    )
