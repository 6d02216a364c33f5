"""Games played by the pilot with no window, as a line of data for every move."""

from collections.abc import Iterator, Sequence

import numpy as np

from game.common.contract import Request
from game.common.replay import Data
from game.wars.arenas import arena_for
from game.wars.gauntlet.piloting import play_run, rules_for
from game.wars.match.bots import running
from game.wars.match.match import Match
from game.wars.match.world import start_world
from game.wars.rules import terms
from game.wars.rules.events import Event, events_of
from game.wars.rules.hulls import GEAR_NAMES
from game.wars.rules.options import Options
from game.wars.rules.snapshot import Racer, Snapshot, snapshot
from game.wars.rules.state import Board, Move
from game.wars.rules.terms import NOBODY

_OF_EVERY_RACER = Racer._fields[: Racer._fields.index("hot")]


def trace(request: Request[Options], seeds: range) -> Iterator[Data]:
    """For each game, its opening and then each move."""
    options = request.options
    if options.gauntlet:
        yield from (line for seed in seeds for line in _run(options, seed))
        return
    with running(request) as bots:
        for seed in seeds:
            arena, _ = arena_for(options, seed, request.level)
            match = Match(start_world(options, [seed], arena), bots)
            yield _opening(match.board)
            for moves in match.play_out():
                yield from _turn(moves)


def _run(options: Options, seed: int) -> Iterator[Data]:
    """Each stage is a game."""
    for (standing, board), moves in play_run(rules_for(options, seed)):
        if not moves:
            yield _opening(board) | {"stage": standing.stage + 1, "perks": standing.perks}
        yield from _turn(moves)


def _opening(board: Board) -> Data:
    arena, options = board.arena, board.options
    place = {"rows": arena.rows()} | (arena.fixture_places() if options.is_tactics else {})
    return _line(board, 0) | options.told() | place


def _turn(moves: Sequence[Move]) -> Iterator[Data]:
    for move in moves:
        if move.before.winner[0] == NOBODY:
            yield _line(move.after, int(moves[0].before.turn[0]), move)


def _line(board: Board, turn: int, move: Move | None = None) -> Data:
    shown, options = snapshot(board), board.options
    crates: dict[str, list[object]] = {"round_crates": [], "shield_crates": []}
    crates |= {"gear_crates": []} if options.is_tactics else {}
    for kind, place in zip(options.crate_kinds, shown.crates, strict=True):
        holds = [kind.name] if kind.gauge == terms.Kind.GEAR else []
        crates.setdefault(kind.listed_as, []).extend([(*place, *holds)] if place else [])
    in_reach = bool(terms.gem_in_reach(np.array(turn)))
    return {
        "turn": turn,
        "seat": move.seat if move else None,
        "action": terms.ACTION_NAMES[move.outcome.action[0]] if move else None,
        "events": list(map(_event, events_of(move))) if move else [],
        "racers": [_racer(racer, options) for racer in shown.racers],
        "gem": shown.gem and {"x": shown.gem[0], "y": shown.gem[1], "in_reach": in_reach},
        "boxes": shown.boxes,
        **crates,
        **(_floor(shown) if options.is_tactics else {}),
        "winner": shown.winner,
    }


def _event(event: Event) -> Data:
    more = {"victim": event.victim, "by": event.by}
    return {"kind": event.kind, "seat": None if event.seat == NOBODY else event.seat} | {
        key: value for key, value in more.items() if value is not None
    }


def _racer(racer: Racer, options: Options) -> Data:
    data = {name: getattr(racer, name) for name in _OF_EVERY_RACER}
    data["facing"] = terms.FACING_NAMES[racer.facing]
    if options.rule_set.is_stage:
        data["stunned"] = racer.stunned
    if options.is_tactics:
        data |= {"hot": racer.hot, "parry_in": racer.parry_in, "gear": GEAR_NAMES[racer.gear]}
        data |= {"parrying": racer.is_parrying} | ({} if racer.shield else {"x": None, "y": None})
    return data


def _floor(shown: Snapshot) -> Data:
    return {
        "danger": sorted({each.place for each in shown.danger}),
        "drums": list(filter(None, shown.drums)),
        "mines": shown.mines,
    }
