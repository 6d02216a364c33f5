"""The title: a menu over a game that plays itself."""

import math
import secrets
from collections.abc import Callable
from functools import partial

from engine.frame import Frame
from engine.hud.atlas import Weight
from engine.hud.canvas import Canvas, Font
from engine.hud.hud import Hud
from engine.input.events import Event, Exposed
from engine.rect import Rect, Size
from game.common.contract import Game
from game.common.errors import RefusedError
from game.common.palette import NEON, NIGHT, TEXT
from game.common.widgets import Hint
from game.shell.menu import Item, Menu
from game.shell.menu_look import ROW_HEIGHT, MenuLayout
from game.shell.page import Shell
from game.shell.pages.options import OptionsMenu
from game.shell.pages.playing import Playing
from game.shell.pages.records import Replays, ScoreBoards
from game.shell.pages.setup import Setup

FREEZES_AFTER = 30.0
LOGO = Font(68, Weight.BOLD, tracking=0.07)


class Title(Menu):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._saved: list[str] | None = None
        self._attract: Callable[[float, Size], Frame] | None = None
        self._clock = self._last_frame = 0.0
        self._last_input: float | None = None

    def items(self) -> list[Item]:
        shell = self.shell
        if self._saved is None:
            self._saved = [name for name in shell.store.saved_games() if name in shell.games]
        resume = [
            Item(
                "Continue",
                partial(self._resume, name),
                help=f"Your game of {shell.games[name].title}, where you left it.",
            )
            for name in self._saved[:1]
        ]
        games = [
            Item(game.title, partial(self._set_up, game), help=game.tagline)
            for game in shell.games.values()
        ]
        return [
            *resume,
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

    def back(self) -> None:
        self.selected = len(self.items()) - 1

    def hints(self, item: Item) -> tuple[Hint, ...]:
        return super().hints(item)[:-1]

    def layout(self, count: int) -> MenuLayout:
        screen = self.shell.screen
        left = max(screen.centre[0] - 560, 50)
        top = screen.centre[1] + 20 - count * ROW_HEIGHT / 2
        return MenuLayout(Rect(left, top, 280, count * ROW_HEIGHT), count)

    def paint_behind(self, hud: Hud, layout: MenuLayout) -> None:
        hud.show(paint_logo, self.shell.screen, layout.area)

    def uncovered(self) -> None:
        super().uncovered()
        was_saved, self._saved, self._last_input = self._saved, None, None
        self.items()
        self.selected = self.selected if self._saved == was_saved and not self._saved else 0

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

    def backdrop(self, now: float, size: Size) -> Frame:
        if not self._attract:
            game = secrets.choice(list(self.shell.games.values()))
            self._attract = game.attract(secrets.randbelow(10**9), self.shell.player)
        return self._attract(self._clock, size)

    def _is_frozen(self, now: float) -> bool:
        return self._last_input is not None and now > self._last_input + FREEZES_AFTER

    def _set_up(self, game: Game) -> None:
        self.shell.open(Setup(self.shell, game))

    def _resume(self, name: str) -> None:
        shell, game = self.shell, self.shell.games[name]
        self._saved = None
        if save := shell.store.load_game(name):
            try:
                shell.open(Playing(shell, game, game.resume(save.replay, save.state, shell.player)))
            except RefusedError as error:
                shell.store.refuse_game(name, error)

    def _quit(self) -> None:
        self.shell.finished = True


def paint_logo(canvas: Canvas, screen: Rect, rows: Rect) -> None:
    solid = rows.right + 20
    canvas.box(Rect(0, 0, solid, screen.height), NIGHT.faded(0.86))
    edge = round(solid * canvas.scale) / canvas.scale
    fade = (edge + 150, screen.centre[1]), (screen.height + 4, 300)
    canvas.shape(*fade, NIGHT.faded(0.86), angle=-math.pi / 2, foot=NIGHT.faded(0))
    at = (rows.left + 12, rows.top - 84)
    for dx, dy in ((-2, 0), (2, 0), (0, -2), (0, 2)):
        canvas.text("MAZE WARS", (at[0] + dx, at[1] + dy), LOGO, NEON.faded(0.3))
    right = canvas.text("MAZE WARS", at, LOGO, TEXT) - 6
    start, end = (at[0] + 4, at[1] + 44), (right, at[1] + 44)
    canvas.line(start, end, 7, NEON.faded(0.55), blur=12)
    canvas.line(start, end, 2.4, NEON.toward(TEXT, 0.4))
