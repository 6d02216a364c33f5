"""Protocol 1: each message as JSON, and back again with every value checked.

The order of each array's fields is part of the protocol. The program's own types are
matched to them by name, and so are free to change.
"""

from collections.abc import Mapping
from operator import attrgetter
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from game.common.errors import RefusedError
from game.common.runs.rules import TURNS
from game.common.runs.tape import check_commands
from game.common.text import LONGEST_NAME, plain
from game.net import handshake
from game.wars import arenas, messages
from game.wars.knowledge.report import Report, Score, Sighting, Threat
from game.wars.match.recording import rules_of
from game.wars.match.stored import checked_options
from game.wars.messages import Count, Seat, Text, Texts
from game.wars.rules import hulls, terms
from game.wars.rules.events import Event
from game.wars.rules.options import OPTIONS
from game.wars.rules.seats import MOST_PEOPLE, MOST_SEATS
from game.wars.rules.snapshot import Danger, Racer
from game.wars.rules.terms import ACTION_NAMES, Action, Cause, Kind

SERVICE = "_mazewars._tcp.local."
MOST_EVENTS = 256  # in a turn, which every drum bursting at once stays under

Near = Annotated[int, Meta(ge=0, lt=99)]  # a coordinate, or a range
Place = tuple[Near, Near]
Places = Annotated[tuple[Place, ...], Meta(max_length=arenas.MOST_OPEN)]
ParryIn = Annotated[int, Meta(ge=0, le=hulls.PARRY_REST)]
Edge = Annotated[int, Meta(gt=-100, lt=100)]
Quarter = Annotated[int, Meta(ge=0, le=3)]
Shield = Annotated[int, Meta(ge=0, le=terms.MAX_SHIELD)]


class WireMove(Struct, tag="move", omit_defaults=True):
    turn: int
    action: Literal[ACTION_NAMES]  # type: ignore[valid-type]
    pane: messages.Pane = 0


WireOrder: Any = (
    WireMove | messages.People | messages.Ready | messages.Pause | messages.Say | messages.Follow
)


class WireStart(Struct, tag="start"):
    """It also has each option that is told."""

    rows: Texts
    seats: Texts
    teams: tuple[int, ...] | None
    seat: Seat = 0
    title: Text = "An arena"
    names: Texts = ()
    tempers: Texts = ()
    turn_limit: Annotated[float, Meta(ge=0, le=3600)] = 0
    drums: Places = ()
    vents: Places = ()
    other_seats: Annotated[tuple[Seat, ...], Meta(max_length=MOST_PEOPLE - 1)] = ()
    watching: bool = False


_FROM_WIRE: dict[Any, type] = {}


_READERS: dict[tuple[type, bool], Any] = {}  # by one of the program's types, and whether in tactics


def _array(own: Any, in_tactics: Mapping[str, Any] = {}, **fields: Any) -> Any:
    """The type that one of the program's own is sent as: an array of these, in this order.

    In tactics the array goes on with some more.
    """
    more = [(name, kind, own._field_defaults[name]) for name, kind in in_tactics.items()]
    wire = msgspec.defstruct(f"Wire{own.__name__}", [*fields.items(), *more], array_like=True)
    _FROM_WIRE[wire] = own
    _READERS[own, False] = attrgetter(*fields)
    _READERS[own, True] = attrgetter(*fields, *in_tactics)
    return wire


def _several(kind: Any, most: int = 64) -> Any:
    return Annotated[tuple[kind, ...], Meta(max_length=most)]


WireRacer = _array(
    Racer,
    {
        "hot": bool,
        "parry_in": ParryIn,
        "gear": Annotated[int, Meta(ge=0, le=len(hulls.GEARS))],
        "is_parrying": bool,
        "is_camping": bool,
    },
    x=Near,
    y=Near,
    facing=Quarter,
    shield=Shield,
    rounds=Annotated[int, Meta(ge=0, le=terms.MAX_ROUNDS)],
    gems=Count,
    kills=Count,
    deaths=Count,
    aimed=bool,
)
WireSighting = _array(
    Sighting,
    {"hot": bool, "parry_in": ParryIn, "is_parrying": bool, "is_camping": bool},
    x=Near,
    y=Near,
    facing=Quarter,
    aimed=bool,
    shield=Shield,
)
WireScore = _array(Score, gems=Count, kills=Count, deaths=Count)
WireEvent = _array(
    Event,
    {"by": Cause | None},
    kind=Kind,
    seat=int,
    action=Action,
    place=Place,
    facing=Quarter,
    victim=Seat | None,
    range=Near,
    no_room=bool,
    is_heard_only=bool,
)
WireThreat = _array(
    Threat, seat=Seat, bearing=Quarter, range=Annotated[int, Meta(gt=0, lt=99)], is_new=bool
)
WireDanger = _array(Danger, place=Place, by=Cause)
WireReport = _array(
    Report,
    {
        "danger": _several(WireDanger, 3 * arenas.MOST_OPEN),
        "drums": _several(Place | None),
        "mines": _several(Place),
        "refused": _several(Action),
    },
    seat=Seat,
    turn=Count,
    is_new_turn=bool,
    winner=Seat | None,
    you=WireRacer,
    listener=WireRacer,
    scores=_several(WireScore),
    before=_several(WireSighting | None),
    racers=_several(WireSighting | None),
    crates=_several(Place | None),
    gem=Place | None,
    appeared=frozenset[Place],
    box=tuple[Edge, Edge, Edge, Edge] | None,
    events=_several(WireEvent, MOST_EVENTS),
    threats=_several(WireThreat),
    box_on_radar=bool,
    gem_degrees=int | None,
)
WireReports: Any = msgspec.defstruct("Reports", [("reports", _several(WireReport))], tag="reports")
_CLASSIC_KINDS = list(Kind)[: list(Kind).index(Kind.ATTACK)]
_AS_THEY_ARE: dict[str, Any] = {
    "welcome": handshake.Welcome,
    "lobby": messages.Roster,
    "your_move": messages.YourMove,
    "waiting": messages.Waiting,
    "end": messages.End,
    "standings": messages.Standings,
    "said": messages.Said,
}


