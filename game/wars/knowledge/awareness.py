"""What a racer knows in tactics, whichever way it faces."""

import numpy as np

from game.common.batch import Array
from game.wars.rules.hulls import CAMPING, MINE_SHOWS, NEAR
from game.wars.rules.tactics.state import TacticsBoard
from game.wars.rules.terms import NOBODY, nowhere_unless


def sensed(board: TacticsBoard, seat: int) -> Array:
    """(games, seats) bool: its side, and whoever is near, locked, hot, camping, or has it."""
    options = board.options
    if options.rule_set.is_stage:
        return board.shield > 0
    squares = board.squares[:, options.racers]
    is_near = board.arena.apart(squares[:, seat], squares.T).T <= NEAR
    is_sensed = is_near | (board.aim > 0) | board.has_fired | (board.still_for >= CAMPING)
    is_sensed |= ~options.is_rival[seat, :-1]
    for player in options.players:
        if options.is_rival[seat, player]:
            is_sensed[:, player] |= has_in_sights(board, player, seat, ~is_sensed[:, player])
    flying: Array = is_sensed & (board.shield > 0)
    return flying


def has_in_sights(board: TacticsBoard, attacker: int, seat: int, among: Array) -> Array:
    """(games,) bool: whether its attack, if it made one now, would reach that seat.

    Only the games in the mask `among` are looked at.
    """
    hull, has = board.options.seat_hulls[attacker], among & (board.shield[:, attacker] > 0)
    looked_at, has = has.nonzero()[0], np.zeros_like(has)
    for games, poses in board.rows(attacker, looked_at) if len(looked_at) else ():
        reaches = board.arena.ranges(poses, board.squares[:, seat].take(games)) - 1 < hull.reach
        if not hull.goes_through and len(rows := reaches.nonzero()[0]):
            reaches[rows] = board.first_in_row(games.take(rows), poses.take(rows))[0] == seat
        has[games] |= reaches
    return has


def threats_to(board: TacticsBoard, seat: int) -> Array:
    """(games, seats) bool: the locked ships and cool rival players that have this seat."""
    options = board.options
    has_seat = np.zeros_like(board.aim, bool)
    for other, hull in enumerate(options.seat_hulls):
        if other in options.players:
            is_armed = ~board.has_fired[:, other] & options.is_rival[seat, other]
        else:
            is_armed = board.aim[:, other] > 0
        if hull.is_lobbed:
            has_seat[:, other] = is_armed & (board.shelling[:, other] == board.squares[:, seat])
        elif other != seat:
            has_seat[:, other] = has_in_sights(board, other, seat, is_armed)
    has_seat[:, seat] = False
    is_threat: Array = has_seat & (board.shield[:, seat, None] > 0)
    return is_threat


def target_of(board: TacticsBoard, seat: int) -> Array:
    """(games,): the rival that is first in its row and within its reach, or NOBODY."""
    first, distance = board.first_in_row(np.arange(len(board)), board.pose(seat))
    is_rival = np.append(board.options.is_rival[seat], [False] * board.drums.shape[1])[first] > 0
    return np.where(is_rival & (distance <= board.options.seat_hulls[seat].reach), first, NOBODY)


def mines_known(board: TacticsBoard, seat: int) -> Array:
    """(games, mines): its own and those near it, with NOWHERE for the rest."""
    shows = board.arena.apart(board.squares[:, seat, None], board.mines) <= MINE_SHOWS
    if seat in board.options.players:
        shows[:, board.mines_of(seat)] = True
    return nowhere_unless(shows, board.mines)
