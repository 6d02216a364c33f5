"""What can be done about a warning, worked out from the rules and from what the seat knows."""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

from game.wars.knowledge.report import Report, Sighting
from game.wars.rules.snapshot import Danger, Place, beyond
from game.wars.rules.terms import (
    AHEAD,
    BEHIND,
    HIT_COST,
    STEPS,
    TO_LEFT,
    TO_RIGHT,
    Action,
    turns_until_reach,
)


class Answer(Enum):
    TAKE = auto()  # the gem, and win before any ship fires
    STEP = auto()  # out of every row, unhurt
    SHOOT = auto()  # and destroy it before it destroys you
    TURN_AND_STEP = auto()  # taking a hit from each, which the shield can bear
    NONE = auto()


class Escape(NamedTuple):
    answer: Answer
    action: Action  # the first of it


def escape_from(report: Report) -> Escape:
    you, threats = report.you, report.threats
    if report.seat in report.one_short() and (taking := _taking_move(report)) is not None:
        return Escape(Answer.TAKE, taking)
    if (step := _step_out(report, AHEAD)) is not None:
        return Escape(Answer.STEP, step)
    bearable = (you.shield - 1) // HIT_COST  # hits
    # A person may move before you do, where a ship always moves after.
    early = any(threat.seat in report.options.players for threat in threats)
    if (
        len(threats) == 1
        and threats[0].bearing == AHEAD
        and (foe := report.racers[threats[0].seat])
    ):
        shots = -(-foe.shield // HIT_COST)
        if shots <= you.rounds and shots - 1 + early <= bearable:
            return Escape(Answer.SHOOT, Action.FIRE)
    if len(threats) * (1 + early) <= bearable:
        for action, turn in ((Action.LEFT, TO_LEFT), (Action.RIGHT, TO_RIGHT)):
            if _step_out(report, turn) is Action.FORWARD:
                return Escape(Answer.TURN_AND_STEP, action)
    is_facing = you.rounds and any(threat.bearing == AHEAD for threat in threats)
    return Escape(Answer.NONE, Action.FIRE if is_facing else Action.WAIT)


def _taking_move(report: Report) -> Action | None:
    you = report.you
    moves = {you.place: Action.WAIT} | {
        beyond(you.place, you.facing + bearing): step
        for step, bearing in STEPS.items()
        if report.is_free(bearing)
    }
    return moves.get(report.gem) if report.gem and not turns_until_reach(report.turn) else None


def _step_out(report: Report, turn: int) -> Action | None:
    """After so many quarter turns: a step out of every threat's row, and into no known rival's."""
    if any((threat.bearing - turn) % 4 in (AHEAD, BEHIND) for threat in report.threats):
        return None
    options = report.options
    others = {s: racer for s, racer in enumerate(report.racers) if racer and s != report.seat}
    taken = {racer[:2] for racer in others.values()}
    covered = {
        place
        for seat, racer in others.items()
        if options.is_rival[report.seat, seat] and (racer.aimed or seat in options.players)
        for place in _row_of(racer, report, taken)
    }
    for step, bearing in STEPS.items():
        place = beyond(report.you.place, report.you.facing + turn + bearing)
        if report.is_free(turn + bearing) and place not in covered:
            return step
    return None


def _row_of(racer: Sighting, report: Report, taken: set[Place]) -> Iterator[Place]:
    place = beyond((racer.x, racer.y), racer.facing)
    while report.arena.is_open[place[::-1]] and place not in taken:
        yield place
        place = beyond(place, racer.facing)


def danger_in(report: Report) -> tuple[Danger, ...]:
    """The rules' danger, and the rows of those who may fire though they are not bound to."""
    options, you = report.options, report.you
    aimed = {s: racer for s, racer in enumerate(report.racers) if racer and racer.aimed}
    armed = {} if options.is_tactics else {s: r for s, r in aimed.items() if s != report.seat}
    for seat, bearing, distance, _ in report.threats:
        if seat in options.players or not options.is_tactics:
            way = you.facing + bearing
            armed[seat] = Sighting(*beyond(you.place, way, distance), (way + BEHIND) % 4, True)
    rows = (
        Danger(place, options.seat_hulls[seat].attack)
        for seat, racer in armed.items()
        for place in islice(_row_of(racer, report, set()), options.seat_hulls[seat].reach)
    )
    return (*report.danger, *rows)
