"""What a screen can show from one pose, with its widest view and its radar."""

import math
from functools import cache, lru_cache

import numpy as np

from game.common.batch import Array
from game.wars.rules import optics
from game.wars.rules.arena import Arena
from game.wars.rules.optics import EYE_SETBACK, RADAR_DEPTH, relative
from game.wars.rules.snapshot import Box, Place

_CORNERS = np.array([[-1, -1, 1, 1], [-1, 1, -1, 1]])[..., None] / 2
_REACH = RADAR_DEPTH + 1


class FieldOfView:
    def __init__(self, arena: Arena, place: Place, facing: int) -> None:
        self._place, self._facing = place, facing
        x, y, widths = _blocks(arena)
        ahead, right = relative(facing, x - place[0], y - place[1])
        in_front = ahead >= 0
        ahead, right, widths = ahead[in_front] + EYE_SETBACK, right[in_front], widths[in_front]
        bearings = np.arctan2(right + _CORNERS[0] * widths, ahead + _CORNERS[1] * widths)
        shadows = np.array([bearings.min(axis=0), bearings.max(axis=0), np.hypot(ahead, right)])
        # Each block's leftmost and rightmost bearings and its distance, from left to right.
        self._shadows = shadows[:, shadows[0].argsort()]
        self._seen: dict[Place, bool] = {}

    def sees(self, place: Place) -> bool:
        """Whether any of a square shows past the walls, in the half-plane ahead."""
        if place not in self._seen:
            self._seen[place] = self._looks_at(place)
        return self._seen[place]

    def _looks_at(self, place: Place) -> bool:
        ahead, right = self._offset(place)
        if ahead < 0 or place == self._place:
            return place == self._place
        ahead += EYE_SETBACK
        bearings = [math.atan2(right + a, ahead + b) for a in (-0.5, 0.5) for b in (-0.5, 0.5)]
        hidden_to, last, distance = min(bearings), max(bearings), math.hypot(ahead, right)
        lefts, rights, distances = self._shadows
        in_the_way = ((lefts < last) & (rights > hidden_to) & (distances < distance)).nonzero()[0]
        for left, right in zip(
            lefts[in_the_way].tolist(), rights[in_the_way].tolist(), strict=True
        ):
            if left > hidden_to or hidden_to >= last:
                break
            hidden_to = max(hidden_to, right)
        return hidden_to < last

    def degrees_to(self, place: Place) -> int | None:
        """How far from straight ahead the middle of a square is, or None if a wall hides it."""
        ahead, right = self._offset(place)
        bearing, distance = (
            math.atan2(right, ahead + EYE_SETBACK),
            math.hypot(ahead + EYE_SETBACK, right),
        )
        lefts, rights, distances = self._shadows
        is_hidden = (
            ahead < 0 or ((lefts < bearing) & (rights > bearing) & (distances < distance)).any()
        )
        return None if is_hidden else math.ceil(abs(math.degrees(bearing)))

    def has_on_radar(self, place: Place) -> bool:
        return bool(optics.in_wedge(*self._offset(place)))

    def has_box_on_radar(self, box: Box) -> bool:
        """Whether the middle of one of its squares is in the wedge."""
        return _covered(self._place, self._facing, box, False) is not None

    def part_on_radar(self, box: Box) -> Box | None:
        """The bounds of those of its squares that the wedge touches."""
        return _covered(self._place, self._facing, box, True)

    def _offset(self, place: Place) -> tuple[float, float]:
        return relative(self._facing, place[0] - self._place[0], place[1] - self._place[1])


field_of_view = lru_cache(maxsize=32)(FieldOfView)  # a turn starts from where the last one ended


@lru_cache(maxsize=2)
def _blocks(arena: Arena) -> tuple[Array, Array, Array]:
    """The x, y and width of each inner wall or pillar. The outer wall hides nothing."""
    y, x = np.array(arena.kinds[1:-1, 1:-1].nonzero()) + 1
    return x, y, np.array([optics.WIDTHS[kind] for kind in arena.kinds[y, x].tolist()])


@lru_cache(maxsize=64)
def _covered(place: Place, facing: int, box: Box, even_a_sliver: bool) -> Box | None:
    left, top = place[0] - _REACH, place[1] - _REACH  # of the footprint
    west, north = max(box[0], left), max(box[1], top)
    rows = slice(north - top, max(box[3] + 1 - top, 0))
    y, x = _footprint(facing, even_a_sliver)[
        rows, west - left : max(box[2] + 1 - left, 0)
    ].nonzero()
    if not len(x):
        return None
    return west + int(x.min()), north + int(y[0]), west + int(x.max()), north + int(y[-1])


@cache
def _footprint(facing: int, even_a_sliver: bool) -> Array:
    """The squares round a racer that its radar covers, with the racer in the middle."""
    south, east = np.mgrid[-_REACH : _REACH + 1, -_REACH : _REACH + 1]
    shifts = (-0.5, 0, 0.5) if even_a_sliver else (0,)
    points = (relative(facing, east + a, south + b) for a in shifts for b in shifts)
    covered: Array = np.any([optics.in_wedge(*point) for point in points], axis=0)
    return covered
