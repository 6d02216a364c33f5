"""What a turn was worth to a seat, and what happened to it."""

from collections.abc import Mapping, Sequence

import numpy as np

from game.common.batch import Array
from game.wars.rules.state import Board, Move
from game.wars.rules.terms import GEM

FOR_A_MOVE_NEARER = 0.05  # to the gem
FOR_A_HIT = {True: 0.02, False: 0.15}  # by whether there is a gem. Being hit costs as much


def for_turn(moves: Sequence[Move], seat: int, events: Mapping[str, Array] | None) -> Array:
    """It is shaped if it is given the seat's events."""
    before, after = moves[0].before, moves[-1].after
    rewards: Array = (_score(after, seat) - _score(before, seat)).astype(float)
    if not after.options.rule_set.returns:
        rewards += _fate(after, seat) - _fate(before, seat)
    if events:
        rewards += FOR_A_HIT[after.options.has_gem] * (events["hit"].astype(int) - events["shot"])
    if events and after.options.has_gem:
        nearer = _moves_to_gem(before, seat) - _moves_to_gem(after, seat)
        is_own_doing = (before.squares[:, GEM] == after.squares[:, GEM]) & ~events["destroyed"]
        rewards += FOR_A_MOVE_NEARER * nearer * is_own_doing
    return rewards


def _fate(board: Board, seat: int) -> Array:
    """1 once its side has won, and -1 once it is out without winning."""
    side = board.options.sides[seat]
    return np.where(np.isin(board.winner, side), 1, -1 * ~board.shield[:, side].any(axis=1))


def _score(board: Board, seat: int) -> Array:
    return board.options.scores(board.gems, board.kills)[:, seat]


def _moves_to_gem(board: Board, seat: int) -> Array:
    return board.arena.moves_to(board.pose(seat), board.squares[:, GEM]).astype(int)
