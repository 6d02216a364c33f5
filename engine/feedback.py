"""What a player hears and feels."""

from dataclasses import dataclass, field
from typing import NamedTuple

from engine.audio.placing import Cue, LoopingSound


class Rumble(NamedTuple):
    strength: float  # 0 to 1
    seconds: float
    pad: int = 0  # counted from 1. With 0 it is whichever pad was used last


@dataclass
class Feedback:
    """Gathers sounds and rumble as a game advances, until they are taken to be played."""

    cues: list[Cue] = field(default_factory=list)
    loops: list[LoopingSound] = field(default_factory=list)
    rumbles: list[Rumble] = field(default_factory=list)
    is_silent: bool = False  # its cues are for captions alone
    is_captioned: bool = False  # the game shows their captions itself

    def take(self) -> "Feedback":
        taken = Feedback(self.cues, self.loops, self.rumbles, self.is_silent, self.is_captioned)
        self.cues, self.loops, self.rumbles = [], [], []
        return taken
