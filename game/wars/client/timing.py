"""When things are seen and heard, in seconds after the key. The rules know nothing of this."""

from game.wars.rules.events import Event

GLIDE = 0.15
SHARDS_SETTLE = 1.0  # after the impact
WHITE_OUT = 0.65  # after the impact
WHITE_PEAK = 0.2  # after the impact: the cut to the new square hides here
THEFT = 0.6  # after the impact: the gem's flight from wreck to thief


def launch(shot: Event, seat: int) -> float:
    """Another's bolt waits for most of this seat's step, which may be what put it in the way."""
    return 0.0 if shot.seat == seat else 0.06


def impact(shot: Event, seat: int) -> float:
    return launch(shot, seat) + min(0.1 + 0.016 * shot.range, 0.28)


def progress(now: float, start: float, seconds: float) -> float:
    """From 0 at the start to 1 at the end, and no further either way."""
    return min(max((now - start) / seconds, 0.0), 1.0)
