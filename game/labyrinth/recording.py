"""A run as it is stored."""

from collections.abc import Iterable

import msgspec

from game.common.errors import RefusedError
from game.common.replay import Data, Replay
from game.common.runs.rules import checked
from game.common.runs.tape import Tape, blank_replay
from game.labyrinth.rules import Rules
from game.labyrinth.state import NAME, State, Tunables
from game.maze.choosing import Chosen, Options
from game.maze.grid import PASSABLE, Square, level_from
from game.maze.routes import solvable

Trail = list[tuple[int, Square]]  # the tick at which each square was entered


class _Saved(msgspec.Struct):
    walker: State
    trail: Trail


def rules_for(chosen: Chosen) -> Rules:
    return Rules(chosen.level, Tunables())


def blank_tape(rules: Rules, options: Options, seed: int) -> Tape[State]:
    return Tape(rules, blank_replay(NAME, seed, options, rules.tunables, rules.level.data()))


def rules_of(replay: Replay) -> Rules:
    checked(replay.options, Options, "options")
    return Rules(solvable(level_from(replay.level)), checked(replay.tunables, Tunables, "tunables"))


def saved(state: State, trail: Trail) -> Data:
    return {"walker": state, "trail": trail[:]}


def restored(rules: Rules, data: Data, ticks: int) -> tuple[State, Trail]:
    save = checked(data, _Saved, "state")
    if save.walker.tick != ticks:
        raise RefusedError("its clock and its commands disagree")
    on_level = all(rules.level.at(*square) in PASSABLE for _, square in save.trail)
    if not (rules.is_possible(save.walker) and save.trail and on_level):
        raise RefusedError("it places something inside a wall")
    return save.walker, save.trail


def extend_trail(trail: Trail, states: Iterable[State]) -> Trail:
    for state in states:
        if not trail or trail[-1][1] != state.square:
            trail.append((state.tick, state.square))
    return trail
