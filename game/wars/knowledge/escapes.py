"""What can be done about a warning, worked out from the rules and from what the seat knows."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from game.wars.knowledge.report import Report, Sighting
from game.wars.rules.snapshot import Place
from game.wars.rules.terms import (
    AHEAD,
    BEHIND,
    FACING_STEPS,
    HIT_COST,
    TO_LEFT,
    TO_RIGHT,
    Action,
    turns_until_reach,
)


class Plan(Enum):
    TAKE = auto()  # the gem, and win before any ship fires
    STEP = auto()  # out of every row, unhurt
    SHOOT = auto()  # and destroy it before it destroys you
    TURN_AND_STEP = auto()  # taking a hit from each, which the shield can bear
    NONE = auto()


class Escape(NamedTuple):
    plan: Plan
    action: Action  # the first of it


def escape_from(report: Report) -> Escape:
    you, threats = report.you, report.threats
    if report.seat in report.one_short() and (taking := _taking_move(report)) is not None:
        return Escape(Plan.TAKE, taking)
    if (step := _step_out(report, you.facing)) is not None:
        return Escape(Plan.STEP, step)
    bearable = (you.shield - 1) // HIT_COST  # hits
    # A person may move before you do, where a ship always moves after.
    early = any(threat.seat in report.match.players for threat in threats)
    if (
        len(threats) == 1
        and threats[0].bearing == AHEAD
        and (foe := report.racers[threats[0].seat])
    ):
        shots = -(-foe.shield // HIT_COST)
        if shots <= you.rounds and shots - 1 + early <= bearable:
            return Escape(Plan.SHOOT, Action.FIRE)
    if len(threats) * (1 + early) <= bearable:
        for action, turn in ((Action.LEFT, TO_LEFT), (Action.RIGHT, TO_RIGHT)):
            if _step_out(report, (you.facing + turn) % 4) is Action.FORWARD:
                return Escape(Plan.TURN_AND_STEP, action)
    is_facing = you.rounds and any(threat.bearing == AHEAD for threat in threats)
    return Escape(Plan.NONE, Action.FIRE if is_facing else Action.WAIT)


def _taking_move(report: Report) -> Action | None:
    (step_x, step_y), (x, y) = FACING_STEPS[report.you.facing], report.you.place
    moves = {
        (x, y): Action.WAIT,
        (x + step_x, y + step_y): Action.FORWARD,
        (x - step_x, y - step_y): Action.BACK,
    }
    is_taken = any(racer and racer[:2] == report.gem != (x, y) for racer in report.racers)
    if not report.gem or is_taken or turns_until_reach(report.turn):
        return None
    return moves.get(report.gem)


def _step_out(report: Report, facing: int) -> Action | None:
    """Facing that way: a step out of every threat's row, and into no known rival's."""
    if any((report.you.facing + t.bearing - facing) % 4 in (AHEAD, BEHIND) for t in report.threats):
        return None
    (step_x, step_y), (x, y), match = FACING_STEPS[facing], report.you.place, report.match
    others = {s: racer for s, racer in enumerate(report.racers) if racer and s != report.seat}
    taken = {racer[:2] for racer in others.values()}
    barred = taken | {
        place
        for seat, racer in others.items()
        if match.is_rival[report.seat, seat] and (racer.aimed or seat in match.players)
        for place in _row_of(racer, report, taken)
    }
    steps = {Action.FORWARD: (x + step_x, y + step_y), Action.BACK: (x - step_x, y - step_y)}
    is_open = report.arena.is_open
    return next((way for way, to in steps.items() if is_open[to[::-1]] and to not in barred), None)


def _row_of(racer: Sighting, report: Report, taken: set[Place]) -> Iterator[Place]:
    step_x, step_y = FACING_STEPS[racer.facing]
    x, y = racer.x + step_x, racer.y + step_y
    while report.arena.is_open[y, x] and (x, y) not in taken:
        yield x, y
        x, y = x + step_x, y + step_y
