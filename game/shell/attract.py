"""A menu over a game that plays itself."""

from concurrent.futures import Future
from dataclasses import replace
from functools import cached_property
from typing import Any

from engine.background import in_background
from engine.frame import Frame
from engine.input.events import Event, Exposed
from engine.program import Activity
from engine.rect import Size
from game.common.contract import AnyGame, Request
from game.common.errors import RefusedError
from game.common.plan import Plan
from game.common.player import Player
from game.common.runs.piloting import Demo
from game.common.seeds import random_seed
from game.shell.menu import Menu
from game.shell.page import Shell

TURN_SECONDS = 0.55  # calm enough to sit behind a menu


def demo_of(game: AnyGame, request: Request[Any], player: Player) -> Demo:
    """It has none of the player's records, so no ghost, and no wait for the disk."""
    try:
        demo = Demo(game, request, Player(player.settings, player.prompts), TURN_SECONDS)
    except RefusedError:
        if not request.level:
            raise
        # Its file has changed since it was chosen. Starting a game says what is wrong with it.
        return demo_of(game, replace(request, level=None), player)
    demo.run.put_on_show()
    return demo


class AttractMenu(Menu):
    freezes_after = 30.0  # seconds without input

    def __init__(self, shell: Shell, game: AnyGame) -> None:
        super().__init__(shell)
        self.game = game
        self._shown: Demo | None = None
        self._planned: tuple[Request[Any], Plan | None] | None = None
        self._clock = self._last_update = 0.0
        self._last_input: float | None = None

    @cached_property
    def demo(self) -> Future[Demo]:
        """The game behind the menu. It is built in the background, so the menu opens at once."""
        return self._build(self.game.setup.request({}, random_seed()))

    def plan_of(self, request: Request[Any]) -> Plan | None:
        """The game behind the menu follows it. The last one stays until that one is built."""
        if not self._planned or self._planned[0] != request:
            make = self.game.setup.plan_of
            plan = make(request, self.shell.store) if make else None
            is_same_place = plan and plan.rows and self._planned and self._planned[1] == plan
            self._planned = request, plan
            if not (is_same_place or (plan and plan.problem) or self.problem()):
                if "demo" in vars(self):
                    self.demo.cancel()
                self.demo = self._build(request)
        return self._planned[1]

    def uncovered(self) -> None:
        super().uncovered()
        self._last_input = self._planned = None

    def handle(self, event: Event, now: float) -> None:
        if not isinstance(event, Exposed):
            self._last_input = now
        super().handle(event, now)

    def activity(self, now: float) -> Activity:
        is_built = self.demo.done() and self._shown is self.demo.result()
        return super().activity(now) if is_built and self._is_frozen(now) else Activity.BUSY

    def update(self, now: float) -> None:
        self._last_input = now if self._last_input is None else self._last_input
        if not self._is_frozen(now):
            self._clock += min(now - self._last_update, 0.1)
        self._last_update = now
        if self.demo.done():
            self._shown = self.demo.result()
            self._shown.update(self._clock)
        super().update(now)

    def backdrop(self, now: float, size: Size) -> Frame | None:
        return self._shown.run.backdrop(self._clock, size) if self._shown else None

    def _build(self, request: Request[Any]) -> Future[Demo]:
        return in_background(demo_of, self.game, request, self.shell.player)

    def _is_frozen(self, now: float) -> bool:
        return self._last_input is not None and now >= self._last_input + self.freezes_after
