"""The short count before a game in real time goes on."""

import math

from game.shell.page import Shell

COUNT, SECONDS_EACH = 3, 0.4


class Countdown:
    def __init__(self) -> None:
        self.left = COUNT
        self._ends: float | None = None

    def update(self, shell: Shell, now: float) -> bool:
        """Returns whether it is still counting."""
        self._ends = self._ends or now + COUNT * SECONDS_EACH
        left = math.ceil((self._ends - now) / SECONDS_EACH - 1e-6)
        if left != self.left:
            shell.play("move" if left > 0 else "choose")
        self.left = left
        return left > 0
