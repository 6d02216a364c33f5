"""The title: a menu over whichever game is highlighted, playing itself."""

from concurrent.futures import Future
from dataclasses import replace
from functools import partial

from engine.frame import Frame
from engine.hud.hud import Hud
from engine.rect import Size
from game.common.contract import AnyGame
from game.common.runs.piloting import Demo
from game.common.seeds import random_seed
from game.common.widgets import Hint
from game.shell import title_look
from game.shell.attract import AttractMenu
from game.shell.grid import Grid
from game.shell.menu import Item
from game.shell.menu_look import MenuLayout
from game.shell.page import Shell
from game.shell.pages.continuing import continue_items
from game.shell.pages.options import OptionsMenu
from game.shell.pages.records import Replays, Scores
from game.shell.pages.setup import Menus

SMALL_LINES = 4


class Title(Grid, AttractMenu):
    paint_rows = staticmethod(title_look.paint_rows)

    def __init__(self, shell: Shell, main: Menus) -> None:
        super().__init__(shell, main.game)
        self._main = main
        self._saves, self._progress = shell.store.saves.of(*shell.games), shell.store.progress()
        self._demos: dict[str, Future[Demo]] = {}

    def lines(self) -> list[list[Item]]:
        shell = self.shell
        main, *others = shell.games.values()
        lines = [
            continue_items(shell, self._saves),
            *([item] for item in self._main.featured(shell, self._progress)),
            [replace(self._item_for(main), value="your own rules")],
            self._main.alone(shell, self._progress),
            self._main.together(shell),
            list(map(self._item_for, others)),
            [
                Item(
                    "Scores",
                    lambda: shell.open(Scores(shell)),
                    help="Your best results, and your record.",
                ),
                Item(
                    "Replays",
                    lambda: shell.open(Replays(shell)),
                    help="Watch a game that you finished.",
                ),
                Item(
                    "Options",
                    lambda: shell.open(OptionsMenu(shell)),
                    help="Picture, sound, comfort and controls.",
                ),
                Item("Quit", self._quit),
            ],
        ]
        return list(filter(None, lines))

    def update(self, now: float) -> None:
        if (game := self._highlighted()) is not self.game:
            self._demos[self.game.name], self.game = self.demo, game
            self.demo = self._demos.get(game.name) or self._build(
                game.setup.request({}, random_seed())
            )
        super().update(now)

    def backdrop(self, now: float, size: Size) -> Frame:
        """There is no page under this one, so it waits for its first demo."""
        return (self._shown or self.demo.result()).run.backdrop(self._clock, size)

    def music(self) -> str:
        theme = self._main.game.soundtrack.theme
        return theme and f"{self._main.game.name}-{theme}"

    def back(self) -> None:
        self.selected = len(self.items()) - 1

    def hints(self, item: Item) -> tuple[Hint, ...]:
        return super().hints(item)[:-1]

    def layout(self, count: int) -> MenuLayout:
        labels = [[item.label for item in line] for line in self.lines()]
        return title_look.layout_of(self.shell.screen, labels, len(labels) - SMALL_LINES)

    def paint_behind(self, hud: Hud, layout: MenuLayout) -> None:
        hud.show(
            title_look.paint_logo, self.shell.screen, layout.area, self._main.game.title.upper()
        )

    def uncovered(self) -> None:
        super().uncovered()
        from_end, before, store = len(self.items()) - self.selected, self._saves, self.shell.store
        self._saves, self._progress = store.saves.of(*self.shell.games), store.progress()
        is_news = self._saves and [s.when for s in self._saves] != [s.when for s in before]
        self.selected = 0 if is_news else max(len(self.items()) - from_end, 0)

    def _item_for(self, game: AnyGame) -> Item:
        return Item(game.title, partial(self.shell.set_up, game), help=game.tagline, game=game.name)

    def _highlighted(self) -> AnyGame:
        return self.shell.games.get(self._item().game, self._main.game)

    def _quit(self) -> None:
        self.shell.finished = True
