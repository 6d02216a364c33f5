"""What the loop runs. A user's `App` is wrapped in one, so that none of these names is theirs."""

from enum import Enum, auto
from functools import cached_property

from engine.audio.synth import Synth, Wave
from engine.feedback import Feedback
from engine.frame import Frame
from engine.hud.hud import Hud
from engine.input.events import Event, Press
from engine.rect import Size


class Activity(Enum):
    """How much a program needs drawing, which decides how much of the processor it gets."""

    BUSY = auto()  # at the full frame rate
    IDLE = auto()  # it moves, but nobody is playing, so fewer frames will do
    STILL = auto()  # not until an event comes


class Program:
    finished = False
    has_sounds = True

    @cached_property
    def feedback(self) -> Feedback:
        return Feedback()

    @cached_property
    def hud(self) -> Hud:
        return Hud()

    def handle(self, event: Event, now: float) -> None:
        self.finished |= event == Press("key:Escape")

    def update(self, now: float) -> None:
        """Moves on to this time, in seconds. It is called before each frame."""

    def advance(self, now: float) -> Feedback:
        """Updates the program, and returns what should now be heard and felt."""
        self.update(now)
        return self.feedback.take()

    def frame(self, now: float, size: Size) -> Frame:
        """Describes the picture, and changes nothing in the game."""
        raise NotImplementedError

    def activity(self, now: float) -> Activity:
        return Activity.BUSY

    def make_sounds(self, synth: Synth) -> dict[str, Wave]:
        return {}
