"""One game's board in plain Python values, for whatever shows or prints it."""

from collections.abc import Sequence
from typing import NamedTuple

from game.common.batch import Array
from game.wars.rules import terms
from game.wars.rules.arena import Arena
from game.wars.rules.hulls import CAMPING, NO_GEAR
from game.wars.rules.state import Board
from game.wars.rules.tactics.danger import dangers
from game.wars.rules.tactics.state import TacticsBoard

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
    # The rest are of tactics, where one with no shield is out, and lies where it fell.
    hot: bool = False
    parry_in: int = 0
    gear: int = NO_GEAR
    is_parrying: bool = False
    is_camping: bool = False
    stunned: int = 0  # the moves that it will lose, in a stage

    @property
    def place(self) -> Place:
        return self.x, self.y


class Danger(NamedTuple):
    place: Place
    by: terms.Cause


class Snapshot(NamedTuple):
    turn: int
    racers: tuple[Racer, ...]
    crates: tuple[Place | None, ...]  # None for one that is gone for good
    gem: Place | None
    boxes: tuple[Box, ...]  # by seat, or none in a hunt
    winner: int | None
    danger: tuple[Danger, ...] = ()
    drums: tuple[Place | None, ...] = ()
    mines: tuple[Place, ...] = ()


def snapshot(board: Board) -> Snapshot:
    """Copies the first game of a batch into plain values."""
    squares = board.squares[0]
    xs, ys = board.arena.x[squares].tolist(), board.arena.y[squares].tolist()
    places = places_of(board.arena, squares)
    by_seat = (board.facing, board.shield, board.rounds, board.gems, board.kills, board.deaths)
    states = [*by_seat, board.aim > 0]
    if isinstance(board, TacticsBoard):
        is_camping = board.still_for >= CAMPING
        states += board.has_fired, board.parry_in, board.gear, board.parry_up > 0, is_camping
        states += [board.stunned] * board.options.rule_set.is_stage
    columns = (array[0].tolist() for array in states)
    racers = tuple(map(Racer, xs, ys, *columns))
    middles = zip(board.box_x[0].tolist(), board.box_y[0].tolist(), strict=True)
    reaches = board.tunables.box_reach(board.box_gems(board.gems[0])).tolist()
    boxes = ((x - r, y - r, x + r, y + r) for (x, y), r in zip(middles, reaches, strict=True))
    winner = int(board.winner[0])
    shown = Snapshot(
        int(board.turn[0]),
        racers,
        places[board.options.crates],
        places[terms.GEM] if board.options.has_gem else None,
        tuple(boxes) if board.options.hides_gem else (),
        None if winner == terms.NOBODY else winner,
    )
    if not isinstance(board, TacticsBoard):
        return shown
    return shown._replace(
        danger=tuple(
            Danger(board.arena.place_of(square), by)
            for by, games, is_struck in (dangers(board) if shown.winner is None else ())
            for square in (is_struck[0].nonzero()[0] if games[0] == 0 else ())
        ),
        drums=places_of(board.arena, board.drums[0]),
        mines=tuple(filter(None, places_of(board.arena, board.mines[0]))),
    )


def places_of(arena: Arena, squares: Array) -> tuple[Place | None, ...]:
    """With None for NOWHERE."""
    parts = zip(squares.tolist(), arena.x[squares].tolist(), arena.y[squares].tolist(), strict=True)
    return tuple([None if square == terms.NOWHERE else (x, y) for square, x, y in parts])
