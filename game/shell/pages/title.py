"""The title: a menu over whichever game is highlighted, playing itself."""

from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from itertools import chain

from engine.frame import Frame
from engine.hud.hud import Hud
from engine.rect import Size
from game.common.contract import AnyGame
from game.common.directions import LEFT, RIGHT
from game.common.network import Joining
from game.common.runs.piloting import Demo
from game.common.seeds import random_seed, today
from game.common.widgets import Hint
from game.shell import title_look
from game.shell.attract import AttractMenu
from game.shell.menu import Item
from game.shell.menu_look import MenuLayout
from game.shell.page import Shell
from game.shell.pages.continuing import continue_items
from game.shell.pages.hosting import host
from game.shell.pages.joining import JoinPage
from game.shell.pages.options import OptionsMenu
from game.shell.pages.records import Replays, Scores
from game.shell.pages.today import TodayPage, streak_text
from game.shell.pages.tour import TourPage, stars_text

SMALL_LINES = 3


class Title(AttractMenu):
    """The first game is the main one."""

    paint_rows = staticmethod(title_look.paint_rows)

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, next(iter(shell.games.values())))
        self._main = self.game
        self._saves, self._progress = shell.store.saves.of(*shell.games), shell.store.progress()
        self._demos: dict[str, Future[Demo]] = {}

    def lines(self) -> list[list[Item]]:
        shell, (main, *others) = self.shell, self.shell.games.values()
        stars, streak = (
            stars_text(main, self._progress),
            streak_text(self._progress.streak(today())),
        )
        gather = partial(shell.set_up, main, together=True)
        lines = [
            continue_items(shell, self._saves),
            [
                Item(
                    "The tour",
                    lambda: shell.open(TourPage(shell, main)),
                    stars,
                    help="Twelve challenges. The first teaches you to play.",
                )
            ],
            [
                Item(
                    "Today’s game",
                    lambda: shell.open(TodayPage(shell, main)),
                    streak,
                    help="The same for everyone, and one attempt counts.",
                )
            ],
            [replace(self._item_for(main), value="your own rules")],
            [
                Item(
                    "With friends",
                    gather,
                    help="Two to four people at this screen.",
                    shortcut="pad:start",
                ),
                Item(
                    "Host", partial(host, shell, main), help="Friends join from their own machines."
                ),
                Item(
                    "Join",
                    lambda: shell.open(JoinPage(shell, main, Joining(""))),
                    help="A game that a friend is hosting.",
                ),
            ],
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

    def items(self) -> list[Item]:
        return list(chain(*self.lines()))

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
        theme = self._main.soundtrack.theme
        return theme and f"{self._main.name}-{theme}"

    def back(self) -> None:
        self.selected = len(self.items()) - 1

    def hints(self, item: Item) -> tuple[Hint, ...]:
        (upright, verb), *rest = super().hints(item)[:-1]
        label = self.shell.player.prompts.label
        return (((*upright, label(LEFT), label(RIGHT)), verb), *rest)

    def layout(self, count: int) -> MenuLayout:
        labels = [[item.label for item in line] for line in self.lines()]
        return title_look.layout_of(self.shell.screen, labels, len(labels) - SMALL_LINES)

    def paint_behind(self, hud: Hud, layout: MenuLayout) -> None:
        hud.show(title_look.paint_logo, self.shell.screen, layout.area)

    def uncovered(self) -> None:
        super().uncovered()
        from_end, before, store = len(self.items()) - self.selected, self._saves, self.shell.store
        self._saves, self._progress = store.saves.of(*self.shell.games), store.progress()
        is_news = self._saves and [s.when for s in self._saves] != [s.when for s in before]
        self.selected = 0 if is_news else max(len(self.items()) - from_end, 0)

    def _item_for(self, game: AnyGame) -> Item:
        return Item(game.title, partial(self.shell.set_up, game), help=game.tagline)

    def _highlighted(self) -> AnyGame:
        if self._saves and not self.selected:
            return self.shell.games[self._saves[0].save.replay.game]
        label = self._item().label
        return next((game for game in self.shell.games.values() if game.title == label), self._main)

    def _step(self, rows: int) -> None:
        """To the same place in the next line, or its last. Up from the top is the very last."""
        places = [(y, x) for y, line in enumerate(self.lines()) for x in range(len(line))]
        y, x = places[self.selected]
        to, x = (y + rows) % (places[-1][0] + 1), x if y + rows >= 0 else len(places)
        self._select(places.index(max(place for place in places if place <= (to, x))))

    def _adjust(self, item: Item, step: int) -> None:
        rows = [y for y, line in enumerate(self.lines()) for _ in line]
        if rows[(self.selected + step) % len(rows)] == rows[self.selected]:
            self._select(self.selected + step)

    def _quit(self) -> None:
        self.shell.finished = True
