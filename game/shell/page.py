"""A screen of the shell, and what it may ask of the session that shows it."""

from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol

from engine.app import Activity
from engine.feedback import Feedback
from engine.frame import Frame
from engine.hud.hud import Hud
from engine.input.events import Event
from engine.rect import Point, Rect, Size
from game.common.contract import AnyGame, Choice, Request
from game.common.player import Player
from game.common.replay import Replay
from game.shell.holding import Holding
from game.store.store import Store


class Page:
    """Pages are stacked. Only the top one gets events and frames."""

    notice_top = 12
    is_always_on = False  # if so, it is updated even while it is covered

    def __init__(self, shell: "Shell") -> None:
        self.shell = shell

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


class Shell(Protocol):
    games: dict[str, AnyGame]
    player: Player
    store: Store
    screen: Rect  # in HUD units
    fullscreen: bool
    finished: bool
    holding: Holding
    sound_devices: tuple[str, ...]
    recent: deque[Event]  # the last few presses and clicks

    @property
    def hud(self) -> Hud:
        """Covers the whole window, over any HUD of a game's."""

    @property
    def feedback(self) -> Feedback: ...

    def open(self, page: Page) -> None: ...

    def try_to_open(self, make: Callable[[], Page]) -> None:
        """If making the page is refused, a notice says why."""

    def close(self) -> None:
        """Closes the top page."""

    def return_to(self, page: Page) -> None:
        """Closes every page above that one."""

    def go_home(self) -> None:
        """Closes every page but the title."""

    def set_up(self, game: AnyGame, last: Request[Any] | None = None) -> None:
        """Opens a game's setup over the title. It can be given the last round to show."""

    def backdrop(self, now: float, size: Size) -> Frame: ...

    def change(self, **settings: Any) -> None: ...

    def remember(self, game: AnyGame, choice: Choice, value: Any) -> None:
        """Keeps it in the settings, for that game's setup to show."""

    def notify(self, text: str) -> None: ...

    def copy(self, text: str) -> None:
        """Puts it on the clipboard."""

    def play(self, sound: str) -> None: ...

    def units(self, pixel: Point) -> Point: ...
