"""A run's state as plain data, and back again with every value checked."""

import msgspec

from game.common.errors import RefusedError
from game.common.replay import Data, Replay
from game.common.runs.rules import checked
from game.common.runs.tape import Tape, command_at
from game.wars.gauntlet.rules import Rules, State, stage_starts
from game.wars.gauntlet.standing import Standing
from game.wars.match import recording, stored
from game.wars.match.world import World, world_of
from game.wars.rules.state import Board


def state_data(standing: Standing, world: World) -> Data:
    return stored.world_data(world) | {"standing": msgspec.to_builtins(standing)}


def tape_from(replay: Replay, data: Data) -> tuple[Rules, Tape[State], World]:
    """The tape's last checksum vouches for the standing and the board."""
    rules, standing = Rules.of(replay), checked(data.get("standing"), Standing, "standing")
    pairs = list(zip(standing.visits, rules.route.stages, strict=False))
    if len(pairs) < len(standing.visits) or any(v.room >= len(s.rooms) for v, s in pairs):
        raise RefusedError("it has been to a room that its route lacks")
    if standing.cleared >= len(rules.route.stages):
        raise RefusedError("its route has no stage left")
    world = stored.world_from(data, world_of(rules.board_for(standing)))
    return rules, Tape(rules, replay, State(standing, world.board)), world


def stage_so_far(rules: Rules, tape: Tape[State]) -> Tape[Board]:
    """The latest stage alone, so that its log can be shown again."""
    replay, (standing, board) = tape.replay(), tape.state
    own = recording.blank_tape(opening := rules.board_for(standing))
    for tick in range(stage_starts(replay)[-1] + 1, replay.ticks + 1):
        own.play(command_at(rules, replay, tick)[: len(opening.options.seats)])
    is_the_same = stored.board_bytes(own.state) == stored.board_bytes(board)
    return own if is_the_same else recording.blank_tape(board)
