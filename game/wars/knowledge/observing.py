"""A `Sight` as the arrays that a bot is given. docs/bots.md describes each."""

import numpy as np

from game.common.batch import Array
from game.wars.knowledge.sight import Sight, TacticsSight
from game.wars.rules import terms
from game.wars.rules.arena import pose_of
from game.wars.rules.hulls import HULLS

OPEN, WALL, DRUM, VENT, MINE = range(5)  # in `floor`


def observe(sight: Sight) -> dict[str, Array]:
    """Every array has a leading axis of games. The two maps are int8, and the rest int32."""
    arena, is_shown = sight.arena, sight.squares != terms.NOWHERE
    x, y = (
        terms.nowhere_unless(is_shown, axis.take(sight.squares.T).T) for axis in (arena.x, arena.y)
    )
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
    # In memory the games go last, as they do on a board, so nothing is transposed in bulk.
    seen = {name: np.array([p.T for p in parts], np.int32).T for name, parts in fields.items()}
    return seen | _of_tactics(sight, others) if isinstance(sight, TacticsSight) else seen


def _of_tactics(sight: TacticsSight, others: list[int]) -> dict[str, Array]:
    arena, options, games = sight.arena, sight.options, len(sight.square)
    is_hot, parry_in, parry_up, still_for = sight.stances()
    is_out = (sight.deaths > 0) & (not options.rule_set.returns)
    hulls = np.array([list(HULLS).index(hull.name) for hull in options.seat_hulls])
    states = np.broadcast_arrays(
        np.where(is_out, 0, sight.shields()), is_hot, parry_in, np.sign(parry_up), still_for, hulls
    )
    by_seat = np.array([state.T for state in states], np.int8).T

    bare = np.full(arena.is_open.shape, WALL, np.int8)
    bare[arena.is_open] = arena.is_vent * VENT
    floor = bare[None].repeat(games, axis=0)
    starts, cells = np.arange(games) * bare.size, np.flatnonzero(arena.is_open)  # in all the maps
    for thing, squares in ((MINE, sight.mines()), (DRUM, sight.drums)):
        floor.put((starts + cells.take(squares.T))[squares.T != terms.NOWHERE], thing)
    danger = np.zeros_like(floor)
    which, struck = np.divmod(np.flatnonzero(sight.danger()), arena.squares)
    danger.put(starts.take(which) + cells.take(struck), 1)
    seen = {
        "state": by_seat[:, sight.seat],
        "states": by_seat[:, others],
        "gear": sight.gear[:, None],
        "moves": sight.possible_moves(),
    }
    wide = {name: array.astype(np.int32) for name, array in seen.items()}
    return wide | {"floor": floor, "danger": danger}
