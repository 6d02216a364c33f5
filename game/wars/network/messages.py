"""The protocol's messages, and their JSON. docs/network.md describes each."""

from typing import Annotated, Any, Literal, TypeVar, get_args

import msgspec
from msgspec import Meta, Struct

from game.common.errors import RefusedError
from game.common.replay import Replay
from game.wars.playing.history import History
from game.wars.rules.rivals import racer_names, temper_names
from game.wars.rules.state import Board
from game.wars.rules.terms import LIVE, TURNS

PROTOCOL = 1
ActionName = Literal["forward", "back", "left", "right", "fire", "wait"]
Seat = Annotated[int, Meta(ge=0, le=7)]
Turn = Annotated[int, Meta(ge=0, le=10**7)]
Text = Annotated[str, Meta(max_length=200)]
Texts = Annotated[tuple[Text, ...], Meta(max_length=80)]
Seats = Annotated[tuple[Seat, ...], Meta(max_length=8)]
Decoded = TypeVar("Decoded")


class Join(Struct, tag="join", omit_defaults=True):
    protocol: int
    name: str | None = None
    password: str | None = None
    token: str | None = None


class Move(Struct, tag="move"):
    turn: int
    action: ActionName


class Welcome(Struct, tag="welcome"):
    seat: Seat
    token: Text


class Refused(Struct, tag="refused"):
    reason: Annotated[str, Meta(max_length=1000)]


class Lobby(Struct, tag="lobby"):
    names: Texts  # by seat, with "" for a ship's or a free one
    kinds: Texts
    rows: Texts
    title: Text
    about: Text
    is_behind_a_game: bool = False  # which stays on the screen


class Start(Struct, tag="start"):
    rows: Texts
    rules: Text
    to: int
    seats: Texts
    teams: tuple[int, ...] | None
    seat: Seat = 0
    title: Text = "An arena"
    names: Texts = ()
    tempers: Texts = ()
    pace: Text = TURNS
    turn_ms: int = 200
    turn_limit: Annotated[float, Meta(ge=0, le=3600)] = 0


class Reports(Struct, tag="reports"):
    reports: list[Any]  # for each seat at the screen: a `Report` without its arena and match


class YourMove(Struct, tag="your_move"):
    turn: Turn
    seen: dict[str, list[Any]]


class Waiting(Struct, tag="waiting"):
    turn: Turn
    awaited: Seats
    away: Seats  # which the pilot is playing
    count: Annotated[int, Meta(ge=0, le=9)]


class End(Struct, tag="end"):
    winner: Seat | None
    turns: Turn = 0
    replay: Replay | None = None
    history: History | None = None


FromHost = Welcome | Refused | Lobby | Start | Reports | YourMove | Waiting | End
_FROM_HOST = {kind.__struct_config__.tag: kind for kind in get_args(FromHost)}


class _Envelope(Struct):
    type: str
    protocol: Any = PROTOCOL


encode = msgspec.json.Encoder().encode


def start_of(board: Board, seat: int) -> Start:
    arena, match, seed = board.arena, board.match, int(board.seed[0])
    names, tempers = racer_names(seed, match, None), temper_names(seed, match)
    terms = match.rules, match.to, match.seats, match.teams
    pace = LIVE if match.is_live else TURNS
    return Start(arena.rows(), *terms, seat, arena.title, names, tempers, pace)


def from_guest(data: str | bytes) -> Join | Move:
    envelope = _decode(data, _Envelope)
    if envelope.type != "join":
        return _decode(data, Move)
    if envelope.protocol != PROTOCOL:  # whose other fields may mean anything
        raise RefusedError(f"The host has another version of the game, with protocol {PROTOCOL}")
    return _decode(data, Join)


def from_host(data: str | bytes) -> FromHost | None:
    """None for a type that this version does not know."""
    kind = _FROM_HOST.get(_decode(data, _Envelope).type)
    return _decode(data, kind) if kind else None


def _decode(data: str | bytes, kind: type[Decoded]) -> Decoded:
    try:
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise RefusedError(f"A message is not of the protocol ({str(error)[:100]})") from error
