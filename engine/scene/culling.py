"""Which of some boxes an eye can see: pieces of a mesh, instances, or bunches of particles."""

import numpy as np
from numpy.typing import ArrayLike

from engine.scene.horizon import NEAREST_BLOCKS, PER_RADIAN, Array, Horizon, Outlines
from engine.scene.mesh import PIECE, Vec3
from engine.scene.sight import Sight


def boxes(low: ArrayLike, high: ArrayLike) -> Array:
    """As pieces that have no range and block nothing."""
    pieces = np.zeros(len(np.asarray(low)), PIECE)
    pieces["low"], pieces["high"], pieces["within"] = low, high, np.inf
    return pieces


class Culler:
    """What depends only on where the eye is gets worked out once, so turning costs very little."""

    def __init__(self, pieces: Array) -> None:
        low, high = pieces["low"].T.copy(), pieces["high"].T.copy()
        self.horizon: Horizon | None = None  # made by its own blocks, from where the eye last was
        self._centres = (low + high) / 2
        self._boxes = np.vstack(
            [self._centres, np.ones(len(pieces), "f4"), (high - low) / 2 + pieces["spread"]]
        )
        self._ranges = pieces["within"].copy()
        self._spreads = pieces["spread"].copy()
        self._rises = (high[1] - low[1]) / 2
        self._blocks = pieces["blocks_view"].copy()
        self._half_widths = np.hypot(high[0] - low[0], high[2] - low[2]) / 2
        self._corner_x = np.array([low[0], low[0], high[0], high[0]]) - self._centres[0]
        self._corner_z = np.array([low[2], high[2], low[2], high[2]]) - self._centres[2]
        self._sight: Sight | None = None
        self._seen: bytes | None = None

    def newly_in_view(self, sight: Sight, horizon: Horizon | None = None) -> Array | None:
        """Their indices, nearest first, or None if they are the same as last time.

        `horizon` is of other blocks, from the same eye.
        """
        if sight is self._sight:
            return None
        if not self._sight or sight.eye != self._sight.eye:
            self._stand_at(sight.eye, horizon)
        seen: Array = self._around[np.minimum.reduce(sight.sides.dot(self._offsets)) > 0]
        before, self._sight, self._seen = self._seen, sight, seen.tobytes()
        return None if self._seen == before else seen

    def _stand_at(self, eye: Vec3, horizon: Horizon | None) -> None:
        offsets = self._centres - np.array(eye, "f4")[:, None]
        distances = np.sqrt(np.square(offsets).sum(axis=0))
        pieces = (distances < self._ranges).nonzero()[0]
        pieces = pieces[distances[pieces].argsort()]
        blocks = (self._blocks & (self._rises > -offsets[1]))[pieces].nonzero()[0][:NEAREST_BLOCKS]
        self.horizon = None
        if len(pieces) and (horizon or len(blocks)):
            outlines = self._outlines(pieces, offsets.take(pieces, axis=1))
            if len(blocks):
                self.horizon = horizon = Horizon(Outlines(*(part[blocks] for part in outlines)))
            assert horizon
            pieces = pieces[~horizon.hides(outlines, self._spreads[pieces])]
        self._around = pieces
        self._offsets = self._boxes.take(pieces, axis=1)
        self._offsets[:3] = offsets.take(pieces, axis=1)

    def _outlines(self, pieces: Array, offsets: Array) -> Outlines:
        x, y, z = offsets
        distances, half_widths = np.sqrt(x * x + z * z), self._half_widths[pieces]
        corner_x, corner_z = self._corner_x.take(pieces, 1), self._corner_z.take(pieces, 1)
        aside = np.arctan2(x * corner_z - z * corner_x, x * (x + corner_x) + z * (z + corner_z))
        bearings = (np.arctan2(z, x) + aside) * PER_RADIAN
        nearest, farthest = np.maximum(distances - half_widths, 1e-6), distances + half_widths
        return Outlines(
            bearings.min(axis=0), bearings.max(axis=0), nearest, farthest, y + self._rises[pieces]
        )
