"""The squares that may be struck before a player next moves."""

from collections.abc import Iterator

import numpy as np

from game.common.batch import Array, any_of, remainder, some
from game.wars.rules.arena import RANGE_BITS
from game.wars.rules.hulls import EDGE_PERIOD, VENT_PERIOD
from game.wars.rules.tactics.muzzles import blast_of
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
    """What the vents, the edge and a ship that arrives will hit at the end of this turn."""
    arena, rule_set = board.arena, board.options.rule_set
    if some(arena.is_vent):
        games = (remainder(board.turn, VENT_PERIOD) == 0).nonzero()[0]
        if len(games):
            yield Cause.VENT, games, np.broadcast_to(arena.is_vent, (len(games), arena.squares))
    if not rule_set.returns and len(games := (board.turn >= rule_set.edge_from).nonzero()[0]):
        rings = (board.turn[games, None] - rule_set.edge_from) // EDGE_PERIOD
        yield Cause.EDGE, games, arena.ring <= rings
    if rule_set.arrivals and len(games := (board.arriving[:, 0] >= 0).nonzero()[0]):
        yield Cause.ARRIVAL, games, board.arriving[games] == np.arange(arena.squares)


def _locked_attacks(board: TacticsBoard) -> Iterator[Danger]:
    """A row counts through racers and drums, since any of them may be gone by then."""
    arena = board.arena
    for seat in board.options.ships:
        if not len(locked := board.aim[:, seat].nonzero()[0]):
            continue
        if (hull := board.options.seat_hulls[seat]).is_lobbed:
            for form, games in board.forms(seat, locked):
                targets, facings = board.shelling[games, seat], board.facing[games, seat]
                for squares in blast_of(arena, form, targets, facings):
                    yield hull.attack, games, squares[:, None] == np.arange(arena.squares)
        else:
            for games, poses in board.rows(seat, locked):
                ranges = arena.views.take(poses, axis=0) & RANGE_BITS
                yield hull.attack, games, ranges - 1 < hull.reach  # a range of 0 wraps round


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
