"""Walking, jumping, markers, hints and the goal."""

import math
import struct
from collections.abc import Iterator
from typing import Any

from game.common import angles
from game.common.angles import FULL_TURN, ONE, QUARTER_TURN
from game.common.runs import rules
from game.common.runs.rules import RATE
from game.labyrinth.state import (
    FULL_STRIDE,
    REACHES,
    STEEPEST_LOOK,
    UNIT,
    Buttons,
    Command,
    Kind,
    Marker,
    State,
    Tunables,
)
from game.maze.grid import CRATE, OPEN, PASSABLE, WAYS, Level

_STATE = struct.Struct("<11i")


class Rules:
    packing = struct.Struct("<bbHhB")
    command_limits: Any = (
        *[(-FULL_STRIDE, FULL_STRIDE)] * 2,
        (0, FULL_TURN - 1),
        (-STEEPEST_LOOK, STEEPEST_LOOK),
        (0, sum(Buttons)),
    )

    def __init__(self, level: Level, tunables: Tunables) -> None:
        self.level = level
        self.tunables = tunables
        self._goals = frozenset(level.goals)
        self._stride = round(tunables.walk * UNIT / RATE)
        self._margin = round(tunables.margin * UNIT)
        self._crate = round(tunables.crate * UNIT)
        self._highest_feet = round((tunables.ceiling - tunables.headroom - tunables.eyes) * UNIT)
        self._rise = round(tunables.jump_rise * UNIT)
        self._peak = round(tunables.jump_seconds * RATE / 2)  # ticks from the ground

    @property
    def opening(self) -> State:
        """Facing down the longest corridor, which gives nothing away."""
        x, y = self.level.start

        def room(way: int) -> int:
            dx, dy = WAYS[way]
            clear = (self.level.at(x + n * dx, y + n * dy) in PASSABLE for n in range(1, 9))
            return [*clear, False].index(False)

        heading = max(range(4), key=room) * QUARTER_TURN
        return State(x * UNIT + UNIT // 2, y * UNIT + UNIT // 2, heading)

    def step(self, state: State, played: rules.Command) -> tuple[State, list[Kind]]:
        if state.square in self._goals:
            return state, []
        command, events = Command(*played), list[Kind]()
        x, y = self._walk(state, command)
        state = state._replace(
            x=x, y=y, heading=command.heading, pitch=command.pitch, tick=state.tick + 1
        )
        state = self._fly(state, bool(command.buttons & Buttons.JUMP.value), events)
        if command.buttons:
            state = self._use(state, Buttons(command.buttons), events)
        if state.square in self._goals:
            events.append(Kind.FINISHED)
        return state, events

    def result(self, state: State) -> dict[str, Any] | None:
        if state.square not in self._goals:
            return None
        return {"won": True, "seconds": round(state.tick / RATE, 3), "hinted": state.hint_ends > 0}

    def state_bytes(self, state: State) -> bytes:
        return _STATE.pack(*state[:-1], len(state.markers))

    def is_clear(self, x: int, y: int, feet: int) -> bool:
        """Whether the walker fits here."""
        fits = PASSABLE if feet >= self._crate else (OPEN,)
        return all(square in fits for square in self._squares_under(x, y))

    def is_possible(self, state: State) -> bool:
        marked = (self.level.at(*marker.square) in PASSABLE for marker in state.markers)
        fits = state.feet <= self._highest_feet and self.is_clear(state.x, state.y, state.feet)
        return fits and all(marked)

    def _walk(self, state: State, command: Command) -> tuple[int, int]:
        """Each axis is tried by itself, so a wall stops only the part of a move that enters it."""
        forward, right = command.forward, command.right
        sine, cosine = angles.sine(command.heading), angles.cosine(command.heading)
        scale = self._stride / ONE / max(math.sqrt(forward * forward + right * right), FULL_STRIDE)
        east = round((forward * sine + right * cosine) * scale)
        south = round((right * sine - forward * cosine) * scale)
        x, y = state.x + east, state.y + south
        if east and not self.is_clear(x, state.y, state.feet):
            x = self._against_wall(x, east)
        if south and not self.is_clear(x, y, state.feet):
            y = self._against_wall(y, south)
        return x, y

    def _against_wall(self, place: int, move: int) -> int:
        if move > 0:
            return (place + self._margin - 1) // UNIT * UNIT - self._margin
        return ((place - self._margin) // UNIT + 1) * UNIT + self._margin

    def _fly(self, state: State, jumps: bool, events: list[Kind]) -> State:
        ground = self._crate if CRATE in self._squares_under(state.x, state.y) else 0
        arc, base = state.arc, state.arc_base
        if not arc:
            if jumps:
                base = state.feet
                events.append(Kind.JUMPED)
            elif state.feet > ground:
                arc, base = self._peak, state.feet - self._rise  # a fall is an arc's second half
            else:
                return state
        arc += 1
        if base + self._height(arc) > self._highest_feet:
            arc = 2 * self._peak - (arc - 1)  # the height just reached, on the way down
            events.append(Kind.STRUCK_CEILING)
        feet = base + self._height(arc)
        if arc > self._peak and feet <= ground:
            events.append(Kind.LANDED)
            return state._replace(feet=ground, arc=0, arc_base=0)
        return state._replace(feet=feet, arc=arc, arc_base=base)

    def _height(self, arc: int) -> int:
        """Above the arc's base. Past its end, the fall goes on at the speed that it had."""
        if (past := arc - 2 * self._peak) > 0:
            return -past * self._height(1)
        return self._rise * angles.sine(arc * QUARTER_TURN // self._peak) // ONE

    def _use(self, state: State, buttons: Buttons, events: list[Kind]) -> State:
        if Buttons.MARKER in buttons:
            others = tuple(marker for marker in state.markers if marker.square != state.square)
            is_new = len(others) == len(state.markers)
            here = (Marker(state.square, state.heading),) * is_new
            state = state._replace(markers=others + here)
            events.append(Kind.MARKED if is_new else Kind.UNMARKED)
        if Buttons.HINT in buttons:
            state = state._replace(hint_ends=state.tick + round(self.tunables.hint_seconds * RATE))
            events.append(Kind.HINTED)
        if change := (Buttons.FARTHER in buttons) - (Buttons.NEARER in buttons):
            state = state._replace(reach=min(max(state.reach + change, 0), len(REACHES) - 1))
            events.append(Kind.LIGHT_CHANGED)
        return state

    def _squares_under(self, x: int, y: int) -> Iterator[int]:
        margin, at = self._margin, self.level.at
        for row in {(y - margin) // UNIT, (y + margin - 1) // UNIT}:
            for column in {(x - margin) // UNIT, (x + margin - 1) // UNIT}:
                yield at(column, row)
