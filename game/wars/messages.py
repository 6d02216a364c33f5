"""All that passes between a match and its members, on one machine as between several.

A `Struct` goes over the network as it is. `network/wire.py` translates the others.
"""

from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct

from game.common.replay import Data, Replay
from game.net.handshake import Refused, Welcome
from game.wars.knowledge.report import Report
from game.wars.rules.arena import Arena
from game.wars.rules.options import Options
from game.wars.rules.seats import MOST_SEATS
from game.wars.rules.terms import LIVE, TURNS, Action

KEPT_KEYS = 2  # of a person's, that can wait for their turn
RECAP_TURNS = 4  # that an ending shows again

Seat = Annotated[int, Meta(ge=0, lt=MOST_SEATS)]
Seats = Annotated[tuple[Seat, ...], Meta(max_length=MOST_SEATS)]
Count = Annotated[int, Meta(ge=0, le=10**7)]
Text = Annotated[str, Meta(max_length=200)]
Texts = Annotated[tuple[Text, ...], Meta(max_length=80)]


class Move(NamedTuple):
    """The one message that a member sends."""

    turn: int
    action: Action | None  # None takes back a choice


class Roster(Struct, tag="lobby"):
    names: Texts  # by seat, with "" for a ship's or a free one
    kinds: Texts  # by seat: its role
    rows: Texts
    title: Text
    about: Text
    is_behind_a_game: bool = False  # which stays on the screen


class Start(NamedTuple):
    """The first reports follow it."""

    arena: Arena
    options: Options
    seat: int  # the member's first
    names: tuple[str, ...]
    tempers: tuple[str, ...]
    turn_limit: float = 0

    def as_data(self) -> Data:
        """As a guest and a bot are given it."""
        return {"type": "start", "rows": self.arena.rows(), **self.options.told()} | {
            **(self.arena.fixture_places() if self.options.is_tactics else {}),
            "seat": self.seat,
            "title": self.arena.title,
            "names": self.names,
            "tempers": self.tempers,
            "pace": LIVE if self.options.is_live else TURNS,
            "turn_ms": self.options.turn_ms,
            "turn_limit": self.turn_limit,
        }


class Reports(NamedTuple):
    reports: list[Report]  # for each of the member's seats


class YourMove(Struct, tag="your_move"):
    turn: Count
    seen: dict[str, list[Any]]


class Waiting(Struct, tag="waiting"):
    turn: Count  # or 0 at the live pace
    awaited: Seats
    away: Seats  # which the pilot is playing
    count: Annotated[int, Meta(ge=0, le=9)]


class History(Struct, frozen=True):
    wins: tuple[Count, ...]  # by seat, over all the games of an evening
    kills: tuple[tuple[Count, ...], ...]  # by shooter, and then by victim
    scores: tuple[tuple[Count, tuple[Count, ...]], ...]  # each turn that changed them, and by seat

    def is_of(self, seats: int) -> bool:
        rows = (self.wins, self.kills, *self.kills, *(scores for _, scores in self.scores))
        return bool(self.scores) and all(len(row) == seats for row in rows)


class End(Struct, tag="end"):
    winner: Seat | None
    turns: Count = 0
    replay: Replay | None = None
    history: History | None = None

    def summary(self, winner: str) -> str:
        outcome = "Unfinished after" if self.winner is None else f"{winner} won in"
        return f"{outcome} {self.turns} turns"


Message = Welcome | Refused | Roster | Start | Reports | YourMove | Waiting | End
Link = Callable[[Message], object]  # the way to one member. It never waits
NOBODY_AWAITED = Waiting(0, (), (), 0)
