"""The squares that may be struck before a player next moves."""

from collections.abc import Iterator

import numpy as np

from game.common.batch import Array, any_of, remainder, some
from game.wars.rules.arena import RANGE_BITS
from game.wars.rules.hulls import EDGE_FROM, EDGE_PERIOD, VENT_PERIOD
from game.wars.rules.tactics.state import TacticsBoard
from game.wars.rules.terms import Cause

Danger = tuple[Cause, Array, Array]  # with some games, and a (games, squares) mask for those


def danger(board: TacticsBoard) -> Array:
    """(games, squares) bool."""
    squares = np.zeros((len(board), board.arena.squares), bool)
    for _, games, struck in dangers(board):
        squares[games] |= struck
    return squares


def dangers(board: TacticsBoard) -> Iterator[Danger]:
    attacks = list(_locked_attacks(board))
    yield from attacks
    if attacks and board.drums.size:
        yield from _bursts(board, attacks)
    yield from hazards(board)


def hazards(board: TacticsBoard) -> Iterator[Danger]:
    """What the vents and the edge will hit at the end of this turn."""
    arena = board.arena
    if some(arena.is_vent):
        games = (remainder(board.turn, VENT_PERIOD) == 0).nonzero()[0]
        if len(games):
            yield Cause.VENT, games, np.broadcast_to(arena.is_vent, (len(games), arena.squares))
    if not board.options.rule_set.returns and len(games := (board.turn >= EDGE_FROM).nonzero()[0]):
        yield Cause.EDGE, games, arena.ring <= (board.turn[games, None] - EDGE_FROM) // EDGE_PERIOD


def _locked_attacks(board: TacticsBoard) -> Iterator[Danger]:
    """A row counts through racers and drums, since any of them may be gone by then."""
    arena = board.arena
    for seat in board.options.ships:
        if len(games := board.aim[:, seat].nonzero()[0]):
            hull = board.options.seat_hulls[seat]
            if hull.is_lobbed:
                struck = board.shelling[games, seat, None] == np.arange(arena.squares)
            else:
                ranges = arena.views.take(board.pose(seat).take(games), axis=0) & RANGE_BITS
                struck = ranges - 1 < hull.reach  # a range of 0 wraps round
            yield hull.attack, games, struck


def _bursts(board: TacticsBoard, attacks: list[Danger]) -> Iterator[Danger]:
    """Round each drum that an attack may hit, and round each that such a burst would."""
    arena = board.arena
    is_lit = np.zeros(board.drums.shape, bool)
    for _, games, struck in attacks:
        is_lit[games] |= np.take_along_axis(struck, board.drums[games], axis=1)
    is_lit &= board.drums >= 0
    if not len(games := any_of(is_lit, 1).nonzero()[0]):
        return
    drums, is_lit = board.drums[games], is_lit[games]
    struck = np.zeros((len(games), arena.squares), bool)
    newly_lit = is_lit
    while some(newly_lit):
        rows, columns = newly_lit.nonzero()
        struck[rows[:, None], arena.next_square.reshape(-1, 4)[drums[rows, columns]]] = True
        newly_lit = np.take_along_axis(struck, drums, axis=1) & (drums >= 0) & ~is_lit
        is_lit = is_lit | newly_lit
    yield Cause.DRUM, games, struck
