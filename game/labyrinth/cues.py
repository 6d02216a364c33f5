"""Which sounds a run makes, and from where."""

import math

from engine.audio.placing import Cue, LoopingSound, heard_from
from engine.feedback import Feedback, Rumble
from game.common import angles
from game.common.runs.rules import Events
from game.labyrinth.state import UNIT, Kind, State
from game.maze.grid import Level
from game.maze.nearby import Nearby

STEP_LENGTH = 0.95  # squares
CHIME_TICKS = 110
CHIME_RANGE = 8
_SOUNDS = {
    Kind.JUMPED: "jump",
    Kind.STRUCK_CEILING: "ceiling",
    Kind.MARKED: "marker",
    Kind.UNMARKED: "pick-up",
    Kind.HINTED: "hint",
    Kind.LIGHT_CHANGED: "flare",
    Kind.FINISHED: "goal",
}
_RUMBLES = {
    Kind.LANDED: Rumble(0.2, 0.06),
    Kind.STRUCK_CEILING: Rumble(0.5, 0.1),
    Kind.FINISHED: Rumble(0.6, 0.4),
}


class Cues:
    def __init__(self, level: Level, feedback: Feedback) -> None:
        self._goals, self._feedback = Nearby(level.goals), feedback

    @property
    def loops(self) -> list[LoopingSound]:
        return [LoopingSound("torch", 0.6 + 0.08 * self._state.reach)]

    def begin(self, state: State) -> None:
        self._state, self._walked, self._foot = state, STEP_LENGTH / 2, 0

    def show(self, state: State, events: Events, now: float) -> None:
        surface = "wood" if state.feet else "stone"
        if not state.arc:
            self._walked += math.hypot(state.x - self._state.x, state.y - self._state.y) / UNIT
        if self._walked > STEP_LENGTH:
            self._walked, self._foot = 0, 1 - self._foot
            self._feedback.cues.append(Cue(f"step-{surface}-{self._foot + 1}"))
        for event in events:
            self._feedback.cues.append(Cue(_SOUNDS.get(event, f"land-{surface}")))
            if event in _RUMBLES:
                self._feedback.rumbles.append(_RUMBLES[event])
        if state.tick % CHIME_TICKS == 0:
            ear = state.x / UNIT, state.y / UNIT
            for x, y in self._goals.around(state.square, CHIME_RANGE)[:1]:
                where = heard_from(ear, angles.radians(state.heading), (x + 0.5, y + 0.5))
                self._feedback.cues.append(Cue("sign", 0, *where))
        self._state = state
