"""All that passes between a match and its members, on one machine as between several.

A `Struct` goes over the network as it is. `network/wire.py` translates the others.
"""

from collections.abc import Callable
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta, Struct

from game.common.replay import Data, Replay
from game.common.seating import DEVICES
from game.net.handshake import Refused, Welcome
from game.wars.knowledge.report import Report
from game.wars.rules.arena import Arena
from game.wars.rules.events import Event
from game.wars.rules.hulls import EXTRA_SHIELDS, FLOWN
from game.wars.rules.options import Options
from game.wars.rules.seats import GUEST, MOST_PEOPLE, MOST_SEATS
from game.wars.rules.terms import LIVE, TURNS, Action

KEPT_KEYS = 2  # of a person's, that can wait for their turn
RECAP_TURNS = 4  # that an ending shows again
WATCHING_DELAY = 3  # turns
LONGEST_SERIES = 10  # wins
PHRASES = (
    *("Good luck!", "Nice shot!", "Oops!", "Help!"),
    *("Follow me!", "Wait for me!", "Well played!", "One more?"),
)

Phrase = Annotated[int, Meta(ge=0, lt=len(PHRASES))]
Pane = Annotated[int, Meta(ge=0, lt=MOST_PEOPLE)]
Seat = Annotated[int, Meta(ge=0, lt=MOST_SEATS)]
Seats = Annotated[tuple[Seat, ...], Meta(max_length=MOST_SEATS)]
Count = Annotated[int, Meta(ge=0, le=10**7)]
Text = Annotated[str, Meta(max_length=200)]
Texts = Annotated[tuple[Text, ...], Meta(max_length=80)]


class Move(NamedTuple):
    turn: int
    action: Action | None  # None takes back a choice
    pane: int = 0  # which of the sender's seats it is for


class Pick(Struct, frozen=True, omit_defaults=True):
    """What one person chooses in the lobby."""

    name: Text = ""
    team: Annotated[int, Meta(ge=0, le=2)] = 0
    hull: Literal[("", *FLOWN)] = ""  # type: ignore[valid-type]
    device: Literal[("", *DEVICES)] = ""  # type: ignore[valid-type]


Picks = Annotated[tuple[Pick, ...], Meta(max_length=MOST_PEOPLE)]


class People(Struct, tag="people"):
    people: Annotated[tuple[Pick, ...], Meta(min_length=1, max_length=MOST_PEOPLE)]


class Ready(Struct, tag="ready"):
    on: bool = True


class Pause(Struct, tag="pause"):
    on: bool = True


class Say(Struct, tag="say"):
    phrase: Phrase
    pane: Pane = 0


class Follow(Struct, tag="follow"):
    seat: Seat


class Entry(Struct, frozen=True, omit_defaults=True):
    """One seat, as the lobby shows it."""

    name: Text = ""
    team: Annotated[int, Meta(ge=0, le=99)] | None = None
    hull: Text = ""
    extra_shield: Annotated[int, Meta(ge=EXTRA_SHIELDS[0], le=EXTRA_SHIELDS[-1])] = 0
    wins: Count = 0
    is_ready: bool = True
    is_away: bool = False
    is_yours: bool = False


class Roster(Struct, tag="lobby"):
    names: Texts  # by seat, with "" for a ship's or a free one
    kinds: Texts  # by seat: its role
    rows: Texts
    title: Text
    about: Text
    is_behind_a_game: bool = False  # which stays on the screen
    # A host that sends no racers takes nothing from a guest but moves.
    racers: Annotated[tuple[Entry, ...], Meta(max_length=MOST_SEATS)] = ()
    own: Picks = ()  # of the people at the screen that this is sent to
    watchers: Texts = ()
    series: Count = 0  # the wins that take it
    paused_by: Text = ""
    problem: Text = ""  # why no game can start
    too_old: Texts = ()  # the guests who cannot play the style

    @property
    def guests(self) -> list[str]:
        """The names of those that have seats."""
        seats = zip(self.kinds, self.names, strict=True)
        return [name for kind, name in seats if kind == GUEST and name]


class Start(NamedTuple):
    """The first reports follow it."""

    arena: Arena
    options: Options
    seat: int  # the member's first
    names: tuple[str, ...]
    tempers: tuple[str, ...]
    turn_limit: float = 0
    other_seats: tuple[int, ...] = ()  # of the member's
    is_watching: bool = False  # and `seat` is the one that it follows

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
            **({"other_seats": self.other_seats} if self.other_seats else {}),
            **({"watching": True} if self.is_watching else {}),
        }


class Reports(NamedTuple):
    reports: list[Report]  # for each of the member's seats


class OwnMove(NamedTuple):
    """The first thing that a person's move did, in a local game, ahead of its turn's report."""

    event: Event


class YourMove(Struct, tag="your_move", omit_defaults=True):
    turn: Count
    seen: dict[str, list[Any]]
    pane: Pane = 0


class Waiting(Struct, tag="waiting"):
    turn: Count  # or 0 at the live pace
    awaited: Seats
    away: Seats  # which stand-ins are flying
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


class Standing(Struct, frozen=True):
    name: Text
    wins: Count
    award: Text = ""  # once the series is over
    deed: Text = ""  # that earned it


class Standings(Struct, tag="standings"):
    """Of a series, after each round's end."""

    to: Annotated[int, Meta(ge=1, le=LONGEST_SERIES)]
    round: Count
    rows: Annotated[tuple[Standing, ...], Meta(max_length=MOST_SEATS)]  # by seat
    next: Text = ""  # the round to come, if there is one
    seconds: Annotated[float, Meta(ge=0, le=60)] = 0  # until it

    @property
    def champions(self) -> list[int]:
        return [seat for seat, row in enumerate(self.rows) if row.wins >= self.to]


class Said(Struct, tag="said", frozen=True):
    name: Text
    phrase: Phrase
    seat: Seat | None = None


Order = Move | People | Ready | Pause | Say | Follow  # what a member sends
Message = (
    Welcome
    | Refused
    | Roster
    | Start
    | Reports
    | OwnMove
    | YourMove
    | Waiting
    | End
    | Standings
    | Said
)
Link = Callable[[Message], object]  # the way to one member. It never waits
NOBODY_AWAITED = Waiting(0, (), (), 0)
