"""The setup of Cat and Mouse. Starting carries the match on, so there is no need for Continue."""

from dataclasses import replace
from functools import partial
from typing import Any

from game.chase.options import SEAT_COLOURS, SEAT_NAMES, SERIES
from game.common.contract import AnyGame, Request
from game.common.replay import Data
from game.common.seating import COMPUTER, HALVES, UNUSED
from game.common.text import plain
from game.shell.menu import Item
from game.shell.page import Shell
from game.shell.pages.continuing import saved_wins
from game.shell.pages.seating import INVITATION, SeatCard, SeatingPage
from game.shell.pages.setup import Menus

RESET = "key:F8"


class ChaseMenus(Menus):
    def setup(self, shell: Shell, last: Request[Any] | None) -> "ChaseSetup":
        return ChaseSetup(shell, self.game, last)


class ChaseSetup(SeatingPage):
    def __init__(self, shell: Shell, game: AnyGame, last: Request[Any] | None) -> None:
        """Given the request of a round that was just left, it shows that."""
        super().__init__(shell, game, game.setup)
        self._level = last.level if last else None
        if last:
            self.overrides = {key: getattr(last.options, key) for key in self.choices}
        self._select_mode()

    def uncovered(self) -> None:
        super().uncovered()
        self._wins = saved_wins(self.shell, self.game)

    def request(self, seed: int) -> Request[Any]:
        return replace(super().request(seed), level=self._level, wins=self._wins)

    def items(self) -> list[Item]:
        start, *items = super().items()
        if any(self._wins):
            counts = zip(SERIES.rivals, map(SERIES.count_text, self._wins), strict=True)
            standing = "    ".join(map(" ".join, counts))
            reset = Item("Reset the scores", self._reset, standing, shortcut=RESET)
            items.insert(-2, replace(reset, warning="Reset? Choose again"))
        if self._level:
            forget = partial(setattr, self, "_level", None)
            advice = "Choose this to go back to new mazes."
            items.insert(0, Item("Level file", forget, plain(self._level.name), help=advice))
        return [*self._modes(start), *items]

    def starts_from_its_row(self) -> bool:
        return self.selected < 3

    def cards(self) -> tuple[SeatCard, ...]:
        chosen = self.chosen()
        return tuple(
            SeatCard(name, colour, "Press a button to join", False)
            if chosen[key] == UNUSED
            else SeatCard(name, colour, self.choices[key].values[chosen[key]], True)
            for key, name, colour in zip(self.seating.keys, SEAT_NAMES, SEAT_COLOURS, strict=False)
        )

    def seat(self, changes: Data) -> None:
        super().seat(changes)
        if set(changes.values()) - {UNUSED}:
            self._select_mode()

    def _modes(self, start: Item) -> list[Item]:
        """Each seats the second player, and starts."""
        chosen = self.chosen()
        pads = (f"pad{n}" for n in sorted(self.shell.player.prompts.pads))
        offered = self.offered(self.choices["blue"])
        free = (each for each in (*pads, *HALVES) if each != chosen["red"] and each in offered)
        friend = next(free) if chosen["blue"] in (UNUSED, COMPUTER) else chosen["blue"]
        modes = (
            ("Solo", UNUSED, "", "Only you and the cat."),
            ("Against the computer", COMPUTER, "", "It knows only what the screen shows."),
            ("Two players", friend, f"with {self.choices['blue'].values[friend]}", INVITATION),
        )
        return [
            replace(start, label=label)
            if start.clashes and device == chosen["blue"]
            else Item(label, partial(self._start_with, device), value, help=about)
            for label, device, value, about in modes
        ]

    def _start_with(self, device: str) -> None:
        self.set(self.choices["blue"], device)
        self.start()

    def _select_mode(self) -> None:
        """The row that starts a game with the seats as they are."""
        self.selected = {UNUSED: 0, COMPUTER: 1}.get(self.chosen()["blue"], 2)

    def _reset(self) -> None:
        for saved in self.shell.store.saves.of(self.game.name):
            self.shell.store.saves.forget(saved.slot)
        self.uncovered()
        self._select_mode()
