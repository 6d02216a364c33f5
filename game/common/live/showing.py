"""Small things that every real-time game's view needs."""

import math

from engine.audio.placing import Cue
from engine.frame import Frame, Rumble

MOST_CUES_A_FRAME = 8  # a replay at eight times its speed makes more than could be told apart


class Outbox:
    """Sounds and rumble that ticks have made, and that the next frame will carry."""

    def __init__(self) -> None:
        self.cues: list[Cue] = []
        self.rumble: Rumble | None = None

    def empty_into(self, frame: Frame) -> None:
        frame.cues, frame.rumble = self.cues[-MOST_CUES_A_FRAME:], self.rumble
        self.cues, self.rumble = [], None


class Easing:
    """How much of the way to its goal something should go, at any frame rate."""

    def __init__(self, rate: float) -> None:
        self._rate = rate
        self._last_frame = math.inf

    def share(self, now: float) -> float:
        seconds, self._last_frame = max(now - self._last_frame, 0), now
        return 1 - math.exp(-self._rate * seconds)
