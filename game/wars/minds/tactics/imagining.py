"""A board made from what one seat knows, on which the planner tries its moves."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from game.common import dice
from game.common.batch import Array
from game.wars.knowledge.looking import look_in_tactics
from game.wars.knowledge.sight import TacticsSight
from game.wars.minds.tactics import habits
from game.wars.minds.tactics.memory import Memory, blank_memory
from game.wars.minds.tactics.skill import ship_skill
from game.wars.rules.state import Board
from game.wars.rules.tactics.moves import empty_board
from game.wars.rules.tactics.state import TacticsBoard
from game.wars.rules.terms import GEM, NOWHERE, WAIT, Tunables
from game.wars.rules.turns import moves_of_turn

FRESH = 1  # turns for which a racer is taken to be still where it was last known
IMAGINING_DICE = 3


class Imagined(NamedTuple):
    board: TacticsBoard
    memories: dict[int, Memory]  # of the ships that it knows of

    def only(self, games: Array) -> "Imagined":
        memories = {seat: memory.only(games) for seat, memory in self.memories.items()}
        return Imagined(self.board.only(games), memories)


def imagine(sight: TacticsSight, memory: Memory) -> Imagined:
    """A racer that it knows nothing of is out. Its dice are the mind's own."""
    options, seat = sight.options, sight.seat
    seeds = dice.scramble(memory.rng_seed, IMAGINING_DICE, sight.turn) >> 1
    board = empty_board(sight.arena, options, seeds, Tunables())
    board.turn[:] = sight.turn
    board.gems[:], board.kills[:] = sight.gems, sight.kills
    board.squares[:] = sight.squares
    board.squares[:, GEM] = memory.gem
    board.drums[:], board.mines[:] = sight.drums, sight.mines()
    board.gear[:, seat], board.hit_by[:, seat] = sight.gear, sight.hit_by

    known = sight.squares[:, options.racers]
    is_known, poses = known != NOWHERE, memory.poses
    is_clear = ((poses >> 2)[:, :, None] != known[:, None]).all(axis=2)
    is_recalled = (poses != NOWHERE) & (memory.ages <= FRESH) & is_clear
    board.squares[:, options.racers] = np.maximum(poses >> 2, 0)
    board.facing[:] = poses & 3
    board.shield[:] = np.where(is_known, sight.shields(), is_recalled * board.shield)
    board.aim[:], board.shelling[:] = sight.seen_aimed(), sight.shelling()
    states = board.has_fired, board.parry_in, board.parry_up, board.still_for
    for state, shown in zip(states, sight.stances(), strict=True):
        state[:] = np.maximum(shown, 0)
    board.was_hot[:] = board.has_fired
    board.stunned[:], board.arriving[:] = sight.stunned, sight.arriving

    memories = {}
    for ship in options.ships:
        if board.shield[:, ship].any():
            memories[ship] = its = blank_memory(seeds, ship, sight.arena, options, searches=False)
            its.poses[:, seat], its.gem = sight.pose, memory.gem
    return Imagined(board, memories)


def next_turn(imagined: Imagined, seat: int, action: Array) -> Imagined:
    """Ships follow their habits, and other players wait."""
    options, memories = imagined.board.options, dict(imagined.memories)

    def choose(board: Board, mover: int) -> Array:
        assert isinstance(board, TacticsBoard)
        if mover not in memories or not board.can_choose(mover):
            return action if mover == seat else np.full(len(board), WAIT)
        sight = look_in_tactics(board, mover)
        skill = replace(ship_skill(options, mover), seeks_gem=False)
        chosen, memories[mover] = habits.decide(sight, memories[mover], skill)
        return chosen

    order = sorted(options.players, key=lambda player: player != seat)
    *_, last = moves_of_turn(imagined.board, choose, order)
    assert isinstance(last.after, TacticsBoard)
    return Imagined(last.after, memories)
