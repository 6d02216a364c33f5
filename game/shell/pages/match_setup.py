"""The setup of a game that people join, and whose rounds add up to a match."""

from bisect import bisect
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from engine.input.events import Event, PointerDown, Press
from game.common.contract import Choice, Data, Game
from game.common.errors import RefusedError
from game.common.text import plain
from game.shell.menu import Item
from game.shell.page import Shell
from game.shell.pages.setup import Setup


def saved_match(shell: Shell, game: Game) -> Data | None:
    if game.match and (save := shell.store.load_game(game.name)):
        try:
            game.match.standing(save.state)
            return save.state
        except RefusedError as error:
            shell.store.refuse_game(game.name, error)
    return None


class MatchSetup(Setup):
    """Start carries the saved match on, so there is no need for Continue."""

    def __init__(self, shell: Shell, game: Game, options: Data | None = None) -> None:
        """Given the options of a round just left, it shows those."""
        assert game.match
        self._match = game.match
        self._chosen: Data = {}  # in place of what the settings hold
        super().__init__(shell, game)
        self._chosen = options or game.match.seating(self.options(), shell.recent, shell.player)

    def uncovered(self) -> None:
        super().uncovered()
        self._state, self._has_save = saved_match(self.shell, self.game), False
        self._standing = self._match.standing(self._state)

    def options(self) -> Data:
        return self._chosen | super().options() | {"match": self._state}

    def items(self) -> list[Item]:
        start, *items = super().items()
        start = replace(start, help=self._match.invitation(self.options()))
        if problem := self._match.problem(self.options()):
            start = Item("Start", start.choose, "not yet", help=f"{problem}.", clashes=True)
        key = self._match.reset_key
        scores = Item("Reset the scores", self._reset, self._standing, shortcut=key)
        items.insert(bisect([choice.shortcut for choice in self.game.choices], key), scores)
        if path := self._chosen.get("level"):
            forget = partial(self._chosen.pop, "level")
            items.insert(
                0,
                Item(
                    "Level file",
                    forget,
                    plain(Path(path).name),
                    help="Choose this to go back to new mazes.",
                ),
            )
        return [start, *items]

    def handle(self, event: Event, now: float) -> None:
        is_on_panel = isinstance(event, PointerDown) and (
            self.layout(len(self.items())).area.grown(40).holds(self.shell.units(event.at))
        )
        may_join = isinstance(event, Press | PointerDown) and not is_on_panel
        if may_join and (seats := self._match.joining(self.options(), event, self.shell.player)):
            self._chosen |= seats
            self.shell.sound("choose")
        else:
            super().handle(event, now)

    def _value_of(self, choice: Choice) -> Any:
        return self._chosen.get(choice.key, super()._value_of(choice))

    def _set(self, choice: Choice, value: Any) -> None:
        self._chosen[choice.key] = value
        super()._set(choice, value)

    def _start(self) -> None:
        if problem := self._match.problem(self.options()):
            self.selected = 0
            self.shell.notify(problem)
        else:
            super()._start()

    def _reset(self) -> None:
        self.shell.store.forget_game(self.game.name)
        self.uncovered()
