"""The whole program as the loop sees it: it passes events to the pages, and draws over them."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from engine import Sound
from engine.audio.placing import LoopingSound
from engine.audio.synth import Synth, Wave
from engine.frame import Frame, Preferences
from engine.input.events import (
    DisplayLost,
    Event,
    FileDropped,
    FrameTimed,
    FullscreenToggled,
    Notice,
    PointerDown,
    Press,
    Release,
    Resized,
    SoundDevices,
)
from engine.input.names import KEYPAD_ARROWS
from engine.program import Activity
from engine.rect import Rect, Size
from game.common.contract import AnyGame, Request
from game.common.errors import RefusedError
from game.common.replay import Replay
from game.common.seeds import random_seed
from game.common.text import plain
from game.common.widgets import draw_some_glyphs, hud_scale
from game.shell import overlays
from game.shell.level_file import shortened
from game.shell.page import Shell
from game.shell.pages.playing import Playing
from game.shell.pages.setup import Menus, SetupPage
from game.shell.pages.title import Title
from game.store.store import Store

SCREENSHOT, GRAPH = "key:F12", "key:`"
NOTICE_SECONDS = 5.0
MENU_SOUNDS = {
    "move": Sound(784, ring=0.05, volume=0.1),
    "choose": Sound(784, (0, 5), beat=0.05, ring=0.14, volume=0.22),
    "back": Sound(784, (0, -7), beat=0.05, ring=0.12, volume=0.16),
}


class Session(Shell):
    def __init__(self, menus: Sequence[Menus], store: Store, tell: Callable[[str], object]) -> None:
        """The first game is the main one."""
        self._menus = {each.game.name: each for each in menus}
        super().__init__([each.game for each in menus], store)
        for each in menus:
            for problem in each.problems_with(self.player.settings):
                store.say(f"{store.settings_path.name}: {problem}")
        self.title = Title(self, menus[0])
        self.open(self.title)
        self._tell = tell
        self._window: dict[str, int] = {}  # the settings for its size, to store on leaving
        self._notice = ""
        self._times: deque[float] = deque(maxlen=overlays.GRAPH_FRAMES)
        self._draw_calls = 0
        self._shows_graph = self._wants_screenshot = self._takes_text = False

    def set_up(self, game: AnyGame, last: Request[Any] | None = None) -> None:
        earlier = [page for page in self.pages if isinstance(page, SetupPage) and page.game is game]
        if len(self.pages) > 1:
            self.go_home()
        setup = self._menus[game.name].setup(self, last)
        if earlier:
            setup.keep_seed_of(earlier[0])
        self.open(setup)

    def make_sounds(self, synth: Synth) -> dict[str, Wave]:
        """Prefixes each sound's name with its game's, to avoid collisions."""
        return {name: sound.wave(synth) for name, sound in MENU_SOUNDS.items()} | {
            f"{game.name}-{name}": wave
            for game in self.games.values()
            for name, wave in game.soundtrack.make_sounds(synth).items()
        }

    def activity(self, now: float) -> Activity:
        notice_ends = self._notice and now >= self._notice_ends
        if notice_ends or self.store.messages or any(page.has_changed(now) for page in self.pages):
            return Activity.BUSY
        if any(page.is_always_on for page in self.pages):
            return Activity.BUSY
        return self.pages[-1].activity(now)

    def handle(self, event: Event, now: float) -> None:
        if isinstance(event, Press | Release) and self._is_keypad_arrow(event):
            event = type(event)(KEYPAD_ARROWS[event.control])
        self.player.prompts.handle(event)
        self.holding.handle(event)
        if isinstance(event, Press | PointerDown):
            self.recent.append(event)
        match event:
            case FrameTimed(milliseconds, draw_calls, loaded):
                self.loaded = loaded
                self._times.append(milliseconds)
                self._draw_calls = draw_calls
                self.pages[-1].shown()
            case Notice(text, is_fault=True):
                self._notices.append(text)
                self._tell(text)
            case Notice(text):
                self._notice, self._notice_ends = text, now + NOTICE_SECONDS / 2
            case SoundDevices(names):
                self.sound_devices = names
            case Resized(is_maximised=True):
                self._window["maximised"] = True
            case Resized((width, height)):
                self._window = {"window_width": width, "window_height": height, "maximised": False}
            case DisplayLost():
                self.finish()
                self._tell("the display has gone, so the game is saved and closed")
            case FileDropped(path):
                self._play_level(path)
            case FullscreenToggled(fullscreen):
                self.change(fullscreen=fullscreen)
            case Press(control) if control == SCREENSHOT:
                self._wants_screenshot = True
            case Press(control) if control == GRAPH and not self._takes_text:
                self._shows_graph = not self._shows_graph
            case _:
                self.pages[-1].handle(event, now)

    def update(self, now: float) -> None:
        for page in self.pages:
            if page.has_changed(now):
                page.reload()
        for page in self.pages[:-1]:
            if page.is_always_on and page in self.pages[:-1]:
                page.update(now)
        self.pages[-1].update(now)
        music = next(name for page in reversed(self.pages) if (name := page.music()) is not None)
        if music and (level := (self.player.settings.music / 100) ** 2):
            self.feedback.loops.append(LoopingSound(music, level))
        self._take_messages()
        if now >= self._notice_ends:
            self._notice = plain(self._notices.popleft())[:400] if self._notices else ""
            self._notice_ends = now + (NOTICE_SECONDS if self._notice else 0)

    def frame(self, now: float, size: Size) -> Frame:
        settings, hud = self.player.settings, self.hud
        hud.begin(hud_scale(size, settings.hud_size), Rect(0, 0, *size))
        self.screen = hud.screen
        if self._times:  # so not before the first frame
            draw_some_glyphs(hud.scale)
        frame = self.pages[-1].frame(now, size)
        frame.huds, self._takes_text = [*frame.huds, hud], frame.takes_text
        if self._notice:
            hud.show(overlays.paint_notice, self.screen, self._notice, self.pages[-1].notice_top())
        if self._shows_graph:
            hud.show(overlays.paint_graph, self.screen, tuple(self._times), self._draw_calls)
        if self._wants_screenshot:
            frame.capture, self._wants_screenshot = self.store.save_screenshot, False
        frame.clipboard, self._copied = self._copied, ""
        frame.render_scale, frame.effects = settings.render_scale / 100, settings.effects
        frame.preferences = Preferences(
            settings.vsync,
            settings.frame_cap,
            (settings.volume / 100) ** 2,
            settings.dead_zone / 100,
            self.fullscreen,
            settings.sound_device,
            settings.playstation_rumble,
            self.starts_maximised,
        )
        return frame

    def finish(self) -> None:
        """Saves whatever is being played, however the program is ending, and waits for the disk."""
        for page in self.pages:
            page.leave()
        if self._window:
            self.change(**self._window)
        self.store.finish()
        self.store.remove_drafts()
        self._take_messages()

    def replay(self) -> Replay | None:
        return next(filter(None, (page.replay() for page in reversed(self.pages))), None)

    def _is_keypad_arrow(self, event: Press | Release) -> bool:
        """A key that the player has bound keeps its own name, and so does a digit being typed."""
        if event.control not in KEYPAD_ARROWS:
            return False
        games = self.player.settings.bindings.values()
        is_bound = any(event.control in controls for game in games for controls in game.values())
        is_digit = isinstance(event, Press) and not event.is_arrow and self.pages[-1].takes_digits()
        return not (is_bound or is_digit)

    def _play_level(self, path: Path) -> None:
        """Plays a level in the game on screen, or else in the first that has levels of its own."""
        if any(page.use_level(path) for page in reversed(self.pages)):
            return
        asked = (page.takes_levels_for() for page in reversed(self.pages))
        usual = next(game for game in self.games.values() if game.setup.seeded)
        game, request = next(filter(None, asked), (usual, usual.setup.request({})))
        request = replace(request, seed=random_seed(), level=path)
        if problem := next(filter(None, (page.problem() for page in self.pages)), ""):
            self.notify(problem)
            return
        try:
            run = game.start(request, self.player)
        except RefusedError as error:
            self.notify(shortened(error, path))
        else:
            self.go_home()
            self.open(Playing(self, game, run, request))

    def _take_messages(self) -> None:
        while self.store.messages:
            self._notices.append(message := self.store.messages.popleft())
            self._tell(message)
