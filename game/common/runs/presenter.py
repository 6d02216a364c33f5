"""Shows a game tick by tick, whether a person, a pilot or a replay is playing it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, Protocol, TypeVar

from engine.feedback import Feedback
from engine.frame import Frame
from engine.rect import Size
from engine.stopwatch import part
from game.common.runs.rules import Events

Shown = TypeVar("Shown", contravariant=True)


class Follower(Protocol[Shown]):
    """A part of a presenter, such as its stage or its dashboard."""

    def begin(self, state: Shown) -> None: ...

    def show(self, state: Shown, events: Events, now: float) -> None: ...


class Presenter(ABC, Generic[Shown]):
    views: Sequence[str]  # the names of those that a replay offers
    view = 0  # the one that is shown, from the next `begin`

    def __init__(self) -> None:
        self.feedback = Feedback()
        self.followers: Sequence[Follower[Shown]] = ()

    def begin(self, state: Shown) -> None:
        """Cuts to a state, with nothing left over from the last."""
        for follower in self.followers:
            follower.begin(state)

    @part("scene")
    def show(self, state: Shown, events: Events, now: float) -> None:
        """Follows one tick."""
        for follower in self.followers:
            follower.show(state, events, now)

    def is_busy(self, now: float) -> bool:
        """Whether it is showing something that outlasts its tick's animations."""
        return False

    def settle(self) -> None:
        """Skips any such thing."""

    def take_feedback(self, now: float) -> Feedback:
        """The sounds and rumble since it was last called."""
        return self.feedback.take()

    @abstractmethod
    def frame(self, now: float, size: Size, blend: float) -> Frame:
        """`blend` interpolates from the previous state (0) to the current one (1)."""

    @abstractmethod
    def backdrop(self, now: float, size: Size, blend: float) -> Frame:
        """The same moment with no HUD, to go behind a menu."""
