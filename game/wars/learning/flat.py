"""An observation as one row of numbers within ±1, from the racer's own square and facing."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from game.common.batch import Array
from game.wars.rules import terms
from game.wars.rules.rule_sets import GAUGES, RULE_SETS

FAR = 10  # squares, at which an offset reaches 1
_STEP_X, _STEP_Y = np.array(terms.FACING_STEPS, np.float32).T


def length_for(seats: int) -> int:
    return 41 + 10 * (seats - 1)


def flatten(seen: Mapping[str, Any], game: Mapping[str, Any]) -> Array:
    """Turns MazeWars-v0's observation, of one game or a batch, into MazeWars-v1's.

    `game` has `rules`, `to`, `teams` and `seat`, as a bot's `start` is given them.
    """
    # Games go last, so that each column is worked out from whole rows.
    last = -1 if np.ndim(seen["pose"]) > 1 else 0
    parts = {
        name: np.moveaxis(array, 0, last).astype(np.float32, "C") for name, array in seen.items()
    }
    (x, y, facing), seat = parts["pose"], game["seat"]
    step_x, step_y = _STEP_X[facing.astype(int)], _STEP_Y[facing.astype(int)]

    def place(at_x: Array, at_y: Array) -> list[Array]:
        """Whether it is known, how far ahead and right it is, and the signs of those."""
        is_known = at_x > 0
        east, south = (at_x - x) * is_known, (at_y - y) * is_known
        ahead, right = east * step_x + south * step_y, south * step_x - east * step_y
        return [is_known, ahead / FAR, right / FAR, np.sign(ahead), np.sign(right)]

    def nearest(crates: Array) -> list[Array]:
        gaps = abs(crates[:, 0] - x) + abs(crates[:, 1] - y) + 999 * (crates[:, 0] < 0)
        return place(*np.take_along_axis(crates[:, :2], gaps.argmin(axis=0)[None, None], 0)[0])

    rule_set = RULE_SETS[game["rules"]]
    fills = np.array([kind.gauge for kind in rule_set.crates for _ in range(kind.copies)])
    teams = game["teams"] or range(len(parts["table"]))
    own = parts["table"][:, 0 if rule_set.has_gem else 1] / game["to"]
    scores = [sum(own[s] for s, other in enumerate(teams) if other == team) for team in teams]
    (rounds, shield), gem, (west, north, east, south) = parts["gauges"], parts["gem"], parts["box"]
    columns = [
        *(parts["clear"] > 0),
        *(parts["clear"] / FAR),
        *(rounds / terms.MAX_ROUNDS, shield / terms.MAX_SHIELD),
        *(parts["clock"][1] / terms.TURNS_OUT_OF_REACH, scores[seat]),
        *parts["warnings"],
        *place(gem[0], gem[1]),
        (gem[0] == x) & (gem[1] == y),
        *place((west + east) / 2, (north + south) / 2),
        (west <= x) & (x <= east) & (north <= y) & (y <= south),
        *(column for gauge in GAUGES for column in nearest(parts["crates"][fills == gauge])),
        gem[3] > 0,
        parts["clock"][1] == 0,
        parts["ships"][:, 3].max(axis=0) > 0,
    ]
    others = (other for other in range(len(scores)) if other != seat)
    for other, (ship_x, ship_y, _, _, heading, aimed) in zip(others, parts["ships"], strict=True):
        turn, is_known = (heading - facing).astype(int) & 3, heading >= 0
        is_mate = np.full_like(x, teams[other] == teams[seat])
        facings = -_STEP_Y[turn] * is_known, _STEP_X[turn] * is_known
        columns += [*place(ship_x, ship_y), *facings, aimed, scores[other], is_mate]
    return np.array(columns, np.float32).clip(-1, 1).T
