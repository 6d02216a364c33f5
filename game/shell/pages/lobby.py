"""The setup of a game that people join, and whose rounds add up to a match."""

from bisect import bisect
from dataclasses import replace
from functools import partial
from typing import Any

from engine.input.events import Event, PointerDown, Press
from game.common.actions import Actions
from game.common.contract import AnyGame, Choice, Request
from game.common.errors import RefusedError
from game.common.lobby import Wins
from game.common.replay import Data
from game.common.text import plain
from game.shell.menu import Item
from game.shell.page import Shell
from game.shell.pages.setup import SetupPage

INVITATION = "A second player joins with a button on another pad, or with W or an arrow."


def saved_wins(shell: Shell, game: AnyGame) -> Wins:
    if not (lobby := game.setup.lobby):
        return ()
    for save, slot, _ in shell.store.saves.of(game.name):
        try:
            return lobby.wins_from(save.state)
        except RefusedError as error:
            shell.store.saves.set_aside(slot, error)
    return lobby.wins_from({})


class LobbyPage(SetupPage):
    """Start carries the saved match on, so there is no need for Continue."""

    def __init__(self, shell: Shell, game: AnyGame, last: Request[Any] | None = None) -> None:
        """Given the request of a round that was just left, it shows that."""
        assert game.setup.lobby
        self._lobby, self._level = game.setup.lobby, last.level if last else None
        self._chosen: Data = {}  # in place of what the settings hold
        super().__init__(shell, game)
        if last:
            self._chosen = {key: getattr(last.options, key) for key in self.chosen()}
        else:
            # Enter belongs to neither half of the keyboard, so the key before it decides.
            devices = [self._device_of(event) for event in reversed(shell.recent)] or [None]
            half = next((device for device in devices if device in ("arrows", "wasd")), "arrows")
            self._chosen = self._lobby.seating(self.chosen(), devices[0] or half)

    def uncovered(self) -> None:
        super().uncovered()
        self._wins, self._saves = saved_wins(self.shell, self.game), []

    def request(self, seed: int) -> Request[Any]:
        return replace(super().request(seed), level=self._level, wins=self._wins)

    def items(self) -> list[Item]:
        (start, *items), lobby, chosen = super().items(), self._lobby, self.chosen()
        start = replace(start, help=INVITATION if lobby.free_seat(chosen) else "")
        if problem := lobby.problem(chosen):
            start = Item("Start", start.choose, "not yet", help=f"{problem}.", clashes=True)
        counts = zip(lobby.rivals, map(lobby.count_text, self._wins), strict=True)
        standing, key = "    ".join(map(" ".join, counts)), lobby.reset_key
        row = bisect([choice.shortcut for choice in self.game.setup.choices], key)
        items.insert(row, Item("Reset the scores", self._reset, standing, shortcut=key))
        if self._level:
            forget = partial(setattr, self, "_level", None)
            advice = "Choose this to go back to new mazes."
            items.insert(0, Item("Level file", forget, plain(self._level.name), help=advice))
        return [start, *items]

    def handle(self, event: Event, now: float) -> None:
        is_on_panel = isinstance(event, PointerDown) and (
            self.layout(len(self.items())).area.grown(40).holds(self.shell.units(event.at))
        )
        device, chosen = None if is_on_panel else self._device_of(event), self.chosen()
        is_new = device and all(chosen[seat] != device for seat in self._lobby.seats)
        if is_new and (seat := self._lobby.free_seat(chosen)):
            self._chosen[seat] = device
            self.shell.play("choose")
        else:
            super().handle(event, now)

    def _device_of(self, event: Event) -> str | None:
        """The device that was pressed, if the game offers it."""
        device = "mouse" if isinstance(event, PointerDown) else None
        if isinstance(event, Press):
            actions = Actions(self.shell.player, self.game.name, self.game.bindings)
            binding = actions.binding_of(event.control)
            device = f"pad{event.pad}" if event.pad else binding.half if binding else None
        seat = next(row for row in self.game.setup.choices if row.key in self._lobby.seats)
        return device if device in seat.values else None

    def _value_of(self, choice: Choice) -> Any:
        return self._chosen.get(choice.key, super()._value_of(choice))

    def _set(self, choice: Choice, value: Any) -> None:
        self._chosen[choice.key] = value
        super()._set(choice, value)

    def _start(self) -> None:
        if problem := self._lobby.problem(self.chosen()):
            self.selected = 0
            self.shell.notify(problem)
        else:
            super()._start()

    def _reset(self) -> None:
        for saved in self.shell.store.saves.of(self.game.name):
            self.shell.store.saves.forget(saved.slot)
        self.uncovered()
