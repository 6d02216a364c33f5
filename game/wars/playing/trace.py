"""One game, move by move, as the objects that `simulate --trace` prints."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from game.wars.options import Options
from game.wars.playing.bench import Bench, terms_of
from game.wars.playing.race import arena_for, play_turn, start_race
from game.wars.playing.simulation import TURN_LIMIT
from game.wars.rules import terms
from game.wars.rules.events import Event, events_of
from game.wars.rules.snapshot import Snapshot, snapshot


def trace(
    options: Options, seed: int, level: Path | None, bench: Bench
) -> Iterator[dict[str, Any]]:
    race = bench.seat(start_race(options, [seed], arena_for(options, seed, level)[0]))
    opening: dict[str, Any] = {"turn": 0, "seat": None, "action": None, "events": []} | _board(
        snapshot(race.board), 0
    )
    yield opening | terms_of(race.board)
    for turn in range(1, TURN_LIMIT + 1):
        race, moves = play_turn(race)
        for move in moves:
            after = snapshot(move.after)
            yield {
                "turn": turn,
                "seat": move.seat,
                "action": terms.Action(int(move.outcome.action[0])).name.lower(),
                "events": [_event(event) for event in events_of(move)],
                **_board(after, turn),
            }
            if after.winner is not None:
                return


def _event(event: Event) -> dict[str, Any]:
    victim = {} if event.victim is None else {"victim": event.victim}
    return {"kind": event.kind, "seat": event.seat, **victim}


def _board(board: Snapshot, turn: int) -> dict[str, Any]:
    in_reach = bool(terms.gem_in_reach(np.array(turn)))
    return {
        "racers": [
            racer._asdict() | {"facing": terms.FACING_NAMES[racer.facing]} for racer in board.racers
        ],
        "gem": board.gem and {"x": board.gem[0], "y": board.gem[1], "in_reach": in_reach},
        "boxes": board.boxes,
        "round_crates": board.round_crates,
        "shield_crates": board.shield_crates,
        "winner": board.winner,
    }
