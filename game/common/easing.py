"""Smooth movement toward a goal, whatever the frame rate."""

import math


class Easing:
    def __init__(self, rate: float) -> None:
        self._rate = rate
        self._last_frame = math.inf

    def share(self, now: float) -> float:
        """How much of the remaining way to go, for the time since it was last asked."""
        seconds, self._last_frame = max(now - self._last_frame, 0), now
        return 1 - math.exp(-self._rate * seconds)
