"""What each gear does, and when it can be used."""

import numpy as np

from game.common.batch import Array, any_of
from game.wars.rules.arena import pose_of
from game.wars.rules.hulls import BLINK, GEARS, HOOK, MINE, NO_GEAR, PULSE, PULSE_PUSHES
from game.wars.rules.state import nearest_racer
from game.wars.rules.tactics.harm import arrive, strike
from game.wars.rules.tactics.state import Play, TacticsBoard
from game.wars.rules.terms import FACING_STEPS, NOBODY, NOWHERE, Cause, Kind

BLINK_SQUARES = 2
_STEP_X, _STEP_Y = np.array(FACING_STEPS, np.int8).T


def can_use(board: TacticsBoard, games: Array, seat: int) -> Array:
    """Gear that would do nothing is kept."""
    gear, square = board.gear[games, seat], board.squares[games, seat]
    can = np.zeros(len(games), bool)
    if MINE in gear:
        can |= (gear == MINE) & (board.mines[games] != square[:, None]).all(axis=1)
    if BLINK in gear:
        landing = _landing(board, games, seat)
        is_free = (landing != NOWHERE) & (board.blockers(games) != landing).all(axis=0)
        can |= (gear == BLINK) & is_free
    if HOOK in gear:
        can |= (gear == HOOK) & (_first_racer(board, games, seat) != NOBODY)
    if PULSE in gear:
        beside = board.arena.next_square.reshape(-1, 4)[square].T[:, None]
        is_beside = (board.blockers(games) == beside) & (beside != square)
        can |= (gear == PULSE) & is_beside.any(axis=(0, 1))
    return can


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
        _shifted(play, games[others == other], other, seat)


def pulse(play: Play, games: Array, seat: int) -> None:
    """Each racer or drum beside you is pushed away. One that is stopped short takes a hit."""
    board, onward = play.board, play.board.arena.next_square
    square, seats = board.squares[games, seat], len(board.options.seats)
    culprits = np.full(len(games), seat, np.int8)
    for way in range(4):
        flying = np.full(len(games), way, np.int8)
        start = end = onward.take(pose_of(square, flying))
        blockers = board.blockers(games)
        is_pushed = (blockers == start) & (start != square)
        is_stopped = np.zeros(len(games), bool)
        for _ in range(PULSE_PUSHES):
            beyond = onward.take(pose_of(end, flying))
            is_stopped |= (beyond == end) | any_of(blockers == beyond, 0)
            end = np.where(is_stopped, end, beyond)
        for blocker, moves in enumerate(is_pushed & (end != start)):
            if blocker >= seats:
                board.drums[games[moves], blocker - seats] = end[moves]
            elif moves.any():
                board.squares[games[moves], blocker] = end[moves]
                _shifted(play, games[moves], blocker, seat)
        strike(play, games, is_pushed & is_stopped, culprits, Cause.PUSH, flying)


def _shifted(play: Play, games: Array, racer: int, mover: int) -> None:
    """A ship keeps its lock."""
    play.board.moved_by[games[play.board.aim[games, racer] > 0], racer] = mover
    play.note_racer(Kind.SHIFT, games, racer)
    arrive(play, games, racer)


def _landing(board: TacticsBoard, games: Array, seat: int) -> Array:
    arena, square, facing = board.arena, board.squares[games, seat], board.facing[games, seat]
    x = (arena.x[square] + BLINK_SQUARES * _STEP_X[facing]).clip(0, arena.width - 1)
    y = (arena.y[square] + BLINK_SQUARES * _STEP_Y[facing]).clip(0, arena.height - 1)
    return arena.square_at(x, y)


def _first_racer(board: TacticsBoard, games: Array, seat: int) -> Array:
    return nearest_racer(
        board.arena.ranges(board.pose(seat).take(games), board.racers()[games].T).T
    )
