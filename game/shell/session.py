"""The whole program as the loop sees it: a stack of pages, with what is common to them all."""

from collections import deque
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import msgspec

from engine.audio.placing import Cue
from engine.frame import Frame, Preferences, Rumble
from engine.hud.hud import Hud
from engine.input.events import (
    Event,
    FileDropped,
    FrameTimed,
    FullscreenToggled,
    Notice,
    PointerDown,
    Press,
)
from engine.rect import Point, Rect, Size
from game.common.contract import Choice, Data, Game, Player
from game.common.errors import RefusedError
from game.common.replay import Replay
from game.common.seeds import random_seed
from game.common.text import plain
from game.common.widgets import hud_scale
from game.shell import overlays
from game.shell.level_file import shortened
from game.shell.menu import Menu
from game.shell.page import Page
from game.shell.pages.match_setup import MatchSetup
from game.shell.pages.playing import Playing
from game.shell.pages.setup import Setup
from game.shell.pages.title import Title
from game.shell.vetting import problems_with
from game.store.store import Store

SCREENSHOT, GRAPH = "key:F12", "key:`"
NOTICE_SECONDS = 5.0


class Session:
    def __init__(self, games: Iterable[Game], store: Store, tell: Callable[[str], object]) -> None:
        self.games = {game.name: game for game in games}
        self.store = store
        self.player = Player(store.load_settings(), records=store)
        for problem in problems_with(self.player.settings, self.games):
            store.say(f"{store.settings_path.name}: {problem}")
        self.fullscreen = self.player.settings.fullscreen  # a flag may overrule it for one run
        self.finished = False
        self.recent: deque[Event] = deque(maxlen=4)
        self.screen = Rect(0, 0, 1200, 675)
        self.pages: list[Page] = [Title(self)]
        self._tell = tell
        self._scale = 1.0
        self._cues: list[Cue] = []
        self._notices: deque[str] = deque()
        self._notice, self._notice_ends = "", 0.0
        self._times: deque[float] = deque(maxlen=overlays.GRAPH_FRAMES)
        self._draw_calls = 0
        self._shows_graph = self._wants_screenshot = False

    def open(self, page: Page) -> None:
        self.pages.append(page)

    def close(self) -> None:
        self.pages.pop()
        self.pages[-1].uncovered()

    def go_home(self) -> None:
        for page in self.pages:
            page.keep()
        del self.pages[1:]
        self.pages[0].uncovered()

    def set_up(self, game: Game, options: Data | None = None) -> None:
        earlier = [page for page in self.pages if isinstance(page, Setup) and page.game is game]
        if len(self.pages) > 1:
            self.go_home()
        setup = MatchSetup(self, game, options) if game.match else Setup(self, game)
        if earlier:
            setup.keep_seed_of(earlier[0])
        self.open(setup)

    def backdrop(self, now: float, size: Size) -> Frame:
        return next(frame for page in reversed(self.pages) if (frame := page.backdrop(now, size)))

    def change(self, **settings: Any) -> None:
        before = self.player.settings
        self.player.settings = msgspec.structs.replace(before, **settings)
        self.fullscreen = settings.get("fullscreen", self.fullscreen)
        self.store.change_settings(before, self.player.settings)

    def remember(self, game: Game, choice: Choice, value: Any) -> None:
        setup = self.player.settings.setup
        chosen = setup.get(game.name, {}) | {choice.key: value}
        if value == choice.default:
            del chosen[choice.key]
        if chosen != setup.get(game.name, {}):
            self.change(setup=setup | {game.name: chosen})

    def notify(self, text: str) -> None:
        """In place of whatever notice is showing."""
        self._notices.appendleft(text)
        self._notice_ends = 0

    def sound(self, name: str) -> None:
        self._cues.append(Cue(f"menu-{name}"))

    def units(self, pixel: Point) -> Point:
        return pixel[0] / self._scale, pixel[1] / self._scale

    def resting(self, now: float) -> bool:
        notice_changes = bool(self._notice) and now >= self._notice_ends
        has_news = notice_changes or bool(self.store.messages)
        has_news |= any(page.has_news(now) for page in self.pages)
        return self.pages[-1].resting(now) and not has_news

    def handle(self, event: Event, now: float) -> None:
        self.player.prompts.handle(event)
        if isinstance(event, Press | PointerDown):
            self.recent.append(event)
        match event:
            case FrameTimed(milliseconds, draw_calls):
                self._times.append(milliseconds)
                self._draw_calls = draw_calls
                self.pages[-1].shown()
            case Notice(text, is_fault=True):
                self._notices.append(text)
                self._tell(text)
            case Notice(text):
                self._notice, self._notice_ends = text, now + NOTICE_SECONDS / 2
            case FileDropped(path):
                self._play_level(path)
            case FullscreenToggled(fullscreen):
                self.change(fullscreen=fullscreen)
            case Press(control) if control == SCREENSHOT:
                self._wants_screenshot = True
            case Press(control) if control == GRAPH:
                self._shows_graph = not self._shows_graph
            case _:
                self.pages[-1].handle(event, now)

    def frame(self, now: float, size: Size) -> Frame:
        settings = self.player.settings
        self._scale = hud_scale(size, settings.hud_size)
        self.screen = Rect(0, 0, size[0] / self._scale, size[1] / self._scale)
        for page in self.pages:
            if page.has_news(now):
                page.take_news()
        frame = self.pages[-1].frame(now, size)
        if frame.hud:
            self._paint_overlays(frame.hud, now)
        frame.cues, self._cues = [*frame.cues, *self._cues], []
        if frame.rumble:
            strength, seconds = frame.rumble
            frame.rumble = (
                Rumble(strength * settings.rumble / 100, seconds) if settings.rumble else None
            )
        if self._wants_screenshot:
            frame.capture, self._wants_screenshot = self.store.save_screenshot, False
        frame.render_scale = settings.render_scale / 100
        frame.preferences = Preferences(
            settings.vsync,
            settings.frame_cap,
            (settings.volume / 100) ** 2,
            settings.dead_zone / 100,
            self.fullscreen,
        )
        return frame

    def finish(self) -> None:
        """Saves whatever is being played, however the program is ending, and waits for the disk."""
        for page in self.pages:
            page.keep()
        self.store.finish()
        self._take_messages()

    def replay(self) -> Replay | None:
        return next(filter(None, (page.replay() for page in reversed(self.pages))), None)

    def _play_level(self, path: Path) -> None:
        """In the game on screen if that takes levels, and otherwise in the first that does."""
        asked = (page.takes_levels_for() for page in reversed(self.pages))
        usual = next(game for game in self.games.values() if game.takes_levels)
        game, options = next(filter(None, asked), (usual, {}))
        options = options | {"level": str(path)}
        if game.match and (problem := game.match.problem(options)):
            self.notify(problem)
            return
        try:
            run = game.start(options, random_seed(), self.player)
        except RefusedError as error:
            self.notify(shortened(error, path))
        else:
            self.go_home()
            self.open(Playing(self, game, run, options))

    def _take_messages(self) -> None:
        while self.store.messages:
            self._notices.append(message := self.store.messages.popleft())
            self._tell(message)

    def _paint_overlays(self, hud: Hud, now: float) -> None:
        self._take_messages()
        if now >= self._notice_ends:
            self._notice = plain(self._notices.popleft())[:400] if self._notices else ""
            self._notice_ends = now + NOTICE_SECONDS * bool(self._notice)
        if self._notice:
            top = 12 if isinstance(self.pages[-1], Menu) else 192  # clear of a game's banners
            hud.show(overlays.paint_notice, self.screen, self._notice, top)
        if self._shows_graph:
            hud.show(overlays.paint_graph, self.screen, tuple(self._times), self._draw_calls)
