"""A presenter that is made of parts, each of which follows the game for itself."""

from collections.abc import Sequence
from typing import Generic, Protocol, TypeVar

from engine.stopwatch import part
from game.common.live.rules import Events

Shown = TypeVar("Shown", contravariant=True)


class Follower(Protocol[Shown]):
    def begin(self, state: Shown) -> None: ...

    def show(self, state: Shown, events: Events, now: float) -> None: ...


class Ensemble(Generic[Shown]):
    def __init__(self, *followers: Follower[Shown]) -> None:
        self._followers: Sequence[Follower[Shown]] = followers

    def begin(self, state: Shown, now: float) -> None:
        for follower in self._followers:
            follower.begin(state)

    @part("scene")
    def show(self, state: Shown, events: Events, now: float) -> None:
        for follower in self._followers:
            follower.show(state, events, now)
