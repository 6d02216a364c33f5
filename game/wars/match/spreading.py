"""Spreads a turn's work over a few frames, so that the frame of a key is not a slow one."""

import math
from collections.abc import Iterator

from engine.input.events import FocusLost, PointerDown, Press

INTERRUPTIONS = (Press, PointerDown, FocusLost)  # before which a turn is finished
LONGEST = 0.06  # seconds, after which the rest is done at once

# The share of a frame's allowance that the next step of a turn takes.
NOW = 0.0  # a player's move, which must show at once
A_SHIP = {False: 0.5, True: 0.7}  # by whether it is of tactics
REPORTING = 0.5
SHOWING = 1.0


class Spread:
    """The work yields the share that its next step will take. Its result never depends on this."""

    def __init__(self, work: Iterator[float]) -> None:
        self.is_done = False
        self._work, self._next, self._began, self._last = work, 0.0, math.inf, -math.inf

    def go_on(self, now: float) -> None:
        """Does one frame's share, and nothing more until the time has changed."""
        self._began = min(self._began, now)
        if now >= self._began + LONGEST:
            self.finish()
        spent = math.inf if now == self._last else 0
        self._last = now
        while not self.is_done and spent + self._next <= 1:
            spent += self._next
            self.step()

    def step(self) -> None:
        self._next = next(self._work, math.inf)
        self.is_done = self._next == math.inf

    def finish(self) -> None:
        while not self.is_done:
            self.step()
