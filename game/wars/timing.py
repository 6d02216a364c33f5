"""When things are seen and heard, in seconds after the key. The rules know nothing of this."""

from game.wars.events import Event
from game.wars.terms import YOU

GLIDE = 0.15
SHARDS_SETTLE = 1.0  # after the impact
WHITE_OUT = 0.65  # after the impact
WHITE_PEAK = 0.2  # after the impact: the cut to the new square hides here
RESULT_IGNORES_INPUT = 1.0
ALL_AT_REST = 3.0


def launch(shot: Event) -> float:
    """A ship's bolt waits for most of your step, which may be what put you in its way."""
    return 0.0 if shot.seat == YOU else 0.06


def impact(shot: Event) -> float:
    return launch(shot) + min(0.1 + 0.016 * shot.range, 0.28)


def progress(now: float, start: float, seconds: float) -> float:
    """From 0 at the start to 1 at the end, and no further either way."""
    return min(max((now - start) / seconds, 0.0), 1.0)
