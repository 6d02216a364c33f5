"""Puts a mono sound somewhere round the listener."""

import math
from typing import NamedTuple

import numpy as np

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


def place(cue: Cue, clear: Wave, muffled: Wave, rate: int, volume: float) -> Wave:
    """The (samples, 2) sound: panned at equal power, quieter far off and duller behind."""
    distance = math.hypot(cue.right, cue.ahead)
    side, behind = (cue.right / distance, max(-cue.ahead / distance, 0)) if distance else (0, 0)
    wave = clear + (muffled - clear) * np.float32(math.sqrt(behind)) if behind else clear
    level = volume / (1 + max(distance - 1, 0) / HALF_LOUDNESS_DISTANCE)
    pan = (1 + side * WIDEST_PAN) * math.pi / 4
    lag = round(abs(side) * EAR_DELAY * rate)
    left_lag, right_lag = (lag, 0) if side > 0 else (0, lag)

    stereo = np.zeros((len(wave) + lag, 2), np.float32)
    stereo[left_lag : left_lag + len(wave), 0] = wave * (level * math.cos(pan))
    stereo[right_lag : right_lag + len(wave), 1] = wave * (level * math.sin(pan))
    return stereo
