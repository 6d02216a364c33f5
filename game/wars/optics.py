"""What can be seen from a square, by eye and by radar. Offsets are (ahead, right), in squares."""

import math
from functools import cache
from typing import Any

import numpy as np

from game.common.batch import Array
from game.wars.terms import FACING_STEPS, GEMS_TO_WIN, Tunables

PILLAR_WIDTH = 0.48
EYE_SETBACK = 0.3  # behind the middle of the square, so that you see where you stand
RADAR_DEPTH = 10
RADAR_HALF_ANGLE = math.radians(60)

# No box whose middle is this far away along either axis touches the wedge.
BOX_HORIZON = RADAR_DEPTH + GEMS_TO_WIN + 2
NO_BOX = 64


def relative(facing: int, east: Any, south: Any) -> tuple[Any, Any]:
    """An offset on the map, as (ahead, right) for a racer who faces that way."""
    step_x, step_y = FACING_STEPS[facing]
    return east * step_x + south * step_y, south * step_x - east * step_y


def in_wedge(ahead: Any, right: Any) -> Any:
    near_enough = ahead * ahead + right * right <= RADAR_DEPTH**2 + 1e-6
    return near_enough & (ahead > 0) & (abs(right) <= ahead * math.tan(RADAR_HALF_ANGLE))


def in_view(span: int, ahead_parity: int, right_parity: int) -> Array:
    """Whether each offset up to `span` is within 45° of ahead and not behind a pillar.

    The parities are those of the viewer's own coordinates, which say where the pillars stand.
    The result is indexed by (ahead + span, right + span).
    """
    offsets = np.arange(-span, span + 1)
    ahead, right = np.meshgrid(offsets, offsets, indexing="ij")
    visible: Array = (ahead > 0) & (abs(right) <= ahead)
    is_pillar = ((ahead + ahead_parity) % 2 == 0) & ((right + right_parity) % 2 == 0)
    may_hide = is_pillar & (ahead >= 0) & (abs(right) <= ahead + 1)

    ray_ahead, ray_right = ahead[visible, None] + EYE_SETBACK, right[visible, None]
    pillar_ahead, pillar_right = ahead[may_hide] + EYE_SETBACK, right[may_hide]
    miss = abs(ray_ahead * pillar_right - ray_right * pillar_ahead)
    on_ray = miss < PILLAR_WIDTH / 2 * (ray_ahead + abs(ray_right))
    visible[visible.copy()] = ~(on_ray & (pillar_ahead <= ray_ahead)).any(axis=1)
    return visible


@cache
def box_readings() -> Array:
    """What the part of a hint box inside the wedge proves about where all of it lies.

    There is a row for each (gems, facing, east + BOX_HORIZON, south + BOX_HORIZON), where the
    offset is that of the box's middle. It holds west, north, east and south bounds as offsets.
    Boxes that look the same on the radar get the same reading, so it gives nothing else away.
    """
    offsets = np.arange(-BOX_HORIZON, BOX_HORIZON + 1, dtype=np.int8)
    middles = np.stack(np.meshgrid(offsets, offsets, indexing="ij"), axis=-1).reshape(-1, 2)
    readings = np.empty((GEMS_TO_WIN + 1, 4, len(middles), 4), np.int8)
    for facing in range(4):
        wedge = middles[in_wedge(*relative(facing, *middles.T.astype(int)))]
        apart = np.maximum(*(abs(middles[:, None, axis] - wedge[:, axis]) for axis in (0, 1)))
        for gems, reach in enumerate(Tunables().box_reach(np.arange(GEMS_TO_WIN + 1))):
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
