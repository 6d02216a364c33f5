"""A `Sight` as the arrays that a bot is given. docs/bots.md describes each."""

from typing import Any

import numpy as np
from gymnasium import spaces

from game.common.batch import Array
from game.wars.knowledge.sight import Sight
from game.wars.rules import terms
from game.wars.rules.arena import pose_of

UNSEEN = -1
_SEATS = len(terms.USUAL_SEATS)
_SHIPS = slice(1, _SEATS)
_MOST = np.iinfo(np.int32).max


def observation_space(size: int) -> spaces.Space[Any]:
    def rows(shape: tuple[int, ...], low: list[int], high: list[int]) -> spaces.Box:
        lows, highs = (np.broadcast_to(bound, shape).astype(np.int32) for bound in (low, high))
        return spaces.Box(lows, highs, dtype=np.int32)

    last = size - 2
    thing_low, thing_high = [UNSEEN, UNSEEN, 0, 0], [last, last, 1, last - 1]
    return spaces.Dict(
        {
            "pose": rows((3,), [1, 1, 0], [last, last, 3]),
            "clear": rows((4,), [0], [last - 1]),
            "gauges": rows((2,), [0], [terms.MAX_ROUNDS, terms.MAX_SHIELD]),
            "clock": rows((2,), [1, 0], [_MOST, terms.TURNS_OUT_OF_REACH]),
            "table": rows((_SEATS, 3), [0], [terms.USUAL_TARGET, _MOST, _MOST]),
            "ships": rows((3, 6), [*thing_low, UNSEEN, 0], [*thing_high, 3, 1]),
            "crates": rows((6, 4), thing_low, thing_high),
            "gem": rows((4,), thing_low, thing_high),
            "box": rows((4,), [UNSEEN], [last]),
            "warnings": rows((4,), [0], [1]),
        }
    )


def observe(sight: Sight) -> dict[str, Array]:
    """Every array has a leading axis of games."""
    arena, seen = sight.arena, sight.squares != terms.NOWHERE
    x, y = (terms.nowhere_unless(seen, axis.take(sight.squares.T).T) for axis in (arena.x, arena.y))
    things = (x, y, sight.in_view, sight.ranges.view(np.int8))
    facings = (sight.facing + np.arange(4, dtype=np.int8)[:, None]) & 3
    box = sight.box()
    bounds = np.hstack([box.first, box.last]).clip(1, arena.width - 2)
    turns_until_reach = np.maximum(terms.TURNS_OUT_OF_REACH - sight.turn % terms.BOB_TURNS, 0)
    fields = {
        "pose": (*sight.place.T, sight.facing),
        "clear": arena.clear_run.take(pose_of(sight.square, facings)),
        "gauges": (sight.rounds, sight.shield),
        "clock": (sight.turn, turns_until_reach),
        "table": (sight.gems, sight.kills, sight.deaths),
        "ships": [column[:, _SHIPS] for column in (*things, sight.facings(), sight.seen_aimed())],
        "crates": [column[:, terms.CRATES] for column in things],
        "gem": [column[:, terms.GEM] for column in things],
        "box": terms.nowhere_unless(box.on_radar, bounds.T),
        "warnings": sight.warnings().T,
    }
    return {name: np.stack(list(parts), axis=-1, dtype=np.int32) for name, parts in fields.items()}
