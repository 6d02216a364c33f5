"""What a turn was worth to a seat, and what happened to it."""

from collections.abc import Sequence

import numpy as np

from game.common.batch import Array
from game.wars.rules.state import Board, Move
from game.wars.rules.terms import GEM, NOBODY, STEPS, WAIT, Kind

FOR_A_MOVE_NEARER = 0.05  # to the gem
FOR_A_HIT = {True: 0.02, False: 0.15}  # by whether there is a gem. Being hit costs as much
EVENTS = ("bump", "fire", "hit", "kill", "rounds", "shield", "gem", "plunder", "shot", "destroyed")


def for_turn(moves: Sequence[Move], seat: int, shaped: bool) -> Array:
    before, after = moves[0].before, moves[-1].after
    rewards: Array = (_score(after, seat) - _score(before, seat)).astype(float)
    if not after.options.rule_set.returns:
        rewards += _fate(after, seat) - _fate(before, seat)
    if shaped:
        events = events_of(moves, seat, len(after))
        rewards += FOR_A_HIT[after.options.has_gem] * (events["hit"].astype(int) - events["shot"])
    if shaped and after.options.has_gem:
        nearer = _moves_to_gem(before, seat) - _moves_to_gem(after, seat)
        is_own_doing = (before.squares[:, GEM] == after.squares[:, GEM]) & ~events["destroyed"]
        rewards += FOR_A_MOVE_NEARER * nearer * is_own_doing
    return rewards


def events_of(moves: Sequence[Move], seat: int, games: int) -> dict[str, Array]:
    """By name: in which games it happened on this turn."""
    events = np.zeros((len(EVENTS), games), bool)
    for move in moves:
        mover, before, _, did = move
        if before.options.is_tactics:
            _note_records(dict(zip(EVENTS, events, strict=True)), move, seat)
        elif mover == seat:
            refilled = before.options.refills[:, did.crate] > 0
            shot = did.fired, did.victim != NOBODY, did.destroyed
            events[:8] |= (did.bumped, *shot, *refilled, did.took_gem, did.stole)
        else:
            events[8:] |= ((is_hit := did.victim == seat), is_hit & did.destroyed)
    return dict(zip(EVENTS, events, strict=True))


def _note_records(events: dict[str, Array], move: Move, seat: int) -> None:
    """In tactics, `rounds` is any green crate, and only harm to a rival is a hit or a kill."""
    if move.seat == seat:
        events["fire"] |= move.outcome.fired
        events["gem"] |= move.outcome.took_gem
        events["bump"] |= np.isin(move.outcome.chosen, list(STEPS)) & (move.outcome.action == WAIT)
    for each in move.outcome.records:
        own = each.games[np.broadcast_to(each.seat == seat, each.games.shape)]
        is_harm = each.kind in (Kind.HIT, Kind.KILL)
        if is_harm and each.victim == seat:
            events["shot"][each.games] = True
            events["destroyed"][each.games] |= each.kind is Kind.KILL
        elif is_harm and move.after.options.is_rival[seat, each.victim]:
            events["hit"][own] = True
            events["kill"][own] |= each.kind is Kind.KILL
        elif each.kind in (Kind.GEAR, Kind.SHIELD, Kind.PLUNDER):
            events["rounds" if each.kind is Kind.GEAR else each.kind][own] = True


def _fate(board: Board, seat: int) -> Array:
    """1 once its side has won, and -1 once it is out without winning."""
    side = board.options.sides[seat]
    return np.where(np.isin(board.winner, side), 1, -1 * ~board.shield[:, side].any(axis=1))


def _score(board: Board, seat: int) -> Array:
    return board.options.scores(board.gems, board.kills)[:, seat]


def _moves_to_gem(board: Board, seat: int) -> Array:
    return board.arena.moves_to(board.pose(seat), board.squares[:, GEM]).astype(int)
