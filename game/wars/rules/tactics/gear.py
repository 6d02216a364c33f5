"""What each gear does, and when it can be used."""

import numpy as np

from game.common.batch import Array, any_of
from game.wars.rules.arena import pose_of
from game.wars.rules.hulls import GEARS, NO_GEAR, PULSE_PUSHES, Trait
from game.wars.rules.state import nearest_racer
from game.wars.rules.tactics.harm import arrive, hit, strike
from game.wars.rules.tactics.muzzles import STEP_X, STEP_Y
from game.wars.rules.tactics.state import Play, TacticsBoard
from game.wars.rules.terms import NOBODY, NOWHERE, Cause, Kind

BLINK_SQUARES = 2


def can_use(board: TacticsBoard, games: Array, seat: int) -> Array:
    """Gear that would do nothing is kept."""
    gear, can = board.gear[:, seat].take(games), np.zeros(len(games), bool)
    for number, would_work in enumerate((_can_lay, _can_blink, _can_hook, _can_pulse), 1):
        if len(holders := (gear == number).nonzero()[0]):
            can[holders] = would_work(board, games.take(holders), seat)
    return can


def _can_lay(board: TacticsBoard, games: Array, seat: int) -> Array:
    return ~any_of(board.mines.T.take(games, axis=1) == board.squares[games, seat], 0)


def _can_blink(board: TacticsBoard, games: Array, seat: int) -> Array:
    landing = _landing(board, games, seat)
    is_free: Array = (landing != NOWHERE) & ~any_of(board.blockers(games) == landing, 0)
    return is_free


def _can_hook(board: TacticsBoard, games: Array, seat: int) -> Array:
    has_a_catch: Array = _first_racer(board, games, seat) != NOBODY
    return has_a_catch


def _can_pulse(board: TacticsBoard, games: Array, seat: int) -> Array:
    square = board.squares[games, seat]
    beside = np.ascontiguousarray(board.arena.next_square.reshape(-1, 4)[square].T)
    return any_of(any_of(board.blockers(games) == beside[:, None], 1) & (beside != square), 0)


def use(play: Play, games: Array, seat: int) -> None:
    gear = play.board.gear[games, seat]
    play.board.gear[games, seat] = NO_GEAR
    for number, effect in enumerate((lay_mine, blink, hook, pulse), 1):
        if len(using := games[gear == number]):
            play.note_racer(GEARS[number - 1], using, seat)
            effect(play, using, seat)


def lay_mine(play: Play, games: Array, seat: int) -> None:
    """It stays on your square, and goes in front of your others."""
    board = play.board
    own = board.mines[games, board.mines_of(seat)]
    kept = np.take_along_axis(own, np.argsort(own == NOWHERE, axis=1, kind="stable"), axis=1)
    laid = np.column_stack([board.squares[games, seat], kept[:, :-1]])
    board.mines[games, board.mines_of(seat)] = laid


def blink(play: Play, games: Array, seat: int) -> None:
    """Two squares ahead, through whatever is between."""
    play.board.squares[games, seat] = _landing(play.board, games, seat)
    _shifted(play, games, seat, seat)


def hook(play: Play, games: Array, seat: int) -> None:
    """You swap places with the first racer in your row. Both keep their facings."""
    squares, others = play.board.squares, _first_racer(play.board, games, seat)
    squares[games, seat], squares[games, others] = squares[games, others], squares[games, seat]
    _shifted(play, games, seat, seat)
    for other in np.unique(others).tolist():
        _shifted(play, hooked := games[others == other], other, seat)
        if Trait.HARPOON in play.board.options.seat_hulls[seat].traits:
            flying = play.board.facing[hooked, seat]
            hit(play, hooked, other, np.full(len(hooked), seat, np.int8), Cause.BLADE, flying)


def pulse(play: Play, games: Array, seat: int) -> None:
    """Each racer or drum beside you is pushed away. One that is stopped short takes a hit."""
    square = play.board.squares[games, seat]
    for way in range(4):
        flying = np.full(len(games), way, np.int8)
        beside = play.board.arena.next_square.take(pose_of(square, flying))
        is_open = beside != square
        push(play, games[is_open], seat, beside[is_open], flying[is_open], PULSE_PUSHES)


def push(play: Play, games: Array, seat: int, start: Array, flying: Array, squares: int) -> None:
    """Whatever is on the square `start` goes so many squares, or is hit if it is stopped short."""
    board, onward = play.board, play.board.arena.next_square
    seats, blockers, end = len(board.options.seats), board.blockers(games), start
    is_pushed, is_stopped = blockers == start, np.zeros(len(games), bool)
    for _ in range(squares):
        beyond = onward.take(pose_of(end, flying))
        is_stopped |= (beyond == end) | any_of(blockers == beyond, 0)
        end = np.where(is_stopped, end, beyond)
    for blocker, moves in enumerate(is_pushed & (end != start)):
        if blocker >= seats:
            board.drums[games[moves], blocker - seats] = end[moves]
        elif moves.any():
            board.squares[games[moves], blocker] = end[moves]
            _shifted(play, games[moves], blocker, seat)
    culprits = np.full(len(games), seat, np.int8)
    strike(play, games, is_pushed & is_stopped, culprits, Cause.PUSH, flying)


def _shifted(play: Play, games: Array, racer: int, mover: int) -> None:
    """A ship keeps its lock."""
    play.board.moved_by[games[play.board.aim[games, racer] > 0], racer] = mover
    play.note_racer(Kind.SHIFT, games, racer)
    arrive(play, games, racer)


def _landing(board: TacticsBoard, games: Array, seat: int) -> Array:
    arena, square, facing = board.arena, board.squares[games, seat], board.facing[games, seat]
    x = (arena.x[square] + BLINK_SQUARES * STEP_X[facing]).clip(0, arena.width - 1)
    y = (arena.y[square] + BLINK_SQUARES * STEP_Y[facing]).clip(0, arena.height - 1)
    return arena.square_at(x, y)


def _first_racer(board: TacticsBoard, games: Array, seat: int) -> Array:
    racers = board.blockers(games)[board.options.racers]
    return nearest_racer(board.arena.ranges(board.pose(seat).take(games), racers).T)
