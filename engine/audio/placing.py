"""Puts a mono sound somewhere round the listener."""

import math
from typing import NamedTuple

from engine.audio.synth import Wave
from engine.rect import Point

EAR_DELAY = 0.0006  # seconds for sound to get round a head
WIDEST_PAN = 0.85  # some reaches the far ear: silence there is tiring in headphones
HALF_LOUDNESS_DISTANCE = 7.0


class Cue(NamedTuple):
    """A sound to play, and its offset from the listener. With no offset, it is centred and loud."""

    name: str
    delay: float = 0.0  # seconds
    right: float = 0.0
    ahead: float = 0.0
    lean: float = 0.0  # from -1 to 1: toward the side of the screen where its listener sits


class LoopingSound(NamedTuple):
    """A sound that loops for as long as every frame asks for it."""

    name: str
    level: float = 1.0
    pitch: float = 1.0  # multiplies its speed


def heard_from(ear: Point, heading: float, source: Point) -> Point:
    """How far right and ahead a source is, on a plan with y south and headings clockwise."""
    east, south = source[0] - ear[0], source[1] - ear[1]
    sine, cosine = math.sin(heading), math.cos(heading)
    return east * cosine + south * sine, east * sine - south * cosine


class Voice:
    """A cue that is playing: panned at equal power, quieter far off and duller behind.

    It is worked out a block at a time, since doing all of a long sound would hold up a frame.
    """

    def __init__(self, cue: Cue, clear: Wave, muffled: Wave, rate: int, volume: float) -> None:
        distance = math.hypot(cue.right, cue.ahead)
        side, behind = (cue.right / distance, max(-cue.ahead / distance, 0)) if distance else (0, 0)
        side = cue.lean + side * (1 - abs(cue.lean))
        level = volume / (1 + max(distance - 1, 0) / HALF_LOUDNESS_DISTANCE)
        pan, lag = (1 + side * WIDEST_PAN) * math.pi / 4, round(abs(side) * EAR_DELAY * rate)
        self._clear, self._muffled, self._dullness = clear, muffled, math.sqrt(behind)
        self._gains = level * math.cos(pan), level * math.sin(pan)
        self._lags = (lag, 0) if side > 0 else (0, lag)
        self.start = round(cue.delay * rate)  # samples from the beginning of the next block
        self.length = len(clear) + lag

    def add_to(self, block: Wave) -> None:
        """Adds the part of itself that falls in a (samples, 2) block."""
        for ear, (gain, lag) in enumerate(zip(self._gains, self._lags, strict=True)):
            start = self.start + lag
            span = slice(max(-start, 0), max(len(block) - start, 0))
            part, first = self._clear[span], max(start, 0)
            if self._dullness:
                part = part + (self._muffled[span] - part) * self._dullness
            block[first : first + len(part), ear] += part * gain
