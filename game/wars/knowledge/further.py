"""What a screen shows beyond the observation: a bot's further keys, and an environment's `info`."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from game.common.batch import Array
from game.wars.knowledge.looking import look
from game.wars.knowledge.observing import observe
from game.wars.knowledge.sight import Sight
from game.wars.rules import rivals
from game.wars.rules.state import Board, Move
from game.wars.rules.terms import BEHIND, IS_STEP, NOBODY, WAIT, Kind, nowhere_unless

EVENTS = ("bump", "fire", "hit", "kill", "rounds", "shield", "gem", "plunder", "shot", "destroyed")


def seen_by(board: Board, seat: int, last_turn: Sequence[Move]) -> dict[str, list[Any]]:
    """All that a bot is given in the first game, as lists."""
    sight = look(board, seat)
    seen = observe(sight) | further(board, sight, last_turn)
    by_seat = events_by_seat(last_turn, len(board.options.seats), len(board)).values()
    events = [int(happened[seat, 0]) for happened in by_seat]
    return {name: array[0].tolist() for name, array in seen.items()} | {"events": events}


def further(board: Board, sight: Sight, last_turn: Sequence[Move]) -> dict[str, Array]:
    """Every array has a leading axis of games."""
    options, seat = board.options, sight.seat
    others = [other for other in range(len(options.seats)) if other != seat]
    mates = np.full((4, len(others), len(board)), -1, np.int32)
    tempers = np.full((len(others), len(board)), -1, np.int32)
    mates[0] = 0
    for row, other in enumerate(others):
        if other in options.sides[seat]:
            pose = *board.arena.places[:, board.squares[:, other]], board.facing[:, other]
            mates[0, row] = 1
            mates[1:, row] = nowhere_unless(board.shield[:, other] > 0, np.array(pose))
        if rivals.has_temper(options, other):
            tempers[row] = rivals.tempers(board.seed, options, other)
    return {
        "shields": sight.shields()[:, others].astype(np.int32),
        "mates": mates.T,
        "tempers": tempers.T,
        "hit_from": _hit_from(board, seat, last_turn),
    }


def _hit_from(board: Board, seat: int, moves: Sequence[Move]) -> Array:
    """(games, 4): who hit this seat from each side, as it faces now."""
    culprits = np.full((len(board), 4), NOBODY, np.int32)

    def note(games: Array, by: Array | int, flying: Array | int) -> None:
        culprits[games, (flying + BEHIND - board.facing[games, seat]) & 3] = by

    for move in moves:
        if board.options.is_tactics:
            for hit in move.hits():
                if hit.victim == seat:
                    note(hit.games, hit.seat, hit.facing)
        elif len(games := (move.outcome.victim == seat).nonzero()[0]):
            note(games, move.seat, move.before.facing[games, move.seat])
    return culprits


def events_by_seat(moves: Sequence[Move], seats: int, games: int) -> dict[str, Array]:
    """By name, (seats, games) bool: to whom it happened on this turn."""
    events = np.zeros((len(EVENTS), seats, games), bool)
    by_name = dict(zip(EVENTS, events, strict=True))
    for move in moves:
        mover, before, _, did = move
        if before.options.is_tactics:
            _note_records(by_name, move)
            continue
        refilled = (row.take(did.crate) > 0 for row in before.options.refills)
        is_hit = did.victim != NOBODY
        shot = did.fired, is_hit, did.destroyed
        events[:8, mover] |= (did.bumped, *shot, *refilled, did.took_gem, did.stole)
        if len(hits := is_hit.nonzero()[0]):
            by_name["shot"][did.victim[hits], hits] = True
            by_name["destroyed"][did.victim[hits], hits] |= did.destroyed[hits]
    return by_name


def _note_records(events: dict[str, Array], move: Move) -> None:
    """In tactics, `rounds` is any green crate, and only harm to a rival is a hit or a kill."""
    seat, _, after, did = move
    events["fire"][seat] |= did.fired
    events["gem"][seat] |= did.took_gem
    is_stopped = IS_STEP.take(did.chosen) & (did.action == WAIT)
    events["bump"][seat] |= is_stopped if did.moving is None else is_stopped & did.moving
    for each in did.records:
        if each.kind in (Kind.HIT, Kind.KILL):
            culprits = np.broadcast_to(each.seat, each.games.shape)
            by_a_rival = after.options.is_rival[each.victim].take(culprits)
            dealt, taken = (culprits[by_a_rival], each.games[by_a_rival]), (each.victim, each.games)
            events["hit"][dealt] = events["shot"][taken] = True
            if each.kind is Kind.KILL:
                events["kill"][dealt] = events["destroyed"][taken] = True
        elif each.kind in (Kind.GEAR, Kind.SHIELD, Kind.PLUNDER):
            events["rounds" if each.kind is Kind.GEAR else each.kind][each.seat, each.games] = True