def encode(message: messages.Message) -> bytes:
    if isinstance(message, messages.Reports):
        reports = [_to_wire(each, each.options.is_tactics) for each in message.reports]
        return handshake.encode(WireReports(reports))
    return handshake.encode(message.as_data() if isinstance(message, messages.Start) else message)


def encode_order(order: messages.Order) -> bytes:
    if isinstance(order, messages.Move):
        assert order.action is not None
        return handshake.encode(WireMove(order.turn, ACTION_NAMES[order.action], order.pane))
    return handshake.encode(order)


def order_from(data: str | bytes) -> messages.Order | None:
    """None for a second join, which is passed over."""
    if handshake.decode(data, handshake.Envelope).type == "join":
        return None
    order: messages.Order | WireMove = handshake.decode(data, WireOrder)
    if isinstance(order, WireMove):
        return messages.Move(order.turn, Action(ACTION_NAMES.index(order.action)), order.pane)
    return order


class Decoder:
    """Reads one host's messages. It remembers the last start, which the rest must fit."""

    def __init__(self) -> None:
        self._start: messages.Start | None = None

    def decode(self, kind: str, data: str | bytes) -> messages.Message | None:
        """None for a type that this version does not know, or that needs a start first."""
        if kind == "start":
            self._start = _start_from(data)
            return self._start
        if kind == "reports" and (start := self._start):
            sent, seats = (
                handshake.decode(data, WireReports).reports,
                (start.seat, *start.other_seats),
            )
            _require(len(sent) == len(seats), "its reports are not of your seats")
            reports = [_from_wire(each, arena=start.arena, options=start.options) for each in sent]
            _require(all(map(_is_possible, reports, seats)), "a value in its report is wrong")
            return messages.Reports(reports)
        needs_a_start = kind in ("waiting", "end", "standings")
        if kind not in _AS_THEY_ARE or (needs_a_start and not self._start):
            return None
        message: messages.Message = handshake.decode(data, _AS_THEY_ARE[kind])
        self._check(message, len(self._start.names) if self._start else 0)
        return _plainly(message) if isinstance(message, messages.Said) else message

    def _check(self, message: messages.Message, seats: int) -> None:
        if isinstance(message, messages.Roster):
            is_whole = len(message.names) == len(message.kinds) <= MOST_SEATS
            is_whole &= len(message.racers) in (0, len(message.names))
            _require(is_whole, "its lobby does not name every seat")
            arenas.from_rows(message.rows, message.title)
            message.names = _plain_names(message.names)
            message.watchers = _plain_names(message.watchers)
            message.racers = tuple(map(_plainly, message.racers))
            message.own = tuple(map(_plainly, message.own))
            message.paused_by, message.problem = plain(message.paused_by), plain(message.problem)
        elif isinstance(message, messages.Standings):
            _require(len(message.rows) == seats, "its standings are not of every seat")
            message.rows, message.next = tuple(map(_plainly, message.rows)), plain(message.next)
        elif isinstance(message, messages.Waiting):
            last = max((*message.awaited, *message.away), default=0)
            _require(last < seats, "it awaits a seat that there is not")
        elif isinstance(message, messages.End):
            _require((message.winner or 0) < seats, "its winner has no seat")
            _require(not message.history or message.history.is_of(seats), "its history is wrong")
            if replay := message.replay:
                is_ours = replay.game == terms.NAME and replay.ticks <= TURNS.longest_replay
                _require(is_ours, "its replay is not of such a game")
                check_commands(rules_of(replay), replay)
                try:
                    msgspec.json.encode(replay)
                except RecursionError as error:
                    raise RefusedError("its replay is nested too deeply") from error


