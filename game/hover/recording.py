"""A run as it is stored."""

from collections import Counter
from itertools import product
from typing import Annotated

import msgspec

from game.common.errors import RefusedError
from game.common.replay import Data, Replay
from game.common.runs.rules import checked
from game.common.runs.tape import Tape, blank_replay
from game.hover.course import Course, course_of, fits_lattice
from game.hover.movers import Mover
from game.hover.rules import Rules
from game.hover.state import NAME, State, Tunables
from game.maze.choosing import Chosen, Options
from game.maze.grid import level_from
from game.maze.routes import solvable

LONGEST_SLIDE = 8  # widths
MOST_TOGETHER = 4  # moving walls that pass through one cell


class _Extras(msgspec.Struct):
    is_lattice: bool
    movers: Annotated[list[Mover], msgspec.Meta(max_length=200)]


def rules_for(chosen: Chosen) -> Rules:
    return Rules(course_of(chosen.level, has_doors=not chosen.options.from_file), Tunables())


def blank_tape(rules: Rules, options: Options, seed: int) -> Tape[State]:
    course = rules.course
    level = course.level.data() | {"is_lattice": course.is_lattice, "movers": course.movers}
    return Tape(rules, blank_replay(NAME, seed, options, rules.tunables, level))


def rules_of(replay: Replay) -> Rules:
    level, extras = solvable(level_from(replay.level)), checked(replay.level, _Extras, "level")
    if len(level.goals) > 1 or (extras.is_lattice and not fits_lattice(level)):
        raise RefusedError("its level is not a course")
    _check_doors(extras.movers)
    course = Course(level, extras.is_lattice, extras.movers)
    checked(replay.options, Options, "options")
    return Rules(course, checked(replay.tunables, Tunables, "tunables"))


def _check_doors(movers: list[Mover]) -> None:
    """A craft with no room is searched for a way out on every tick, which is very slow."""
    passing = Counter[tuple[int, ...]]()
    for mover in movers:
        _, *axes = zip(*mover.keyframes, strict=True)
        if not mover.is_sound() or any(max(axis) - min(axis) > LONGEST_SLIDE for axis in axes):
            raise RefusedError("a moving wall's keyframes are out of range")
        if not mover.slides_between_cells():
            raise RefusedError("a moving wall does not slide along the line between two cells")
        passing.update(product(*(range(int(min(axis)) - 1, int(max(axis)) + 1) for axis in axes)))
    if max(passing.values(), default=0) > MOST_TOGETHER:
        raise RefusedError(f"it has over {MOST_TOGETHER} moving walls in one place")


def restored(rules: Rules, data: Data) -> State:
    state, (rows, columns) = checked(data.get("craft"), State, "state"), rules.course.floor.shape
    x, y = int(state.x), int(state.y)
    is_on_floor = x < columns and y < rows and rules.course.floor[y, x]
    if not is_on_floor or rules.obstacles.deepest(rules.obstacles.fixed_around(x, y), *state[:2]):
        raise RefusedError("it places the craft inside a wall")
    return state
