"""A `Sight` as the arrays that a bot is given. docs/bots.md describes each."""

from typing import Any

import numpy as np

from game.common.batch import Array
from game.wars.knowledge.sight import Sight
from game.wars.rules import terms
from game.wars.rules.arena import pose_of


def observe(sight: Sight) -> dict[str, Array]:
    """Every array has a leading axis of games."""
    arena, seen = sight.arena, sight.squares != terms.NOWHERE
    x, y = (terms.nowhere_unless(seen, axis.take(sight.squares.T).T) for axis in (arena.x, arena.y))
    things = (x, y, sight.in_view, sight.ranges.view(np.int8))
    facings = (sight.facing + np.arange(4, dtype=np.int8)[:, None]) & 3
    box = sight.box()
    bounds = np.hstack([box.first, box.last]).clip(1, (arena.width - 2, arena.height - 2) * 2)
    others = [seat for seat in range(len(sight.options.seats)) if seat != sight.seat]
    turns_until_reach = np.maximum(terms.TURNS_OUT_OF_REACH - sight.turn % terms.BOB_TURNS, 0)
    fields = {
        "pose": (*sight.place.T, sight.facing),
        "clear": arena.clear_run.take(pose_of(sight.square, facings)),
        "gauges": (sight.rounds, sight.shield),
        "clock": (sight.turn, turns_until_reach),
        "table": (sight.gems, sight.kills, sight.deaths),
        "ships": [column[:, others] for column in (*things, sight.facings(), sight.seen_aimed())],
        "crates": [column[:, sight.options.crates] for column in things],
        "gem": [column[:, terms.GEM] for column in things],
        "box": terms.nowhere_unless(box.on_radar & sight.options.has_gem, bounds.T),
        "warnings": sight.warnings().T,
    }
    return {name: np.stack(list(parts), axis=-1, dtype=np.int32) for name, parts in fields.items()}


def seen_by(sight: Sight) -> dict[str, list[Any]]:
    """The first game's, as lists."""
    return {name: array[0].tolist() for name, array in observe(sight).items()}
