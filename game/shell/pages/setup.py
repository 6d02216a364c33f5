"""A game's options and seed, and how to play it."""

import secrets
from datetime import UTC, datetime
from functools import partial
from typing import Any

from engine.input.events import Event, Press
from game.common.contract import Choice, Game
from game.common.dice import MAX_SEED
from game.shell.menu import Item, Menu, neighbour
from game.shell.page import Shell
from game.shell.pages.guide import Guide
from game.shell.pages.playing import Playing
from game.shell.vetting import matching

RANDOM, TODAY, NUMBER = SEED_KINDS = ("Random", "Today’s", "A number")


def todays_seed() -> int:
    return int(f"{datetime.now(UTC):%Y%m%d}")


class Setup(Menu):
    def __init__(self, shell: Shell, game: Game) -> None:
        super().__init__(shell)
        self.title = game.title
        self._game = game
        self._seed_kind = RANDOM
        self._number = 0
        has_save = game.name in shell.store.saved_games()
        self._warning = "Your first turn replaces the game in progress." if has_save else ""

    def items(self) -> list[Item]:
        seed_help = {
            RANDOM: "A new game every time.",
            TODAY: f"Everyone gets game {todays_seed()} today, by the date in UTC.",
            NUMBER: "The same number and options always give the same game.",
        }
        seed = Item(
            "Seed", None, self._seed_kind, self._change_kind, help=seed_help[self._seed_kind]
        )
        number = Item(
            "Number", None, str(self._number), self._count, help="Type it, or step to it."
        )
        return [
            Item("Start", self._start, help=self._warning),
            *map(self._item_for, self._game.choices),
            seed,
            *([number] if self._seed_kind == NUMBER else []),
            Item("How to play", lambda: self.shell.open(Guide(self.shell, self._game))),
            self.back_item(),
        ]

    def handle(self, event: Event, now: float) -> None:
        key = (
            event.control.removeprefix("key:").removeprefix("Keypad ")
            if isinstance(event, Press)
            else ""
        )
        if key.isdigit() and self._number * 10 + int(key) <= MAX_SEED:
            self._seed_kind, self._number = NUMBER, self._number * 10 + int(key)
        elif key == "Backspace":
            self._number //= 10
        else:
            super().handle(event, now)

    def _value_of(self, choice: Choice) -> Any:
        stored = self.shell.player.settings.setup.get(self._game.name, {}).get(choice.key)
        return next(iter(matching(choice, stored)), choice.default)

    def _item_for(self, choice: Choice) -> Item:
        name = choice.values[self._value_of(choice)]
        return Item(choice.label, None, name, partial(self._change, choice), help=choice.help)

    def _change(self, choice: Choice, step: int) -> None:
        setup = self.shell.player.settings.setup
        value = neighbour(list(choice.values), self._value_of(choice), step)
        chosen = setup.get(self._game.name, {}) | {choice.key: value}
        if value == choice.default:
            del chosen[choice.key]
        self.shell.change(setup=setup | {self._game.name: chosen})

    def _change_kind(self, step: int) -> None:
        self._seed_kind = neighbour(SEED_KINDS, self._seed_kind, step)

    def _count(self, step: int) -> None:
        self._number = min(max(self._number + step, 0), MAX_SEED)

    def _start(self) -> None:
        seeds = {RANDOM: secrets.randbelow(10**9), TODAY: todays_seed(), NUMBER: self._number}
        options = {choice.key: self._value_of(choice) for choice in self._game.choices}
        run = self._game.start(options, seeds[self._seed_kind], self.shell.player)
        self.shell.open(Playing(self.shell, self._game, run))
