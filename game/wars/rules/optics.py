"""What can be seen from a square, by eye and by radar. Offsets are (ahead, right), in squares."""

import math
from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from game.common.batch import Array
from game.wars.rules.terms import FACING_STEPS, USUAL_TARGET, Tunables

PILLAR_WIDTH = 0.48
OPEN, WALL, PILLAR = range(3)
WIDTHS = {WALL: 1.0, PILLAR: PILLAR_WIDTH}
EYE_SETBACK = 0.3  # behind the middle of the square, so that you see where you stand
RADAR_DEPTH = 10
RADAR_HALF_ANGLE = math.radians(60)

# No box whose middle is this far away along either axis touches the wedge.
BOX_HORIZON = RADAR_DEPTH + USUAL_TARGET + 2
NO_BOX = 64


def relative(facing: int, east: Any, south: Any) -> tuple[Any, Any]:
    """An offset on the map, as (ahead, right) for a racer who faces that way."""
    step_x, step_y = FACING_STEPS[facing]
    return east * step_x + south * step_y, south * step_x - east * step_y


def absolute(facing: int, ahead: Any, right: Any) -> tuple[Any, Any]:
    """The inverse of `relative`."""
    step_x, step_y = FACING_STEPS[facing]
    return ahead * step_x - right * step_y, ahead * step_y + right * step_x


def in_wedge(ahead: Any, right: Any) -> Any:
    near_enough = ahead * ahead + right * right <= RADAR_DEPTH**2 + 1e-6
    return near_enough & (ahead > 0) & (abs(right) <= ahead * math.tan(RADAR_HALF_ANGLE))


def in_view(kinds: Array) -> Iterator[tuple[int, int, int, Array]]:
    """What is within 45° of ahead, with no wall or pillar on the line to it.

    Yields each offset and facing with the squares that see it, as places in the flattened grid.
    """
    span = max(kinds.shape) - 3
    ahead, right = np.mgrid[: span + 1, -span : span + 1]
    in_front = abs(right) <= ahead + 1  # all that can be seen, or be in the way
    ahead, right = ahead[in_front], right[in_front]
    is_open, from_eye = _at_offsets(kinds == OPEN, ahead, right), ahead + EYE_SETBACK
    blocks = {
        WIDTHS[k]: _at_offsets(kinds == k, ahead, right) for k in WIDTHS if k in kinds[1:-1, 1:-1]
    }
    is_open &= is_open[1].copy()  # the offset (0, 0): the viewer's own square
    in_cone = (ahead > 0) & (abs(right) <= ahead)
    for index in (in_cone & is_open.any(axis=(1, 2))).nonzero()[0].tolist():
        ray_ahead, ray_right, sees = from_eye[index], int(right[index]), is_open[index]
        nearer = slice(ahead.searchsorted(ahead[index] + 1))
        off_ray = abs(ray_ahead * right[nearer] - ray_right * from_eye[nearer])
        for width, stands in blocks.items():
            in_the_way = (off_ray < width / 2 * (ray_ahead + abs(ray_right))).nonzero()[0]
            # In a maze the nearest few hide nearly everything.
            for part in in_the_way[:16], in_the_way[16:]:
                if len(part) and np.count_nonzero(sees):
                    sees &= ~np.bitwise_or.reduce(stands.take(part, axis=0))
        if np.count_nonzero(sees):
            for facing, viewers in enumerate(np.unpackbits(sees, axis=1).view(bool)):
                yield int(ahead[index]), ray_right, facing, viewers.nonzero()[0]


def _at_offsets(grid: Array, ahead: Array, right: Array) -> Array:
    """(offsets, 4, bytes): the grid's value at each offset from each square, a bit for each."""
    margin = max(grid.shape)
    shifted = sliding_window_view(np.pad(grid, margin), grid.shape)
    packed = []
    for facing in range(4):
        east, south = absolute(facing, ahead, right)
        packed.append(np.packbits(shifted[south + margin, east + margin].reshape(len(east), -1), 1))
    return np.stack(packed, axis=1)


@cache
def box_readings() -> Array:
    """What the part of a hint box inside the wedge proves about where all of it lies.

    There is a row for each (gems, facing, east + BOX_HORIZON, south + BOX_HORIZON), where the
    offset is that of the box's middle. It holds west, north, east and south bounds as offsets.
    Boxes that look the same on the radar get the same reading, so it gives nothing else away.
    """
    offsets = np.arange(-BOX_HORIZON, BOX_HORIZON + 1, dtype=np.int8)
    middles = np.stack(np.meshgrid(offsets, offsets, indexing="ij"), axis=-1).reshape(-1, 2)
    readings = np.empty((USUAL_TARGET + 1, 4, len(middles), 4), np.int8)
    for facing in range(4):
        wedge = middles[in_wedge(*relative(facing, *middles.T.astype(int)))]
        apart = np.maximum(*(abs(middles[:, None, axis] - wedge[:, axis]) for axis in (0, 1)))
        for gems, reach in enumerate(Tunables().box_reach(np.arange(USUAL_TARGET + 1))):
            pictures = np.packbits(apart <= reach, axis=1)
            _, lookalikes = np.unique(pictures.view(f"V{pictures.shape[1]}"), return_inverse=True)
            lookalikes = lookalikes.ravel()
            least, most = np.full_like(middles, NO_BOX), np.full_like(middles, -NO_BOX)
            np.minimum.at(least, lookalikes, middles)
            np.maximum.at(most, lookalikes, middles)
            bounds = np.hstack([least[lookalikes] - reach, most[lookalikes] + reach])
            bounds[~pictures.any(axis=1)] = (-NO_BOX, -NO_BOX, NO_BOX, NO_BOX)
            readings[gems, facing] = bounds
    return readings.reshape(-1, 4)
