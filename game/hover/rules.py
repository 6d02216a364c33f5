"""Thrust, steering, the bounce, the clock and the flags."""

import math
import struct
from typing import Any

from game.common import angles
from game.common.angles import FULL_TURN, ONE
from game.common.runs import rules
from game.common.runs.rules import RATE
from game.hover.collisions import Contact, Obstacles
from game.hover.course import Course
from game.hover.state import (
    BUMP_COST,
    FIRST_SCORE,
    FULL,
    LEAST_SECONDS,
    POINTS_A_SECOND,
    SECONDS_A_WIDTH,
    Command,
    Event,
    Kind,
    Outcome,
    State,
    Tunables,
)
from game.maze.grid import WAYS

REBOUND = 0.5
FINISH_LINE = 0.08  # half its thickness, which is more than any tick's move
_STATE = struct.Struct("<ddHdd7i")


class Rules:
    packing = struct.Struct("<bb")
    command_limits: Any = ((-FULL, FULL),) * 2

    def __init__(self, course: Course, tunables: Tunables) -> None:
        self.course = course
        self.tunables = tunables
        self.obstacles = Obstacles(course, tunables.radius)
        self.time_limit = max(LEAST_SECONDS, SECONDS_A_WIDTH * course.length) * RATE
        self._lock = round(tunables.lock * RATE)
        self._ramp = round(tunables.turn_ramp * RATE)

    @property
    def opening(self) -> State:
        route = self.course.route(self.course.start)
        (x, y), (next_x, next_y) = next(route), next(route)
        return State(x + 0.5, y + 0.5, WAYS.index((next_x - x, next_y - y)) * angles.QUARTER_TURN)

    def step(self, state: State, played: rules.Command) -> tuple[State, list[Event]]:
        if state.outcome:
            return state, []
        command, events = Command() if state.lock else Command(*played), list[Event]()
        if command.thrust and not state.clock:
            events.append(Event(Kind.STARTED))
        state = self._steer(state, command.steer)
        if not (state.clock or command.thrust):
            return state, events
        state = self._move(self._thrust(state, command.thrust), events)
        if self._is_between_flags(state) or state.clock >= self.time_limit:
            events.append(Event(Kind.ENDED))
            outcome = Outcome.WON if self._is_between_flags(state) else Outcome.LOST
            state = state._replace(outcome=outcome, thrust=0)
        return state, events

    def seconds_left(self, state: State) -> int:
        return (self.time_limit - state.clock + RATE // 2) // RATE

    def score(self, state: State) -> int:
        bonus = POINTS_A_SECOND * self.seconds_left(state) if state.outcome is Outcome.WON else 0
        return max(FIRST_SCORE - BUMP_COST * state.bumps, 0) + bonus

    def result(self, state: State) -> dict[str, Any] | None:
        if not state.outcome:
            return None
        return {
            "won": state.outcome is Outcome.WON,
            "score": self.score(state),
            "bumps": state.bumps,
            "seconds_left": self.seconds_left(state),
        }

    def state_bytes(self, state: State) -> bytes:
        return _STATE.pack(*state)

    def _steer(self, state: State, steer: int) -> State:
        """A held turn quickens. During a lock the craft spins instead, less and less."""
        tunables = self.tunables
        if state.lock:
            degrees = state.spin * tunables.spin * 2 * state.lock / (self._lock * (self._lock + 1))
            turning = 0
        else:
            held = abs(state.turning) + 1 if steer * state.turning > 0 else 1
            turning = min(held, self._ramp) * ((steer > 0) - (steer < 0))
            gain = (tunables.fastest_turn - tunables.first_turn) * abs(turning) / self._ramp
            degrees = (tunables.first_turn + gain) * steer / FULL / RATE
        heading = (state.heading + round(degrees * FULL_TURN / 360)) % FULL_TURN
        return state._replace(heading=heading, turning=turning)

    def _thrust(self, state: State, thrust: int) -> State:
        tunables, speed = self.tunables, _length(state.east, state.south)
        slowed = max(speed - (speed * tunables.drag + tunables.friction) / RATE, 0)
        kept, push = slowed / speed if speed else 0, tunables.thrust * thrust / FULL / RATE / ONE
        east = state.east * kept + angles.sine(state.heading) * push
        south = state.south * kept - angles.cosine(state.heading) * push
        most = max(tunables.top_speed * (tunables.reverse_share if thrust < 0 else 1), slowed)
        if (speed := _length(east, south)) > most:
            east, south = east * most / speed, south * most / speed
        return state._replace(east=east, south=south, thrust=thrust, clock=state.clock + 1)

    def _move(self, state: State, events: list[Event]) -> State:
        wanted = state.x + state.east / RATE, state.y + state.south / RATE
        (x, y), met = self.obstacles.settle((state.x, state.y), wanted, state.clock)
        was_locked = state.lock > 0
        state = state._replace(x=x, y=y, lock=max(state.lock - 1, 0))
        closing = [(speed, hit) for hit in met if (speed := _closing_speed(state, hit)) > 0]
        if not closing:
            return state
        speed, hit = max(closing)
        at = x - hit.normal[0] * self.tunables.radius, y - hit.normal[1] * self.tunables.radius
        events.append(Event(Kind.GLANCED if was_locked else Kind.BUMPED, at, speed))
        if not was_locked:
            glances_left = state.east * hit.normal[1] - state.south * hit.normal[0] < 0
            state = state._replace(
                lock=self._lock, spin=-1 if glances_left else 1, bumps=state.bumps + 1
            )
        return _bounced(state, [hit for _, hit in closing])

    def _is_between_flags(self, state: State) -> bool:
        (west, north), (east, south) = self.course.flags
        thick_x, thick_y = FINISH_LINE * (west == east), FINISH_LINE * (north == south)
        is_level = west - thick_x <= state.x <= east + thick_x
        return is_level and north - thick_y <= state.y <= south + thick_y


def _bounced(state: State, hits: list[Contact]) -> State:
    """Reflected in each, as seen from the wall itself, and then slowed once for them all."""
    wall_east, wall_south = max(
        (hit.velocity for hit in hits), key=lambda velocity: _length(*velocity)
    )
    east, south = state.east - wall_east, state.south - wall_south
    for _, (normal_x, normal_y), _ in hits:
        into = min(east * normal_x + south * normal_y, 0)
        east, south = east - 2 * into * normal_x, south - 2 * into * normal_y
    return state._replace(east=east * REBOUND + wall_east, south=south * REBOUND + wall_south)


def _closing_speed(state: State, hit: Contact) -> float:
    east, south = hit.velocity[0] - state.east, hit.velocity[1] - state.south
    return east * hit.normal[0] + south * hit.normal[1]


def _length(east: float, south: float) -> float:
    return math.sqrt(east * east + south * south)
