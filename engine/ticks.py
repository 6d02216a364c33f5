"""Fixed ticks, whatever the frame rate."""

LONGEST_STALL = 0.25  # seconds that are made up; after a longer one the game has simply waited
_SLACK = 1e-6  # so that frames at exactly the tick rate get one tick each


class Ticker:
    def __init__(self, rate: int) -> None:
        self._rate = rate
        self.blend = 0.0  # how far the moment last asked about lies from one tick to the next
        self._last_tick: float | None = None

    def due(self, now: float) -> int:
        """The number of ticks to play before the frame for `now`."""
        last = now if self._last_tick is None else max(self._last_tick, now - LONGEST_STALL)
        ticks = int((now - last) * self._rate + _SLACK)
        self._last_tick = last + ticks / self._rate
        self.blend = max((now - self._last_tick) * self._rate, 0)
        return ticks
