"""An observation as one row of numbers within ±1, from the racer's own square and facing."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from game.common.batch import Array
from game.wars.knowledge.observing import DRUM, MINE, VENT, WALL
from game.wars.rules import terms
from game.wars.rules.hulls import CAMPING, GEARS, HULLS, MOST_SHIELD, PARRY_REST
from game.wars.rules.rule_sets import RULE_SETS, TACTICS_CRATES

FAR = 10  # squares, at which an offset reaches 1
AROUND = 3  # squares each way, of which tactics gives a map
_IN_DANGER = 8
_STEP_X, _STEP_Y = np.array(terms.FACING_STEPS, np.float32).T


def length_for(seats: int, is_tactics: bool = False) -> int:
    state = 5 + len(HULLS)
    more = seats * state + len(GEARS) * 6 + len(terms.Action) + 5 * (2 * AROUND + 1) ** 2
    return 41 + 10 * (seats - 1) + (more if is_tactics else 0)


def flatten(seen: Mapping[str, Any], game: Mapping[str, Any]) -> Array:
    """Turns MazeWars-v0's observation, of one game or a batch, into MazeWars-v1's.

    `game` is as a bot's `start` is given it: `rules`, `to`, `teams`, `seat` and any `style`.
    """
    if np.ndim(seen["pose"]) > 1:
        return flatten_seats([(seen, game)])
    row: Array = flatten({name: np.asarray(part)[None] for name, part in seen.items()}, game)[0]
    return row


def flatten_seats(seats: Sequence[tuple[Mapping[str, Any], Mapping[str, Any]]]) -> Array:
    """From a batch's observations at several seats: a row for each, with a game's rows together."""
    games, racers, _ = seats[0][0]["table"].shape
    is_tactics = seats[0][1].get("style") == terms.TACTICS
    columns = np.empty((length_for(racers, is_tactics), games * len(seats)), np.float32)
    for count, by_seat in enumerate(zip(*(_numbers(*seat) for seat in seats), strict=True), 1):
        column = columns[count - 1]
        for row, values in enumerate(by_seat):
            column[row :: len(seats)] = values
    columns[:count].clip(-1, 1, out=columns[:count])
    if is_tactics:
        maps = np.stack([_around(seen) for seen, _ in seats], axis=1)
        squares = np.ascontiguousarray(maps.reshape(games * len(seats), -1).T)
        kinds = squares & ~_IN_DANGER
        layers = squares >= _IN_DANGER, *(kinds == kind for kind in (WALL, DRUM, VENT, MINE))
        np.concatenate(layers, out=columns[count:])
    return columns.T


def _numbers(seen: Mapping[str, Any], game: Mapping[str, Any]) -> list[Array]:
    """The columns of all but the maps."""
    # Games go last, so that each column is worked out from whole rows.
    parts = {
        name: np.moveaxis(array, 0, -1).astype(np.float32, "C")
        for name, array in seen.items()
        if name not in ("floor", "danger")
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
        gaps = abs(crates[:, 0] - x) + abs(crates[:, 1] - y) + (crates[:, 0] < 0) * np.float32(999)
        least, found = gaps[0], crates[0, :2]
        for gap, crate in zip(gaps[1:], crates[1:, :2], strict=True):
            least, found = np.minimum(gap, least), found + (crate - found) * (gap < least)
        return place(*found)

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
        columns += list(parts["moves"])
    return columns


def _state(
    shield: Array, hot: Array, parry_in: Array, parrying: Array, still: Array, hull: Array
) -> list[Array]:
    known = (shield / MOST_SHIELD, hot, parry_in / PARRY_REST, parrying, still / CAMPING)
    return [*(np.maximum(each, 0) for each in known), *(hull == n for n in range(len(HULLS)))]


def _around(seen: Mapping[str, Any]) -> Array:
    """(games, squares) int8: the floor near the racer, with a bit for danger."""
    games, height, width = seen["floor"].shape
    x, y, facing = seen["pose"].T
    places = _windows(height, width).take((y * width + x) * 4 + facing, axis=0)
    places += np.arange(games)[:, None] * (height * width)
    marked = seen["floor"] | seen["danger"] * np.int8(_IN_DANGER)
    around: Array = marked.take(places, mode="clip").astype(np.int8, copy=False)
    return around


@lru_cache(maxsize=2)
def _windows(height: int, width: int) -> Array:
    """By y, x and facing: the near squares in a flattened map, from far ahead on the left."""
    y, x, facing = (axis[..., None] for axis in np.ogrid[:height, :width, :4])
    step_x, step_y = _STEP_X[facing].astype(int), _STEP_Y[facing].astype(int)
    ahead, right = np.mgrid[AROUND : -AROUND - 1 : -1, -AROUND : AROUND + 1].reshape(2, -1)
    xs, ys = x + ahead * step_x - right * step_y, y + ahead * step_y + right * step_x
    places: Array = ys.clip(0, height - 1) * width + xs.clip(0, width - 1)
    return places.reshape(-1, len(ahead))
