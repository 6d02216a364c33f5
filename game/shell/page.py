"""A screen of the shell, and what it may ask of the session that shows it."""

from collections import deque
from typing import Any, Protocol

from engine.frame import Frame
from engine.input.events import Event
from engine.rect import Point, Rect, Size
from game.common.contract import Choice, Data, Game, Player
from game.common.replay import Replay
from game.store.store import Store


class Page:
    """Pages are stacked. Only the top one gets events and frames."""

    def __init__(self, shell: "Shell") -> None:
        self.shell = shell

    def handle(self, event: Event, now: float) -> None:
        raise NotImplementedError

    def frame(self, now: float, size: Size) -> Frame:
        raise NotImplementedError

    def backdrop(self, now: float, size: Size) -> Frame | None:
        """What goes behind the menus that are above it, if it has anything."""
        return None

    def resting(self, now: float) -> bool:
        """Whether its picture will stay as it is until an event comes."""
        return False

    def uncovered(self) -> None:
        """It has come to the top."""

    def has_news(self, now: float) -> bool:
        """Whether something outside the program has changed it. Covered pages are asked too."""
        return False

    def take_news(self) -> None: ...

    def takes_levels_for(self) -> tuple[Game, Data] | None:
        """The game and options that a level file dropped here should be played with."""
        return None

    def shown(self) -> None:
        """Its frame is on screen, so work done now comes out of the wait for the next."""

    def replay(self) -> Replay | None:
        """Of the game that it shows, for the report of an error."""
        return None

    def keep(self) -> None:
        """Stores whatever it has that should outlast the program."""


class Shell(Protocol):
    games: dict[str, Game]
    player: Player
    store: Store
    screen: Rect  # in HUD units
    fullscreen: bool
    finished: bool
    recent: deque[Event]  # the last few presses and clicks

    def open(self, page: Page) -> None: ...

    def close(self) -> None:
        """Closes the top page."""

    def go_home(self) -> None:
        """Closes every page but the title."""

    def set_up(self, game: Game, options: Data | None = None) -> None:
        """Opens a game's setup over the title. A match's can be given the options to show."""

    def backdrop(self, now: float, size: Size) -> Frame: ...

    def change(self, **settings: Any) -> None: ...

    def remember(self, game: Game, choice: Choice, value: Any) -> None:
        """Keeps it in the settings, for that game's setup to show."""

    def notify(self, text: str) -> None: ...

    def sound(self, name: str) -> None: ...

    def units(self, pixel: Point) -> Point: ...
