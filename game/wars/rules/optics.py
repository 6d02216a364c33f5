"""What can be seen from a square, by eye and by radar. Offsets are (ahead, right), in squares."""

import math
from functools import cache, lru_cache
from typing import Any

import numpy as np

from game.common.batch import Array
from game.wars.rules.terms import FACING_STEPS, GEMS_TO_WIN, Tunables

PILLAR_WIDTH = 0.48
OPEN, WALL, PILLAR = range(3)
WIDTHS = {WALL: 1.0, PILLAR: PILLAR_WIDTH}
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


def offsets_to_look_at(span: int) -> Array:
    """(offsets, 2): every one up to `span` that can be seen, be on the radar, or be in the way."""
    ahead, right = np.mgrid[: span + 1, -span : span + 1]
    matters = (abs(right) <= ahead + 1) | in_wedge(ahead, right)
    return np.stack([ahead[matters], right[matters]], axis=1)


def in_view(span: int, kinds: Array) -> Array:
    """Whether each offset is within 45° of ahead, with no wall or pillar on the line to it.

    `kinds` is (viewers, offsets): what stands at each of `offsets_to_look_at` for each viewer.
    """
    ahead, right = offsets_to_look_at(span).T
    seen: Array = np.tile((ahead > 0) & (abs(right) <= ahead), (len(kinds), 1))
    for kind, width in WIDTHS.items():
        blocks, firsts = _in_the_way(span, width)
        stands = np.packbits((kinds == kind).T, axis=1)  # eight viewers to a byte, for speed
        hidden = np.bitwise_or.reduceat(stands[blocks], firsts)
        seen &= np.unpackbits(hidden, axis=1, count=len(kinds)).T == 0
    return seen


@lru_cache(maxsize=2)
def _in_the_way(span: int, width: float) -> tuple[Array, Array]:
    """Lists the offsets where a block would hide each offset, and says where each list starts."""
    ahead, right = offsets_to_look_at(span).T + np.array([[EYE_SETBACK], [0]])
    ray_ahead, ray_right = ahead[:, None], right[:, None]
    on_ray = abs(ray_ahead * right - ray_right * ahead) < width / 2 * (ray_ahead + abs(ray_right))
    targets, blocks = (on_ray & (ahead <= ray_ahead)).nonzero()
    return blocks, targets.searchsorted(np.arange(len(ahead)))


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
