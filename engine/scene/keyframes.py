"""Moves a node between keyframes."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass

from engine.scene.mesh import Vec3


@dataclass(frozen=True)
class Track:
    """Places at rising times from 0, joined by straight lines. It loops at the last time."""

    times: Sequence[float]
    places: Sequence[Vec3]

    def at(self, time: float) -> Vec3:
        time %= self.times[-1]
        after = min(bisect(self.times, time), len(self.times) - 1)
        share = (time - self.times[after - 1]) / (self.times[after] - self.times[after - 1])
        x, y, z = (
            a + (b - a) * share for a, b in zip(*self.places[after - 1 : after + 1], strict=True)
        )
        return x, y, z
