"""Turns what a host sent into a match and its reports, with every value checked."""

from typing import Any, get_type_hints

import msgspec

from game.common.errors import RefusedError
from game.common.replay import Replay
from game.common.runs.rules import TURNS, checked
from game.common.runs.tape import check_commands
from game.wars.knowledge.report import Report, Sighting
from game.wars.network.messages import Start
from game.wars.options import Options
from game.wars.playing.recording import rules_of
from game.wars.rules import terms
from game.wars.rules.arena import Arena
from game.wars.rules.events import Event, Kind
from game.wars.rules.match import Match
from game.wars.rules.snapshot import Racer

MOST_EVENTS = 64
_SENT: Any = tuple.__class_getitem__(tuple(get_type_hints(Report).values())[2:])
_MANY = 10**7


def as_sent(report: Report) -> tuple[Any, ...]:
    return report[2:]


def options_from(start: Start) -> Options:
    seats, teams = ",".join(start.seats), start.teams and ",".join(map(str, start.teams))
    given = {"rules": start.rules, "to": start.to, "pace": start.pace, "turn_ms": start.turn_ms}
    options = checked(given | {"seats": seats, "teams": teams}, Options, "start")
    if {len(start.names), len(start.tempers)} - {0, len(options.kinds)}:
        raise RefusedError("it does not name every seat")
    return options


def report_from(sent: Any, arena: Arena, match: Match) -> Report:
    report = Report(arena, match, *checked(sent, _SENT, "report"))
    if not _is_possible(report):
        raise RefusedError("a value in its report is out of range")
    return report


def check_replay(replay: Replay) -> None:
    if replay.game != terms.NAME or replay.ticks > TURNS.longest_replay:
        raise RefusedError("its replay is not of such a game")
    check_commands(rules_of(replay), replay)
    try:
        msgspec.json.encode(replay)
    except RecursionError as error:
        raise RefusedError("its replay is nested too deeply") from error


def _is_possible(report: Report) -> bool:
    arena, seats, own = report.arena, range(len(report.match.seats)), (report.you, report.listener)
    by_seat = report.scores, report.before, report.racers
    if report.seat not in seats or any(len(each) != len(seats) for each in by_seat):
        return False
    racers: list[Racer | Sighting] = [*own, *filter(None, report.before + report.racers)]
    places = [*(racer[:2] for racer in racers), *filter(None, (*report.crates, report.gem))]
    counts = [report.turn, *(count for score in report.scores for count in score)]
    return (
        None not in (report.before[report.seat], report.racers[report.seat])
        and report.winner in (None, *seats)
        and len(report.crates) == 6
        and len(report.events) + len(report.threats) <= MOST_EVENTS
        and all(_is_inside(place, arena) and arena.is_open[place[::-1]] for place in places)
        and all(r.facing in range(4) and 0 < r.shield <= terms.MAX_SHIELD for r in racers)
        and all(0 <= racer.rounds <= terms.MAX_ROUNDS for racer in own)
        and all(0 <= count <= _MANY for count in counts)
        and all(abs(edge) < 100 for edge in report.box or ())
        and all(_is_event(event, seats, arena) for event in report.events)
        and all(
            t.seat in seats and t.bearing in range(4) and 0 < t.range < 99 for t in report.threats
        )
    )


def _is_event(event: Event, seats: range, arena: Arena) -> bool:
    is_stray_bolt = event.seat == terms.NOBODY and event.kind in (Kind.MISS, Kind.HIT)
    has_victim = event.kind in (Kind.HIT, Kind.KILL, Kind.PLUNDER)
    return (
        (event.seat in seats or is_stray_bolt)
        and (event.victim in seats if has_victim else event.victim is None)
        and event.facing in range(4)
        and event.range in range(99)
        and _is_inside(event.place, arena)
    )


def _is_inside(place: tuple[int, ...], arena: Arena) -> bool:
    return 0 <= place[0] < arena.width and 0 <= place[1] < arena.height
