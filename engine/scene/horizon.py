"""How far an eye sees on each bearing, past the blocks that stand round it."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

BEARINGS = 720
NEAREST_BLOCKS = 32  # farther ones hide too little to be worth asking
PER_RADIAN = BEARINGS / math.tau


class Outlines(NamedTuple):
    """Things as seen from above, from the eye. Bearings are counted in BEARINGS to a turn."""

    left: Array
    right: Array
    nearest: Array
    farthest: Array
    top: Array  # above the eye


class Horizon:
    def __init__(self, blocks: Outlines) -> None:
        self._lowest_top = float(blocks.top.min())
        sees_to = np.full(2 * BEARINGS, np.inf, "f4")  # twice round, so that no span has to wrap
        firsts, ends = np.ceil(blocks.left).tolist(), np.floor(blocks.right).tolist()
        spans = zip(blocks.farthest.tolist(), firsts, ends, strict=True)
        for distance, first, end in sorted(spans, reverse=True):
            start = int(first) % BEARINGS
            sees_to[start : start + max(int(end - first), 0)] = distance
        self._sees_to = np.tile(np.minimum(sees_to[:BEARINGS], sees_to[BEARINGS:]), 3)

    def hides(self, things: Outlines, margins: Array) -> Array:
        """Which are wholly behind the blocks, even when grown by their margins."""
        glow = np.minimum(margins / things.nearest * PER_RADIAN, BEARINGS / 4)
        spans = np.empty((len(glow), 2), int)
        spans[:, 0] = np.floor(things.left - glow) % BEARINGS
        spans[:, 1] = spans[:, 0] + np.ceil(things.right - things.left + 2 * glow) + 1
        # reduceat also works through each gap between spans, so they go in order of bearing.
        order, sees_past = spans[:, 0].argsort(), np.empty_like(things.nearest)
        sees_past[order] = np.maximum.reduceat(self._sees_to, spans[order].ravel())[::2]
        # What is taller than the blocks is still hidden, if it is that much farther off.
        taller = np.maximum(things.top / self._lowest_top, 1)
        hidden: Array = sees_past * taller < things.nearest
        return hidden
