"""A tick: the mice move, then the cat. A mouse is eaten at once, so it cannot swap places."""

import struct
from typing import Any

from game.chase import cat
from game.chase.mazes import Maze, first_coat
from game.chase.options import Options
from game.chase.state import (
    BLUE,
    CAT,
    GREY,
    NO_WAY,
    RED,
    WHITE,
    Event,
    Fate,
    Kind,
    Order,
    Runner,
    State,
    Tunables,
)
from game.common.dice import Dice
from game.common.runs.rules import RATE, Command
from game.maze.grid import OPEN, WAYS, Square

EAST, WEST = 1, 3
MOST_VISITS = 255
_RUNNER = struct.Struct("<9h")


class Rules:
    packing = struct.Struct("<bbBbbB")
    command_limits: Any = ((NO_WAY, 3), (NO_WAY, 3), (0, 1)) * 2

    def __init__(self, maze: Maze, options: Options, tunables: Tunables, seed: int) -> None:
        self.maze = maze
        self.level = maze.level
        self.options = options
        self.tunables = tunables
        self.seed = seed
        self._exits = frozenset(maze.level.goals)

    @property
    def opening(self) -> State:
        fates = [Fate(seat in self.options.contestants) for seat in range(3)]
        squares = (*self.maze.starts, self.maze.den)
        runners = list(map(Runner, squares, squares, (EAST, EAST, WEST), fates))
        paint = first_coat(self.level, self.options.maze).tobytes()
        blank = bytes(self.level.array.size)
        scent = blank
        for seat in (RED, BLUE):
            scent = self._scented(scent, runners[seat], seat) if fates[seat] else scent
        visits = self._with(blank, squares[CAT], 1)
        return State(0, tuple(runners), self.options.cat_speed, paint, scent, visits)

    def step(self, state: State, command: Command) -> tuple[State, list[Event]]:
        if self.winners(state):
            return state, []
        events, was_shut = list[Event](), self.is_shut(state)
        waited = (r._replace(wait=r.wait - 1) if r.wait else r for r in state.runners)
        state = state._replace(tick=state.tick + 1, runners=tuple(waited))
        state = self._move_mouse(state, RED, Order(*command[:3]), was_shut, events)
        state = self._move_mouse(state, BLUE, Order(*command[3:]), was_shut, events)
        if not self.winners(state):
            state = self._move_cat(state, events)
        if self.is_shut(state):
            state = self._hurry_cat(state, events)
        elif was_shut and not self.winners(state):
            events.append(Event(Kind.EXIT_OPENS, CAT))
        return state, events

    def is_shut(self, state: State) -> bool:
        red, blue, _ = state.runners
        return self.options.cat == "paranoia" and red.fate is blue.fate is Fate.RUNNING

    def winners(self, state: State) -> list[int]:
        """Empty until the round is over."""
        fates = state.runners[RED].fate, state.runners[BLUE].fate
        if Fate.OUT in fates:
            return [seat for seat in (RED, BLUE) if fates[seat] is Fate.OUT]
        return [] if Fate.RUNNING in fates else [CAT]

    def result(self, state: State) -> dict[str, Any] | None:
        winners = self.winners(state)
        return {"winners": winners, "seconds": round(state.tick / RATE, 3)} if winners else None

    def state_bytes(self, state: State) -> bytes:
        runners = (_RUNNER.pack(*r.square, *r.came_from, *r[2:]) for r in state.runners)
        return b"".join(
            [*runners, bytes([state.cat_speed]), state.paint, state.scent, state.visits]
        )

    def index(self, square: Square) -> int:
        return square[1] * self.level.width + square[0]

    def _move_mouse(
        self, state: State, seat: int, order: Order, is_shut: bool, events: list[Event]
    ) -> State:
        mouse = state.runners[seat]
        if mouse.fate is not Fate.RUNNING or mouse.wait:
            return state
        for way in (way for way in order[:2] if way != NO_WAY):
            square = (mouse.square[0] + WAYS[way][0], mouse.square[1] + WAYS[way][1])
            if self.level.at(*square) == OPEN and not (is_shut and square in self._exits):
                break
        else:
            if order.way == mouse.pushing or mouse.pushing == order.otherwise != NO_WAY:
                return state
            is_bump = order.way != NO_WAY
            events += [Event(Kind.BUMP, seat)] * is_bump
            facing = order.way if is_bump else mouse.facing
            return _placed(state, seat, mouse._replace(pushing=order.way, facing=facing))

        pace = self.tunables.ticks_a_square[self.options.player_speed - 1]
        the_cat = state.runners[CAT]
        fate = Fate.OUT if square in self._exits else Fate.RUNNING
        if the_cat.fate and square == the_cat.square:
            fate = Fate.EATEN
        if fate is not Fate.RUNNING:
            events.append(Event(Kind.OUT if fate is Fate.OUT else Kind.EATEN, seat))
        moved = Runner(square, mouse.square, way, fate, pace, pace)
        return _placed(state, seat, moved)._replace(
            paint=self._with(state.paint, mouse.square, GREY if order.marks else WHITE),
            scent=self._scented(state.scent, moved, seat),
        )

    def _move_cat(self, state: State, events: list[Event]) -> State:
        before = state.runners[CAT]
        if not before.fate or before.wait:
            return state
        mice = [mouse.square for mouse in state.runners[:CAT] if mouse.fate is Fate.RUNNING]
        around = {
            square: cat.Sniff(square in mice, state.scent[at], state.visits[at])
            for square in self.level.neighbours(before.square)
            for at in [self.index(square)]
        }
        square, meows = cat.choose(around, before.came_from, Dice(self.seed, state.tick))
        events += [Event(Kind.MEOW, CAT)] * meows
        way = WAYS.index((square[0] - before.square[0], square[1] - before.square[1]))
        pace = self.tunables.ticks_a_square[state.cat_speed - 1]
        state = _placed(state, CAT, Runner(square, before.square, way, before.fate, pace, pace))
        for seat, mouse in enumerate(state.runners[:CAT]):
            if mouse.fate is Fate.RUNNING and mouse.square == square:
                state = _placed(state, seat, mouse._replace(fate=Fate.EATEN))
                events.append(Event(Kind.EATEN, seat))
        return state._replace(
            paint=self._with(state.paint, before.square, WHITE),
            scent=self._with(state.scent, square, 0),
            visits=self._with(state.visits, square, min(around[square].visits + 1, MOST_VISITS)),
        )

    def _hurry_cat(self, state: State, events: list[Event]) -> State:
        """Or a mouse could lead it round a loop for ever."""
        is_due = state.tick % (self.tunables.seconds_to_gain_a_speed * RATE) == 0
        if not is_due or state.cat_speed == len(self.tunables.ticks_a_square):
            return state
        events.append(Event(Kind.CAT_SPEEDS_UP, CAT))
        return state._replace(cat_speed=state.cat_speed + 1)

    def _scented(self, scent: bytes, mouse: Runner, seat: int) -> bytes:
        return self._with(scent, mouse.square, scent[self.index(mouse.square)] | 1 << seat)

    def _with(self, squares: bytes, square: Square, value: int) -> bytes:
        at = self.index(square)
        return squares[:at] + bytes([value]) + squares[at + 1 :]


def _placed(state: State, seat: int, runner: Runner) -> State:
    return state._replace(runners=(*state.runners[:seat], runner, *state.runners[seat + 1 :]))
