"""A round as it is stored."""

import msgspec

from game.chase import mazes
from game.chase.mazes import Maze
from game.chase.options import NAME, SEATING, Options
from game.chase.rules import Rules
from game.chase.state import State, Tunables
from game.common.errors import RefusedError
from game.common.replay import Replay
from game.common.runs.rules import checked
from game.common.runs.tape import Tape, blank_replay
from game.maze.grid import OPEN, Square, level_from
from game.maze.routes import solvable


def blank_tape(rules: Rules) -> Tape[State]:
    level = rules.level.data() | {"starts": rules.maze.starts}
    return Tape(rules, blank_replay(NAME, rules.seed, rules.options, rules.tunables, level))


def rules_of(replay: Replay) -> Rules:
    level = mazes.from_level(solvable(level_from(replay.level))).level
    starts = checked(replay.level.get("starts"), tuple[Square, Square], "starts")
    if any(level.at(*start) != OPEN or start in level.goals for start in starts):
        raise RefusedError("a mouse does not start on an open square")
    options = checked(replay.options, Options, "options")
    if problem := SEATING.problem(msgspec.structs.asdict(options)):
        raise RefusedError(problem.lower())
    return Rules(
        Maze(level, starts), options, checked(replay.tunables, Tunables, "tunables"), replay.seed
    )
