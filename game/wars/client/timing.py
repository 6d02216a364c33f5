"""When things are seen and heard, in seconds after the key. The rules know nothing of this."""

from game.wars.knowledge.report import Report
from game.wars.rules.events import Event
from game.wars.rules.terms import Cause, Kind

GLIDE = 0.15
SHARDS_SETTLE = 1.0  # after the impact
WHITE_OUT = 0.65  # after the impact
WHITE_PEAK = 0.2  # after the impact: the cut to the new square hides here
THEFT = 0.6  # after the impact: the gem's flight from wreck to thief
BETWEEN_ATTACKS = 0.09
SHELL_FALLS = 0.25
TURNS_ROUND = 0.12  # for a parried bolt
FUSE = 0.11  # from a hit on a drum to its burst
_AT_A_STEP = Cause.MINE, Cause.PUSH, Cause.VENT, Cause.EDGE, Cause.ARRIVAL, Cause.BLADE


def launch(shot: Event, seat: int) -> float:
    """Another's bolt waits for most of this seat's step, which may be what put it in the way."""
    return 0.0 if shot.seat == seat else 0.06


def impact(shot: Event, seat: int) -> float:
    return launch(shot, seat) + _flight(shot)


def schedule(report: Report) -> list[tuple[Event, float, float]]:
    """Each event, with when it begins and when it lands.

    In tactics, attacks and bursts follow one another, and a hit lands with the last of them.
    """
    if not report.options.is_tactics:
        return [(e, launch(e, report.seat), impact(e, report.seat)) for e in report.events]
    timed, begins, lands, attackers = [], 0.0, 0.0, set()
    for event in report.events:
        if event.kind is Kind.ATTACK and event.by is not Cause.PARRY:
            attackers.add(event.seat)  # all of one ship's guns fire together
            begins = launch(event, report.seat) + BETWEEN_ATTACKS * (len(attackers) - 1)
            lands = begins + (SHELL_FALLS if event.by is Cause.SHELL else _flight(event))
        elif event.kind in (Kind.ATTACK, Kind.BURST):
            begins, lands = lands, lands + (TURNS_ROUND + _flight(event) if event.range else FUSE)
        elif event.by in (Cause.ARC, Cause.WRECK):
            lands += FUSE
        elif event.by in _AT_A_STEP:
            lands = max(lands, GLIDE)
        timed.append((event, begins, lands))
    return timed


def _flight(shot: Event) -> float:
    return min(0.1 + 0.016 * shot.range, 0.28)


def progress(now: float, start: float, seconds: float) -> float:
    """From 0 at the start to 1 at the end, and no further either way."""
    return min(max((now - start) / seconds, 0.0), 1.0)
