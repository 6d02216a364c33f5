"""A real-time game's replay, being watched."""

from collections.abc import Sequence
from itertools import islice
from typing import Generic, Protocol, TypeVar

from engine.frame import Frame
from engine.rect import Size
from game.common.errors import RefusedError
from game.common.live.rules import RATE, Events, Rules, State
from game.common.live.tape import command_at, states_of
from game.common.replay import Replay

Shown = TypeVar("Shown", contravariant=True)
MOST_MINUTES = 120  # every tick is played on opening, to make the bookmarks
TICKS_BETWEEN_BOOKMARKS = 120


class Presenter(Protocol[Shown]):
    """Shows a game tick by tick, whoever is playing it."""

    views: Sequence[str]

    def begin(self, state: Shown, now: float) -> None:
        """Cuts to a state, with nothing left over from the last."""

    def show(self, state: Shown, events: Events, now: float) -> None: ...

    def frame(self, now: float, size: Size, view: int, blend: float) -> Frame:
        """`blend` is how far to draw it from the last state but one toward the last."""


class LiveViewer(Generic[State]):
    ticks_a_second = float(RATE)

    def __init__(self, rules: Rules[State], replay: Replay, presenter: Presenter[State]) -> None:
        check_length(replay)
        self.views = presenter.views
        self.frame = presenter.frame
        self._rules, self._replay, self._presenter = rules, replay, presenter
        self._bookmarks = list(islice(states_of(rules, replay), 0, None, TICKS_BETWEEN_BOOKMARKS))
        self.seek(0, 0)

    def seek(self, tick: int, now: float) -> None:
        self.state = self._bookmarks[tick // TICKS_BETWEEN_BOOKMARKS]
        self.tick = tick - tick % TICKS_BETWEEN_BOOKMARKS
        while self.tick < tick:
            self._step()
        self._presenter.begin(self.state, now)

    def advance(self, now: float) -> None:
        events = self._step()
        self._presenter.show(self.state, events, now)

    def _step(self) -> Events:
        self.tick += 1
        command = command_at(self._rules, self._replay, self.tick)
        self.state, events = self._rules.step(self.state, command)
        return events


def check_length(replay: Replay) -> None:
    if replay.ticks > MOST_MINUTES * 60 * RATE:
        raise RefusedError(f"it is over the viewer's limit of {MOST_MINUTES} minutes")
