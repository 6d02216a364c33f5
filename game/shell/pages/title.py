"""The title: a menu over a game that plays itself."""

import math
from functools import partial

from engine.frame import Frame
from engine.hud.atlas import Weight
from engine.hud.canvas import Canvas, Font
from engine.hud.hud import Hud
from engine.rect import Rect, Size
from game.common.contract import AnyGame
from game.common.network import Joining
from game.common.palette import NEON, NIGHT, TEXT
from game.common.widgets import Hint
from game.shell.attract import AttractMenu
from game.shell.menu import Item
from game.shell.menu_look import ROW_HEIGHT, MenuLayout
from game.shell.page import Shell
from game.shell.pages.continuing import continue_items
from game.shell.pages.hosting import host
from game.shell.pages.joining import JoinPage
from game.shell.pages.options import OptionsMenu
from game.shell.pages.records import Replays, ScoreBoards

LOGO = Font(68, Weight.BOLD, tracking=0.07)


class Title(AttractMenu):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, next(iter(shell.games.values())))
        self._saves = shell.store.saves.of(*shell.games)

    def items(self) -> list[Item]:
        shell = self.shell
        games = []
        for game in shell.games.values():
            games.append(Item(game.title, partial(shell.set_up, game), help=game.tagline))
            if game.together:
                about = f"{game.title} for two to four at this screen. A pad’s Start comes here."
                gather = partial(shell.set_up, game, together=True)
                games.append(Item("With friends", gather, help=about, shortcut="pad:start"))
            if game.network:
                games += [
                    Item(
                        "Host",
                        partial(host, shell, game),
                        help="Friends join from their own machines.",
                    ),
                    Item(
                        "Join", partial(self._join, game), help="A game that a friend is hosting."
                    ),
                ]
        return [
            *continue_items(shell, self._saves),
            *games,
            Item(
                "Replays",
                lambda: shell.open(Replays(shell)),
                help="Watch a game that you finished.",
            ),
            Item("Scores", lambda: shell.open(ScoreBoards(shell)), help="Your best results."),
            Item(
                "Options",
                lambda: shell.open(OptionsMenu(shell)),
                help="Picture, sound, comfort and controls.",
            ),
            Item("Quit", self._quit),
        ]

    def backdrop(self, now: float, size: Size) -> Frame:
        """There is no page under this one, so it waits for its demo."""
        return self.demo.result().run.backdrop(self._clock, size)

    def back(self) -> None:
        self.selected = len(self.items()) - 1

    def hints(self, item: Item) -> tuple[Hint, ...]:
        return super().hints(item)[:-1]

    def layout(self, count: int) -> MenuLayout:
        screen = self.shell.screen
        left = max(screen.centre[0] - 560, 50)
        top = screen.centre[1] + 24 - count * ROW_HEIGHT / 2
        return MenuLayout(Rect(left, top, 280, count * ROW_HEIGHT), count)

    def paint_behind(self, hud: Hud, layout: MenuLayout) -> None:
        hud.show(paint_logo, self.shell.screen, layout.area)

    def uncovered(self) -> None:
        super().uncovered()
        from_end, before = len(self.items()) - self.selected, self._saves
        self._saves = self.shell.store.saves.of(*self.shell.games)
        is_news = self._saves and [s.when for s in self._saves] != [s.when for s in before]
        self.selected = 0 if is_news else max(len(self.items()) - from_end, 0)

    def _join(self, game: AnyGame) -> None:
        self.shell.open(JoinPage(self.shell, game, Joining("")))

    def _quit(self) -> None:
        self.shell.finished = True


def paint_logo(canvas: Canvas, screen: Rect, rows: Rect) -> None:
    solid = rows.right + 20
    canvas.box(Rect(0, 0, solid, screen.height), NIGHT.faded(0.86))
    edge = round(solid * canvas.scale) / canvas.scale
    fade = (edge + 150, screen.centre[1]), (screen.height + 4, 300)
    canvas.shape(*fade, NIGHT.faded(0.86), angle=-math.pi / 2, foot=NIGHT.faded(0))
    at = (rows.left + 12, max(rows.top - 84, 52))
    for dx, dy in ((-2, 0), (2, 0), (0, -2), (0, 2)):
        canvas.text("MAZE WARS", (at[0] + dx, at[1] + dy), LOGO, NEON.faded(0.3))
    right = canvas.text("MAZE WARS", at, LOGO, TEXT) - 6
    start, end = (at[0] + 4, at[1] + 44), (right, at[1] + 44)
    canvas.line(start, end, 7, NEON.faded(0.55), blur=12)
    canvas.line(start, end, 2.4, NEON.toward(TEXT, 0.4))
