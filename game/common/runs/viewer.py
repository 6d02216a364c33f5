"""A replay that is being watched, and can be stepped or sought to any tick."""

from itertools import islice

from game.common.contract import AnyGame
from game.common.errors import RefusedError
from game.common.player import Player
from game.common.replay import Replay
from game.common.runs.rules import AT_REST, RATE, Events
from game.common.runs.tape import command_at, states_of


class Viewer:
    def __init__(self, game: AnyGame, replay: Replay, player: Player) -> None:
        pace, most = game.pace, game.pace.longest_replay
        if replay.ticks > most:
            limit = f"{most // RATE // 60} minutes" if pace.is_real_time else f"{most:,} turns"
            raise RefusedError(f"it is over the viewer's limit of {limit}")
        self._pace, self._replay, self._rules = pace, replay, game.rules_of(replay)
        self._later = islice(states_of(self._rules, replay), 0, None, pace.keyframe_interval)
        self._keyframes = [next(self._later)]
        self.presenter = game.presenter_of(self._rules, replay, player)
        self.seek(0, 0)

    def read_ahead(self) -> bool:
        """Makes the next keyframe, if there is one, so that a later seek need not."""
        state = next(self._later, None)
        self._keyframes += [] if state is None else [state]
        return state is not None

    @property
    def within_reach(self) -> int:
        """The farthest tick that can be sought with no long wait. Each seek takes it farther."""
        pace = self._pace
        return len(self._keyframes) * pace.keyframe_interval + pace.longest_replay // 100

    def seek(self, tick: int, now: float) -> None:
        shown_from, gap = max(tick - self._pace.lead_in, 0), self._pace.keyframe_interval
        self._keyframes += islice(self._later, max(shown_from // gap + 1 - len(self._keyframes), 0))
        self.tick, self.state = shown_from // gap * gap, self._keyframes[shown_from // gap]
        while self.tick < shown_from:
            self._step()
        self.presenter.begin(self.state)
        while self.tick < tick:
            self.advance(now - AT_REST)
        self.presenter.settle()
        self.presenter.take_feedback(now)

    def advance(self, now: float) -> None:
        events = self._step()
        self.presenter.show(self.state, events, now)

    def next_view(self, now: float) -> None:
        self.presenter.view = (self.presenter.view + 1) % len(self.presenter.views)
        self.seek(self.tick, now)

    def _step(self) -> Events:
        self.tick += 1
        command = command_at(self._rules, self._replay, self.tick)
        self.state, events = self._rules.step(self.state, command)
        return events
