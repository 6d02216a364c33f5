"""Which sounds a turn makes, when and where, and how it shakes the pad."""

from collections.abc import Iterator

from engine.audio.placing import Cue
from engine.frame import Rumble
from game.wars import timing
from game.wars.events import SHOTS, Event, Kind
from game.wars.optics import relative
from game.wars.report import Report
from game.wars.snapshot import Place, Racer
from game.wars.terms import YOU, Action

FANFARE_DELAY = 0.45  # lets the last gem ring first
WARNING_DELAY = 0.08  # clear of your own step


def cues_for(report: Report) -> Iterator[Cue]:
    listener = report.listener
    for event in report.events:
        yield from your_cues(event, listener) if event.seat == YOU else ship_cues(event, listener)
    board = report.board
    for threat in report.threats:
        if threat.is_new:
            yield placed("warning", WARNING_DELAY, board.racers[threat.seat].place, board.you)
    if board.under_gem and board.winner is None:
        yield Cue("ping")


def placed(name: str, delay: float, source: Place, listener: Racer) -> Cue:
    ahead, right = relative(listener.facing, source[0] - listener.x, source[1] - listener.y)
    return Cue(name, delay, right, ahead)


def your_cues(event: Event, listener: Racer) -> Iterator[Cue]:
    if event.kind in SHOTS:
        yield Cue("trigger")
    match event.kind:
        case Kind.STEP:
            yield Cue("step" if event.action is Action.FORWARD else "back")
        case Kind.TURN:
            yield Cue("turn", right=1 if event.action is Action.RIGHT else -1)
        case Kind.MISS:
            yield placed("miss", timing.impact(event), event.impact, listener)
        case Kind.HIT | Kind.KILL:
            yield Cue(event.kind, timing.impact(event))
        case Kind.WIN:
            yield Cue("win", FANFARE_DELAY)
        case _:
            yield Cue("no-room" if event.no_room else event.kind)


def ship_cues(event: Event, listener: Racer) -> Iterator[Cue]:
    if event.victim == YOU:
        name = "destroyed" if event.kind is Kind.KILL else "shot"
        yield placed(name, timing.impact(event), event.place, listener)
    elif event.kind is Kind.KILL:
        yield placed("ship-kill", timing.impact(event), event.impact, listener)
    elif event.kind is Kind.GEM:
        yield placed("ship-gem", 0, event.place, listener)
    elif event.kind is Kind.WIN:
        yield Cue("lose", FANFARE_DELAY)


def rumble_for(report: Report) -> Rumble | None:
    """The strongest that the turn calls for: being destroyed, being hit, or landing a hit."""
    kinds = {event.kind for event in report.shots_at_you()}
    if kinds:
        return Rumble(1.0, 0.6) if Kind.KILL in kinds else Rumble(0.6, 0.2)
    landed = any(event.seat == YOU and event.victim is not None for event in report.events)
    return Rumble(0.25, 0.08) if landed else None
