"""A menu over a game that plays itself."""

from collections.abc import Callable

from engine.frame import Frame
from engine.input.events import Event, Exposed
from engine.rect import Size
from game.common.contract import Game
from game.common.seeds import random_seed
from game.shell.menu import Menu
from game.shell.page import Shell


class AttractMenu(Menu):
    freezes_after = 30.0  # seconds without input

    def __init__(self, shell: Shell, game: Game) -> None:
        super().__init__(shell)
        self.game = game
        self._attract: Callable[[float, Size], Frame] | None = None
        self._clock = self._last_frame = 0.0
        self._last_input: float | None = None

    def uncovered(self) -> None:
        super().uncovered()
        self._last_input = None

    def handle(self, event: Event, now: float) -> None:
        if not isinstance(event, Exposed):
            self._last_input = now
        super().handle(event, now)

    def resting(self, now: float) -> bool:
        return super().resting(now) and self._is_frozen(now)

    def frame(self, now: float, size: Size) -> Frame:
        self._last_input = now if self._last_input is None else self._last_input
        if not self._is_frozen(now):
            self._clock += min(now - self._last_frame, 0.1)
        self._last_frame = now
        return super().frame(now, size)

    def backdrop(self, now: float, size: Size) -> Frame | None:
        if not self._attract:
            self._attract = self.game.attract(random_seed(), self.shell.player)
        return self._attract(self._clock, size)

    def _is_frozen(self, now: float) -> bool:
        return self._last_input is not None and now >= self._last_input + self.freezes_after
