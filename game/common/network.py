"""What the shell asks of a game that can be played over a network."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from engine.feedback import Feedback
from engine.frame import Frame
from engine.input.events import Event
from engine.rect import Size
from game.common.bot_file import BotFile
from game.common.plan import Plan
from game.common.replay import Replay
from game.common.runs.run import Result

PORT = 21974
MOST_SEATS = 8
LONGEST_PASSWORD = 64


class Hosting(NamedTuple):
    """How a game is hosted."""

    listen: str = ""  # an address, or "" for all that the machine has
    port: int | None = None  # None takes the usual one if it is free, and 0 any
    turn_limit: float = 10  # seconds, or 0 for none
    seed: int | None = None  # of the first game. None draws a secret one for each
    grows: bool = False  # whether a guest who finds it full is given another seat


class Offer(NamedTuple):
    """What a host offers. It can change between games."""

    options: Any
    level: Path | None = None
    name: str = ""
    password: str = ""
    bots: tuple[BotFile, ...] = ()


class Joining(NamedTuple):
    address: str
    name: str = ""
    password: str = ""
    token: str = ""  # that may bring back a seat


class Place(NamedTuple):
    """A seat, as a lobby shows it."""

    name: str
    colour: int  # as 0xRRGGBB
    detail: str  # or "" if it is free
    is_guest: bool = False


class Listed(NamedTuple):
    """A game on the local network."""

    name: str
    address: str
    about: str
    has_password: bool
    problem: str  # says why it cannot be joined


class Browser(Protocol):
    problem: str

    def games(self) -> list[Listed]: ...

    def close(self) -> None: ...


class Play(Protocol):
    """A game that goes on whatever this screen does."""

    options: Any
    is_last: bool  # the host has gone, so no game will follow

    @property
    def is_over(self) -> bool: ...

    @property
    def music(self) -> str: ...

    def handle(self, event: Event, now: float) -> None: ...

    def frame(self, now: float, size: Size) -> Frame: ...

    def backdrop(self, now: float, size: Size) -> Frame: ...

    def plan(self) -> Plan: ...


class Room(Protocol):
    """A lobby and the games that start from it, as one screen knows them."""

    address: str
    token: str
    places: Sequence[Place]
    plan: Plan | None
    news: list[str]  # to show. Whoever does so takes it off the list
    finished: list[tuple[Replay, Result]]  # to store, likewise
    farewell: str  # says why it has closed, once it has
    needs_password: bool
    is_final: bool  # it was the host that closed it, so there is no seat to go back to

    @property
    def play(self) -> Play | None:
        """None in the lobby."""

    def update(self, now: float) -> Feedback: ...

    def close(self) -> None: ...


class HostedRoom(Room, Protocol):
    def offer(self, offer: Offer) -> None: ...

    def start(self) -> None: ...

    def remove(self, seat: int) -> None: ...

    def return_to_lobby(self) -> None: ...
