"""A screen of the shell, and the stack of them."""

from collections import deque
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import msgspec

from engine.audio.placing import Cue
from engine.frame import Frame
from engine.input.events import Event, FocusLost, Press, Release
from engine.input.repeat import Repeater
from engine.program import Activity, Program
from engine.rect import Point, Rect, Size
from game.common.contract import AnyGame, Choice, Request
from game.common.errors import RefusedError
from game.common.player import Player
from game.common.replay import Replay
from game.shell.holding import Holding
from game.store.store import Store


class Page:
    """Pages are stacked. Only the top one gets events and frames."""

    is_always_on = False  # if so, it is updated even while it is covered

    def __init__(self, shell: "Shell") -> None:
        self.shell = shell

    def notice_top(self) -> float:
        return 12

    def handle(self, event: Event, now: float) -> None:
        raise NotImplementedError

    def update(self, now: float) -> None:
        """Moves on to this time, before its frame is asked for."""

    def frame(self, now: float, size: Size) -> Frame:
        raise NotImplementedError

    def backdrop(self, now: float, size: Size) -> Frame | None:
        """What goes behind the menus that are above it, if it has anything."""
        return None

    def activity(self, now: float) -> Activity:
        return Activity.BUSY

    def music(self) -> str | None:
        """The sound to loop, or "" for none. None leaves it to the page below."""
        return None

    def takes_digits(self) -> bool:
        """If so, the keypad is not made into arrows while Num Lock is on."""
        return False

    def uncovered(self) -> None:
        """Is called when the page above this one closes."""

    def has_changed(self, now: float) -> bool:
        """Whether something outside the program has changed it. Covered pages are asked too."""
        return False

    def reload(self) -> None:
        """Takes up that change."""

    def takes_levels_for(self) -> tuple[AnyGame, Request[Any]] | None:
        """The game, and how to start it, for a level file that is dropped on this page."""
        return None

    def problem(self) -> str:
        """Says why no game can start from it yet, if none can."""
        return ""

    def shown(self) -> None:
        """Is called once the frame is on screen, when slow work delays no picture."""

    def replay(self) -> Replay | None:
        """Returns the replay of the game that it shows, to go with a crash report."""
        return None

    def use_level(self, path: Path) -> bool:
        """Is offered a dropped level file. If it does not take it, a new game starts there."""
        return False

    def leave(self) -> None:
        """Is called as it closes, to store what should outlast it and let go of the rest."""


class RepeatingPage(Page):
    """One on which a held control is pressed again and again."""

    def __init__(self, shell: "Shell", interval: float = 0.08) -> None:
        super().__init__(shell)
        self.repeater: Repeater[str] = Repeater(0.35, interval)

    def press(self, control: str, now: float) -> None:
        raise NotImplementedError

    def repeats(self, control: str) -> bool:
        raise NotImplementedError

    def handle(self, event: Event, now: float) -> None:
        if isinstance(event, Press | FocusLost):
            self.repeater.stop()
        if isinstance(event, Press):
            if self.repeats(event.control):
                self.repeater.hold(event.control, event.control, now)
            self.press(event.control, now)
        elif isinstance(event, Release):
            self.repeater.release(event.control)

    def update(self, now: float) -> None:
        if control := self.repeater.due(now):
            self.press(control, now)

    def activity(self, now: float) -> Activity:
        return Activity.BUSY if self.repeater.is_held else Activity.STILL

    def uncovered(self) -> None:
        self.repeater.stop()


class Shell(Program):
    """The stack of pages, and what they all share."""

    def __init__(self, games: Iterable[AnyGame], store: Store) -> None:
        self.games = {game.name: game for game in games}
        self.store = store
        self.loaded = 1.0  # the share of the last frame that was ready to be shown
        store.remove_drafts()
        self.player = Player(store.load_settings(), records=store)
        self.fullscreen = self.player.settings.fullscreen  # a flag may overrule it for one run
        self.starts_maximised = self.player.settings.maximised  # likewise
        self.recent: deque[Event] = deque(maxlen=4)  # the last few presses and clicks
        self.sound_devices: tuple[str, ...] = ()
        self.holding = Holding()
        self.screen = Rect(0, 0, 1200, 675)  # in HUD units
        self.pages: list[Page] = []
        self._notices: deque[str] = deque()
        self._notice_ends = 0.0
        self._copied = ""

    def open(self, page: Page) -> None:
        self.pages.append(page)

    def try_to_open(self, make: Callable[[], Page]) -> None:
        """If making the page is refused, a notice says why."""
        try:
            self.open(make())
        except RefusedError as error:
            self.notify(str(error))

    def close(self) -> None:
        self.return_to(self.pages[-2])

    def return_to(self, page: Page) -> None:
        while self.pages[-1] is not page:
            self.pages.pop().leave()
        page.uncovered()

    def go_home(self) -> None:
        self.return_to(self.pages[0])

    def set_up(self, game: AnyGame, last: Request[Any] | None = None) -> None:
        """Opens a game's setup over the title. It can be given the last round to show."""
        raise NotImplementedError

    def backdrop(self, now: float, size: Size) -> Frame:
        return next(frame for page in reversed(self.pages) if (frame := page.backdrop(now, size)))

    def change(self, **settings: Any) -> None:
        before = self.player.settings
        self.player.settings = msgspec.structs.replace(before, **settings)
        self.fullscreen = settings.get("fullscreen", self.fullscreen)
        self.store.change_settings(before, self.player.settings)

    def remember(self, game: AnyGame, choice: Choice, value: Any) -> None:
        setup = self.player.settings.setup
        chosen = setup.get(game.name, {}) | {choice.key: value}
        if value == choice.default:
            del chosen[choice.key]
        if chosen != setup.get(game.name, {}):
            self.change(setup=setup | {game.name: chosen})

    def play(self, sound: str) -> None:
        """Plays one of the menus' own sounds."""
        self.feedback.cues.append(Cue(sound))

    def notify(self, text: str) -> None:
        """Shows a notice at once, in place of whichever one is showing."""
        self._notices.appendleft(text)
        self._notice_ends = 0

    def copy(self, text: str) -> None:
        self._copied = text
        self.notify(f"Copied: {text}")

    def units(self, pixel: Point) -> Point:
        return pixel[0] / (self.hud.scale or 1), pixel[1] / (self.hud.scale or 1)
