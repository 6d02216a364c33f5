"""An observation as one row of numbers within ±1, from the racer's own square and facing."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from game.common.batch import Array
from game.wars.knowledge.observing import DRUM, MINE, VENT, WALL
from game.wars.rules import terms
from game.wars.rules.hulls import CAMPING, GEARS, HULLS, MOST_SHIELD, PARRY_REST
from game.wars.rules.rule_sets import RULE_SETS, TACTICS_CRATES

FAR = 10  # squares, at which an offset reaches 1
AROUND = 3  # squares each way, of which tactics gives a map
_STEP_X, _STEP_Y = np.array(terms.FACING_STEPS, np.float32).T


def length_for(seats: int, is_tactics: bool = False) -> int:
    state = 5 + len(HULLS)
    more = seats * state + len(GEARS) * 6 + len(terms.Action) + 5 * (2 * AROUND + 1) ** 2
    return 41 + 10 * (seats - 1) + (more if is_tactics else 0)


def flatten(seen: Mapping[str, Any], game: Mapping[str, Any]) -> Array:
    """Turns MazeWars-v0's observation, of one game or a batch, into MazeWars-v1's.

    `game` is as a bot's `start` is given it: `rules`, `to`, `teams`, `seat` and any `style`.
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
    is_tactics = game.get("style") == terms.TACTICS
    kinds = TACTICS_CRATES if is_tactics else rule_set.crates
    is_green = np.array([kind.is_hollow for kind in kinds for _ in range(kind.copies)])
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
        *(column for mask in (is_green, ~is_green) for column in nearest(parts["crates"][mask])),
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
    if is_tactics:
        for state in (parts["state"], *parts["states"]):
            columns += _state(*state)
        for gear, crate in enumerate(parts["crates"][is_green], 1):
            columns += [parts["gear"][0] == gear, *place(crate[0], crate[1])]
        columns += [*parts["moves"], *_around(parts["floor"], parts["danger"], parts["pose"])]
    return np.array(columns, np.float32).clip(-1, 1).T


def _state(
    shield: Array, hot: Array, parry_in: Array, parrying: Array, still: Array, hull: Array
) -> list[Array]:
    known = (shield / MOST_SHIELD, hot, parry_in / PARRY_REST, parrying, still / CAMPING)
    return [*(np.maximum(each, 0) for each in known), *(hull == n for n in range(len(HULLS)))]


def _around(floor: Array, danger: Array, pose: Array) -> list[Array]:
    """Maps of the danger, walls, drums, vents and mines, from far ahead on the left."""
    x, y, facing = pose.astype(int)
    step_x, step_y = _STEP_X[facing].astype(int), _STEP_Y[facing].astype(int)
    ahead, right = np.mgrid[AROUND : -AROUND - 1 : -1, -AROUND : AROUND + 1].reshape(2, -1)
    xs = x + np.multiply.outer(ahead, step_x) - np.multiply.outer(right, step_y)
    ys = y + np.multiply.outer(ahead, step_y) + np.multiply.outer(right, step_x)
    games = (np.arange(len(x)),) if np.ndim(x) else ()
    at = (ys.clip(0, floor.shape[0] - 1), xs.clip(0, floor.shape[1] - 1), *games)
    return [*danger[at], *(row for thing in (WALL, DRUM, VENT, MINE) for row in floor[at] == thing)]
