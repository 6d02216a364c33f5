"""Which sounds a turn makes, when and where, and how it shakes the pad."""

import math
from collections.abc import Iterator, Sequence

from engine.audio.placing import Cue
from engine.feedback import Rumble
from game.wars.client import timing
from game.wars.knowledge.report import Report
from game.wars.rules.events import SHOTS, Event
from game.wars.rules.optics import relative
from game.wars.rules.snapshot import Place, Racer
from game.wars.rules.terms import FACING_STEPS, Action, Cause, Kind

FARTHEST = 20  # squares: nothing sounds further off, so the music drowns nothing
FANFARE_DELAY = 0.45  # lets the last gem ring first
THEFT_DELAY = 0.3  # lets the wreck be heard first
WARNING_DELAY = 0.08  # clear of your own step
AS_IN_CLASSIC = (Kind.STEP, Kind.TURN, Kind.SHIELD, Kind.GEM, Kind.PLUNDER, Kind.WIN)
# What an onlooker hears of a thing, and what those who had a part in it do.
SECOND_HAND = {
    "ship-kill": {"kill", "destroyed"},
    "ship-gem": {"gem"},
    "ship-plunder": {"plunder", "robbed"},
    "ship-hit": {"hit", "shot"},
    **{
        name: set()
        for name in ("lock", "bolt", "ram", "beam", "shell", "burst", "chain", "parried")
    },
    "lose": {"win"},
    "win": set(),
}


def cues_for(report: Report) -> Iterator[Cue]:
    bursts = 0
    for event, begins, lands in timing.schedule(report):
        bursts += event.kind is Kind.BURST
        if event.kind is Kind.BURST and bursts > 1:
            yield placed("chain", lands, event.place, report.listener)
        elif report.options.is_tactics and event.kind not in AS_IN_CLASSIC:
            yield from tactics_cues(event, report, begins, lands)
        else:
            yield from (your_cues if event.seat == report.seat else others_cues)(event, report)
    is_on_a_hazard = {Cause.VENT, Cause.EDGE, Cause.ARRIVAL} & set(
        report.dangers_at(report.you.place)
    )
    if is_on_a_hazard and report.is_new_turn and report.you.shield:
        yield Cue("hazard", WARNING_DELAY)
    for threat in report.threats:
        if threat.is_new:
            right, back = FACING_STEPS[threat.bearing]
            distance = min(threat.range, FARTHEST)
            yield Cue("warning", WARNING_DELAY, right * distance, -back * distance)
    has_moved = any(event.seat == report.seat for event in report.events)
    if report.under_gem and report.winner is None and (report.is_new_turn or has_moved):
        yield Cue("ping")


def first_cue(event: Event, report: Report) -> Cue | None:
    """Of one's own move."""
    is_new_kind = report.options.is_tactics and event.kind not in AS_IN_CLASSIC
    return next(
        tactics_cues(event, report, 0, 0) if is_new_kind else your_cues(event, report), None
    )


def placed(name: str, delay: float, source: Place, listener: Racer) -> Cue:
    ahead, right = relative(listener.facing, source[0] - listener.x, source[1] - listener.y)
    nearer = FARTHEST / max(math.hypot(ahead, right), FARTHEST)
    return Cue(name, delay, right * nearer, ahead * nearer)


def your_cues(event: Event, report: Report) -> Iterator[Cue]:
    if event.kind in SHOTS:
        yield Cue("trigger")
    match event.kind:
        case Kind.STEP if event.action in (Action.SIDESTEP_LEFT, Action.SIDESTEP_RIGHT):
            yield Cue("step", right=1 if event.action is Action.SIDESTEP_RIGHT else -1)
        case Kind.STEP:
            yield Cue("step" if event.action is Action.FORWARD else "back")
        case Kind.TURN:
            yield Cue("turn", right=1 if event.action is Action.RIGHT else -1)
        case Kind.MISS:
            yield placed("miss", timing.impact(event, report.seat), event.impact, report.listener)
        case Kind.HIT | Kind.KILL:
            yield Cue(event.kind, timing.impact(event, report.seat))
        case Kind.PLUNDER:
            yield Cue("plunder", timing.impact(event, report.seat) + THEFT_DELAY)
        case Kind.WIN:
            yield Cue("win", FANFARE_DELAY)
        case _:
            yield Cue("no-room" if event.no_room else event.kind)


def others_cues(event: Event, report: Report) -> Iterator[Cue]:
    if event.kind is Kind.PLUNDER:
        name, delay = (
            "robbed" if event.victim == report.seat else "ship-plunder",
            timing.impact(event, report.seat),
        )
        yield placed(name, delay + THEFT_DELAY, event.place, report.listener)
    elif event.victim == report.seat:
        name = "destroyed" if event.kind is Kind.KILL else "shot"
        yield placed(name, timing.impact(event, report.seat), event.place, report.listener)
    elif event.kind is Kind.KILL:
        yield placed("ship-kill", timing.impact(event, report.seat), event.impact, report.listener)
    elif event.kind is Kind.GEM:
        yield placed("ship-gem", 0, event.place, report.listener)
    elif event.kind is Kind.WIN:
        yield Cue(
            "win" if report.seat in report.options.sides[event.seat] else "lose", FANFARE_DELAY
        )


def tactics_cues(event: Event, report: Report, begins: float, lands: float) -> Iterator[Cue]:
    you, listener = report.seat, report.listener
    is_kill = event.kind is Kind.KILL
    if event.kind is Kind.ATTACK and event.by is Cause.BOLT and event.seat == you:
        yield Cue("trigger")
    elif event.kind is Kind.ATTACK:
        name = "parried" if event.by is Cause.PARRY else str(event.by)
        yield placed(name, begins, event.place, listener)
    elif event.victim == you:
        yield placed("destroyed" if is_kill else "shot", lands, event.ahead(-1), listener)
    elif event.victim is not None and event.seat == you:
        yield Cue(event.kind, lands)
    elif event.victim is not None:
        yield placed("ship-kill" if is_kill else "ship-hit", lands, event.place, listener)
    elif event.kind in (Kind.BURST, Kind.GLANCE, Kind.ARRIVE, Kind.STUN):
        yield placed(event.kind, lands, event.place, listener)
    elif event.kind is Kind.REEL:
        yield placed("reel", lands, event.place, listener)
    elif event.kind is Kind.LOCK:
        if not any(threat.seat == event.seat for threat in report.threats):
            yield placed("lock", WARNING_DELAY, event.place, listener)
    elif event.kind is not Kind.SHIFT and event.seat == you:
        yield Cue(event.kind)


def rumble_for(report: Report) -> Rumble | None:
    """The strongest that the turn calls for: being destroyed, being hit, or landing a hit."""
    kinds = {event.kind for event in report.shots_at_you()}
    if kinds:
        return Rumble(1.0, 0.6) if Kind.KILL in kinds else Rumble(0.6, 0.2)
    landed = any(event.seat == report.seat and event.victim is not None for event in report.events)
    return Rumble(0.25, 0.08) if landed else None


def once_each(cues: Sequence[Cue]) -> Iterator[Cue]:
    """What several people hear is played once: for whoever had a part in it, or the nearest."""
    names = {cue.name for cue in cues}
    played = set()
    for cue in sorted(cues, key=lambda cue: math.hypot(cue.right, cue.ahead)):
        if cue.name not in SECOND_HAND or not (cue.name in played or names & SECOND_HAND[cue.name]):
            played.add(cue.name)
            yield cue._replace(lean=0) if cue.name in ("win", "lose") else cue