def _to_wire(value: tuple[Any, ...], is_tactics: bool) -> list[Any]:
    read = _READERS.get((type(value), is_tactics))
    values = read(value) if read else value
    return [_to_wire(each, is_tactics) if isinstance(each, tuple) else each for each in values]


def _from_wire(value: Any, **more: Any) -> Any:
    if own := _FROM_WIRE.get(type(value)):
        return own(**{n: _from_wire(getattr(value, n)) for n in value.__struct_fields__}, **more)
    return tuple(map(_from_wire, value)) if type(value) is tuple else value


def _start_from(data: str | bytes) -> messages.Start:
    sent = handshake.decode(data, WireStart)
    told = {"pace", "turn_ms", *(key for key, option in OPTIONS.items() if option.is_told)}
    given = {key: value for key, value in handshake.decode(data, dict).items() if key in told}
    teams = ",".join(map(str, sent.teams)) if sent.teams else None
    options = checked_options(given | {"seats": ",".join(sent.seats), "teams": teams})
    seats = range(len(options.seats))
    names = _plain_names(sent.names) or tuple(f"Seat {seat}" for seat in seats)
    tempers = tuple(map(plain, sent.tempers)) or ("",) * len(seats)
    last = max((sent.seat, *sent.other_seats))
    _require(last < len(seats) == len(names) == len(tempers), "it does not name every seat")
    rows = [list(row) for row in sent.rows]
    for mark, places in (("D", sent.drums), ("V", sent.vents)):
        for x, y in places:
            _require(y < len(rows) and rows[y][x : x + 1] == ["."], "a fixture is off its floor")
            rows[y][x] = mark
    arena = arenas.from_rows(list(map("".join, rows)), plain(sent.title))
    _require(options.is_tactics or not arena.fixtures.any(), "only tactics has fixtures")
    return messages.Start(
        arena, options, sent.seat, names, tempers, sent.turn_limit, sent.other_seats, sent.watching
    )


def _plainly(struct: Any) -> Any:
    """With all of its text made plain."""
    fields = msgspec.structs.asdict(struct).items()
    return msgspec.structs.replace(struct, **{k: plain(v) for k, v in fields if isinstance(v, str)})


def _plain_names(names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(plain(name)[:LONGEST_NAME] for name in names)


def _require(is_right: bool, otherwise: str) -> None:
    if not is_right:
        raise RefusedError(otherwise)


def _is_possible(report: Report, seat: int) -> bool:
    """What the types' own limits cannot check: that it fits its arena and its seats."""
    seats = range(len(report.options.seats))
    racers = (report.you, report.listener, *filter(None, report.before + report.racers))
    places = [*(racer[:2] for racer in racers), *filter(None, (*report.crates, report.gem))]
    places += (*filter(None, report.drums), *report.mines, *(each.place for each in report.danger))
    is_tactics = report.options.is_tactics
    shields = [
        (racer.shield, report.options.full_shields[seat])
        for sightings in (report.before, report.racers, [*[None] * seat, report.you])
        for seat, racer in zip(seats, sightings, strict=False)
        if racer
    ]
    reached = (*places, *(event.place for event in report.events))
    return (
        report.seat == seat
        and len(report.scores) == len(report.before) == len(report.racers) == len(seats)
        and None not in (report.before[seat], report.racers[seat])
        and report.winner in (None, *seats)
        and len(report.crates) == len(report.options.crate_kinds)
        and all(x < report.arena.width and y < report.arena.height for x, y in reached)
        and all(report.arena.is_open[y, x] for x, y in places)
        and all((shield or is_tactics) and shield <= most for shield, most in shields)
        and len(report.drums) == len(report.arena.drums)
        and all((_is_of_tactics if is_tactics else _is_event)(e, seats) for e in report.events)
        and all(threat.seat in seats for threat in report.threats)
    )


def _is_event(event: Event, seats: range) -> bool:
    is_stray_bolt = event.seat == terms.NOBODY and event.kind in (Kind.MISS, Kind.HIT)
    has_victim = event.kind in (Kind.HIT, Kind.KILL, Kind.PLUNDER)
    is_victim_right = event.victim in seats if has_victim else event.victim is None
    is_classic = event.kind in _CLASSIC_KINDS and event.action <= Action.WAIT and not event.by
    return (event.seat in seats or is_stray_bolt) and is_victim_right and is_classic


def _is_of_tactics(event: Event, seats: range) -> bool:
    is_harm = event.kind in (Kind.HIT, Kind.KILL)
    has_victim = is_harm or event.kind is Kind.PLUNDER
    needs_a_cause = is_harm or event.kind in (Kind.ATTACK, Kind.LOCK)
    return (
        (event.seat in seats or (event.seat == terms.NOBODY and is_harm))
        and (event.victim in seats if has_victim else event.victim is None)
        and (event.by is not None or not needs_a_cause)
        and event.kind not in (Kind.BUMP, Kind.EMPTY, Kind.MISS, Kind.ROUNDS)
    )
