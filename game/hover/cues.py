"""Which sounds a run makes, and from where."""

import math

from engine.audio.placing import Cue, LoopingSound, heard_from
from engine.feedback import Feedback, Rumble
from game.common import angles
from game.common.runs.rules import RATE, Events
from game.hover.rules import Rules
from game.hover.state import FULL, Kind, Outcome, Point, State

WALLS_HEARD_WITHIN = 4.0
WALL_REMOTENESS = 3  # a course is small, so its distances are stretched for the ear
LAST_SECONDS = 10


class Cues:
    def __init__(self, rules: Rules, feedback: Feedback) -> None:
        self._rules, self._feedback = rules, feedback

    @property
    def loops(self) -> list[LoopingSound]:
        state = self._state
        push, speed = abs(state.thrust) / FULL, math.hypot(state.east, state.south)
        hum = LoopingSound("hum", 0.45 + 0.55 * push, 1 + 0.35 * push + 0.15 * speed)
        return [] if state.outcome else [hum, LoopingSound("air", min(0.25 + 0.7 * speed, 1))]

    def begin(self, state: State) -> None:
        self._state = state

    def show(self, state: State, events: Events, now: float) -> None:
        has_ticked, self._state = state.clock != self._state.clock, state
        for kind, at, speed in events:
            if kind is Kind.BUMPED or (kind is Kind.GLANCED and speed > 0.15):
                self._place("bump" if kind is Kind.BUMPED else "glance", at)
                self._feedback.rumbles.append(Rumble(min(0.35 + 0.6 * speed, 1), 0.18))
            elif kind is Kind.STARTED:
                self._feedback.cues.append(Cue("start"))
            elif kind is Kind.ENDED:
                self._feedback.cues.append(Cue("win" if state.outcome is Outcome.WON else "lose"))
        seconds, part = divmod(self._rules.time_limit - state.clock, RATE)
        if has_ticked and not part and 0 < seconds <= LAST_SECONDS:
            self._feedback.cues.append(Cue("tick"))
        for mover in self._rules.course.movers if has_ticked else ():
            if mover.sets_off(state.clock):
                at = mover.place(state.clock)
                if math.dist(at, state[:2]) < WALLS_HEARD_WITHIN:
                    self._place("slide", at, WALL_REMOTENESS)

    def _place(self, name: str, at: Point, remoteness: float = 1) -> None:
        state = self._state
        right, ahead = heard_from((state.x, state.y), angles.radians(state.heading), at)
        self._feedback.cues.append(Cue(name, 0, right * remoteness, ahead * remoteness))
