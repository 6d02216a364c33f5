"""A game's options and seed, and how to play it."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from engine.frame import Frame
from engine.input.events import Event, Press
from engine.rect import Size
from game.common.contract import AnyGame, Choice, Request, Setup
from game.common.dice import MAX_SEED
from game.common.plan import Plan
from game.common.progress import Progress
from game.common.replay import Data
from game.common.seeds import random_seed, todays_seed
from game.common.settings import Settings
from game.common.widgets import Hint
from game.shell.attract import AttractMenu
from game.shell.menu import Item, neighbour
from game.shell.page import Shell
from game.shell.pages.continuing import continue_items
from game.shell.pages.guide import Guide
from game.shell.pages.playing import Playing

RANDOM, TODAY, NUMBER = SEED_KINDS = ("Random", "Today’s", "A number")
START = ("key:Space", "pad:start")  # from any row


class SetupPage(AttractMenu):
    freezes_after = 0.0
    offers_seeds = True

    def __init__(self, shell: Shell, game: AnyGame, setup: Setup[Any]) -> None:
        super().__init__(shell, game)
        self.title = game.title
        self.setup = setup
        self._seed_kind = RANDOM
        self._number = 0
        self._random_seed = random_seed()
        self._shows_more = False
        self._prepared_for: Size | None = None
        self.uncovered()

    def uncovered(self) -> None:
        super().uncovered()
        self.saves = self.shell.store.saves.of(self.game.name)

    def plan(self) -> Plan | None:
        return self.plan_of(self.request(self.seed()))

    def backdrop(self, now: float, size: Size) -> Frame | None:
        backdrop = super().backdrop(now, size)
        if self._shown and size != self._prepared_for:
            # Painting the HUD once, unseen, draws its glyphs now instead of as the game starts.
            self._prepared_for = size
            self._shown.run.frame(0, size)
        return backdrop

    def takes_digits(self) -> bool:
        return True

    def keep_seed_of(self, other: "SetupPage") -> None:
        self._seed_kind, self._number = other._seed_kind, other._number

    def takes_levels_for(self) -> tuple[AnyGame, Request[Any]] | None:
        return (self.game, self.request(random_seed())) if self.setup.takes_levels else None

    def request(self, seed: int) -> Request[Any]:
        return self.setup.request(self.chosen(), seed)

    def chosen(self) -> Data:
        return {choice.key: self.value_of(choice) for choice in self.setup.choices}

    def items(self) -> list[Item]:
        seed_help = {
            RANDOM: "A new game every time.",
            TODAY: f"Everyone gets game {todays_seed()} on this date.",
            NUMBER: "The same number and options always give the same game.",
        }
        chosen = self.chosen()
        if is_idle := not self.setup.seeded.items() <= chosen.items():
            seed_help[self._seed_kind] = "Choosing a seed switches to a generated level."
        kept = "A new game. The one in progress is kept." if self.saves else ""
        kind = "None" if is_idle else self._seed_kind
        seed = Item("Seed", None, kind, self._change_kind, help=seed_help[self._seed_kind])
        number = Item(
            "Number", None, str(self._number), self._count, help="Type it, or step to it."
        )
        choices = [each for each in self.setup.choices if each.applies(chosen)]
        advanced = [each for each in choices if each.is_advanced]
        rest = [
            *map(self._item_for, advanced),
            *([seed] if self.offers_seeds else []),
            *([number] if self._seed_kind == NUMBER and not is_idle else []),
        ]
        changed = sum(chosen[c.key] != c.default for c in advanced if not c.shortcut) + (
            self._seed_kind != RANDOM
        )
        about = f"{', '.join(item.label for item in rest)}.".capitalize()
        more = Item("More", self._show_more, f"{changed} changed" if changed else "", help=about)
        return [
            Item("Start", self.start, help=kept),
            *continue_items(self.shell, self.saves),
            *(self._item_for(each) for each in choices if not each.is_advanced),
            *(rest if self._shows_more or len(rest) < 2 else [more]),
            Item("How to play", self._explain),
            self.back_item(),
        ]

    def hints(self, item: Item) -> tuple[Hint, ...]:
        *usual, back = super().hints(item)
        start = ((self.shell.player.prompts.label(START),), "start")
        return (
            (*usual, back) if self.saves and self.starts_from_its_row() else (*usual, start, back)
        )

    def handle(self, event: Event, now: float) -> None:
        control = event.control if isinstance(event, Press) else ""
        key = control.removeprefix("key:").removeprefix("Keypad ")
        if key.isdigit() or any(
            c.is_advanced and control == c.shortcut != "" for c in self.setup.choices
        ):
            self._show_more()
        if self.offers_seeds and key.isdigit() and self._number * 10 + int(key) <= MAX_SEED:
            self._seed_kind, self._number = NUMBER, self._number * 10 + int(key)
            self._use_seed()
        elif key == "Backspace":
            self._number //= 10
        elif control in START and self.starts_from_its_row():
            self._choose(self._item())
        elif control in START:
            self.shell.play("choose")
            self.start()
        else:
            super().handle(event, now)

    def _show_more(self) -> None:
        self._shows_more = True

    def starts_from_its_row(self) -> bool:
        """Whether the selected row starts a game in its own way, as Continue does."""
        return 0 < self.selected <= len(self.saves[:2])

    def value_of(self, choice: Choice) -> Any:
        stored = self.shell.player.settings.setup.get(self.game.name, {}).get(choice.key)
        return next(iter(matching(choice, stored)), choice.default)

    def _item_for(self, choice: Choice) -> Item:
        name = choice.values[self.value_of(choice)]
        change = partial(self.change, choice)
        return Item(choice.label, None, name, change, help=choice.help, shortcut=choice.shortcut)

    def change(self, choice: Choice, step: int) -> None:
        self.set(choice, neighbour(self.offered(choice), self.value_of(choice), step))

    def offered(self, choice: Choice) -> list[Any]:
        return list(choice.values)

    def set(self, choice: Choice, value: Any) -> None:
        self.shell.remember(self.game, choice, value)

    def _change_kind(self, step: int) -> None:
        if self.setup.seeded.items() <= self.chosen().items():
            self._seed_kind = neighbour(SEED_KINDS, self._seed_kind, step)
        self._use_seed()

    def _use_seed(self) -> None:
        for choice in self.setup.choices:
            if choice.key in self.setup.seeded:
                self.set(choice, self.setup.seeded[choice.key])

    def _count(self, step: int) -> None:
        self._number = min(max(self._number + step, 0), MAX_SEED)

    def seed(self) -> int:
        """A random one is drawn ahead, so that the plan is of the game that will be played."""
        seeds = {RANDOM: self._random_seed, TODAY: todays_seed(), NUMBER: self._number}
        return seeds[self._seed_kind]

    def _explain(self) -> None:
        self.shell.open(Guide(self.shell, self.game, self.request(0).options))

    def start(self) -> None:
        if problem := self.problem():
            self.selected = next((n for n, item in enumerate(self.items()) if item.clashes), 0)
            self.shell.notify(problem)
        else:
            self.begin()

    def begin(self) -> None:
        request = self.request(self.seed())
        self._random_seed = random_seed()
        self.shell.try_to_open(partial(Playing.of, self.shell, self.game, request))


class Menus:
    """A game's own pages. Unless it has more, that is its setup."""

    def __init__(self, game: AnyGame) -> None:
        self.game = game

    def choices(self) -> list[Choice]:
        """All that the settings may hold for it."""
        return list(self.game.setup.choices)

    def problems_with(self, settings: Settings) -> Iterator[str]:
        """Of the settings that only its game can judge: its bindings and its setup."""
        game = self.game
        actions = [binding.action for binding in game.bindings]
        for action in settings.bindings.get(game.name, {}):
            if action not in actions:
                yield f"bindings.{game.name}.{action} should be one of {', '.join(actions)}"
        choices = {choice.key: choice for choice in self.choices()}
        for key, value in settings.setup.get(game.name, {}).items():
            if key not in choices:
                yield f"setup.{game.name}.{key} should be one of {', '.join(choices)}"
            elif not matching(choices[key], value):
                offered = ", ".join(str(v).lower() for v in choices[key].values if v is not None)
                yield f"setup.{game.name}.{key} should be one of {offered}, so it has its default"

    def setup(self, shell: Shell, last: Request[Any] | None) -> SetupPage:
        """`last` is the request of a round that was just left."""
        return SetupPage(shell, self.game, self.game.setup)

    def featured(self, shell: Shell, progress: Progress) -> list[Item]:
        """Its large rows on the title, if it is the main game."""
        return []

    def alone(self, shell: Shell, progress: Progress) -> list[Item]:
        """Its other ways to play alone, likewise."""
        return []

    def together(self, shell: Shell) -> list[Item]:
        """Its ways to play with friends, likewise."""
        return []


def matching(choice: Choice, stored: Any) -> list[Any]:
    """The choice's value that this spells, in a list, or an empty list."""
    spelling = None if stored is None else str(stored).lower()
    return [value for value in choice.values if str(value).lower() == spelling]
