"""The planner: it tries every sequence of its next few moves, and makes the first of the best."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from game.common import dice
from game.common.batch import Array
from game.wars.knowledge.awareness import has_in_sights, target_of
from game.wars.knowledge.sight import TacticsSight
from game.wars.minds.tactics.goals import foe_of, goal_of, take_a_detour
from game.wars.minds.tactics.imagining import Imagined, imagine, next_turn
from game.wars.minds.tactics.memory import Memory, updated
from game.wars.minds.tactics.skill import PILOT
from game.wars.rules.hulls import NO_GEAR
from game.wars.rules.tactics.moves import possible_moves
from game.wars.rules.tactics.state import TacticsBoard
from game.wars.rules.terms import FIRE, NOBODY, PARRY, WAIT, Action, Cause

# What each is worth.
HIT_TAKEN = -10.0
DESTROYED = -20.0
HIT_DEALT = 4.0
KILL = 4.0
GEM_TAKEN = 20.0
MENDED = 7.0
HOLDING_GEAR = 0.3
PARRY_READY = 0.5
LINED_UP = 1.0
A_MOVE_AWAY = -0.3
A_MOVE_FROM_THE_GEM = -1.5  # in a stage, where there is no end to the ships
FROM_THE_EDGE = 0.5
LATER = 0.85  # the share of its worth that anything keeps if it comes a turn later

PATIENCE = 6  # turns on one square, after which it may go another way
EXPECTS_FIRE, EXPECTS_A_PARRY = 45, 25  # of another player, on so many turns in a hundred
MIXING = 0.004  # the worth of each point of a roll of a hundred, which parts moves that are as good
MOST_TRIED = 50_000  # sequences at once, which bounds its memory
MIXING_DICE = 4


def decide(
    sight: TacticsSight, before: Memory, look: int, without: Collection[Action] = ()
) -> tuple[Array, Memory]:
    """The (games,) int8 actions, and the memory to bring to the next turn."""
    memory = updated(before, sight, PILOT)
    foe = foe_of(memory, sight, PILOT)
    goal = goal_of(memory, sight, PILOT, foe, foe.square)
    purposes = np.arange(len(Action) + 2)[:, None]
    guess, whim, *noise = dice.roll(memory.rng_seed, MIXING_DICE, sight.turn, purposes, sides=100)
    guesses = np.select([guess < EXPECTS_FIRE, guess >= 100 - EXPECTS_A_PARRY], [FIRE, PARRY], WAIT)

    imagined, games = imagine(sight, memory), len(goal)
    search = Search(sight.seat, np.array([action not in without for action in Action]))
    worth = np.transpose(noise) * (MIXING if len(sight.options.players) > 1 else MIXING / 20)
    for share in np.array_split(np.arange(games), 1 + games * 7**look // MOST_TRIED):
        worth[share] += search.worth_of_moves(
            imagined.only(share), goal[share], look, guesses[share]
        )

    is_stuck = (sight.stances().still_for[:, sight.seat] >= PATIENCE) & (memory.gem != sight.square)
    take_a_detour(memory, sight, is_stuck & (whim < 25))
    return worth.argmax(axis=1).astype(np.int8), memory


class Search(NamedTuple):
    seat: int
    is_allowed: Array  # by action

    def worth_of_moves(
        self, now: Imagined, goal: Array, look: int, guesses: Array | None = None
    ) -> Array:
        """(games, actions): the most that each can lead to, if it is possible."""
        is_possible = possible_moves(now.board, self.seat) & self.is_allowed
        is_possible[now.board.winner != NOBODY] = np.arange(len(Action)) == WAIT
        games, actions = is_possible.nonzero()
        before = now.only(games)
        after = next_turn(before, self.seat, actions.astype(np.int8))
        gained = self._gain(before.board, after.board)
        if guesses is not None:
            gained += self._if_guessed_right(before.board, after.board, actions, guesses[games])
        if look > 1:
            gained += LATER * self.worth_of_moves(after, goal[games], look - 1).max(axis=1)
        else:
            gained += self._prospects(after.board, goal[games])
        worth = np.full(is_possible.shape, -np.inf, np.float32)
        worth[games, actions] = gained
        return worth

    def _gain(self, before: TacticsBoard, after: TacticsBoard) -> Array:
        """Where the last side wins, a hit on a rival helps whoever dealt it."""
        seat, options = self.seat, before.options
        is_rival = options.is_rival[seat, :-1]
        hits, deaths = after.hits_taken - before.hits_taken, after.deaths - before.deaths
        if options.rule_set.returns:
            dealt = after.hits_dealt[:, seat] - before.hits_dealt[:, seat]
            kills = after.kills[:, seat] - before.kills[:, seat]
        else:
            dealt, kills = hits @ is_rival, deaths @ is_rival
        mended = after.shield[:, seat] - before.shield[:, seat] + hits[:, seat]
        gain: Array = (
            HIT_TAKEN * (hits[:, seat] + hits @ ~is_rival) / 2
            + DESTROYED * deaths[:, seat]
            + (HIT_DEALT * dealt + KILL * kills) * (1 if options.rule_set.fights_pay else 0.3)
            + GEM_TAKEN * (after.gems[:, seat] - before.gems[:, seat])
            + MENDED * mended * (deaths[:, seat] == 0)
        )
        return gain

    def _if_guessed_right(
        self, before: TacticsBoard, after: TacticsBoard, actions: Array, guesses: Array
    ) -> Array:
        """What more a move is worth if other players fire or parry, as it guesses."""
        seat, options, every = self.seat, before.options, np.arange(len(before))
        own_hull, worth = options.seat_hulls[seat], np.zeros(len(before), np.float32)
        for player in (other for other in options.players if options.is_rival[seat, other]):
            hull = options.seat_hulls[player]
            is_shot = has_in_sights(after, player, seat, guesses == FIRE)
            is_shot &= ~before.has_fired[:, player]
            is_sent_back = (actions == PARRY) | (before.parry_up[:, seat] > 0)
            is_sent_back &= not hull.goes_through
            glances = after.turns_bolts(every, seat, after.facing[:, player])
            glances &= (hull.attack is Cause.BOLT) & ~before.has_fired[:, seat]
            worth += is_shot * np.where(is_sent_back, -HIT_TAKEN, HIT_TAKEN * ~glances)
            if hull.parries and not own_hull.goes_through:
                is_parried = (guesses == PARRY) & (before.parry_in[:, player] == 0)
                is_parried &= has_in_sights(before, seat, player, actions == FIRE)
                worth += is_parried * (HIT_TAKEN - HIT_DEALT)
        return worth

    def _prospects(self, board: TacticsBoard, goal: Array) -> Array:
        seat, arena = self.seat, board.arena
        is_a_raid = board.options.has_gem and board.options.rule_set.is_stage
        worth: Array = (
            (A_MOVE_FROM_THE_GEM if is_a_raid else A_MOVE_AWAY)
            * np.minimum(arena.moves_to(board.pose(seat), goal), 60)
            + LINED_UP * ((target_of(board, seat) != NOBODY) & ~board.has_fired[:, seat])
            + PARRY_READY * (board.parry_in[:, seat] == 0)
            + HOLDING_GEAR * (board.gear[:, seat] != NO_GEAR)
        )
        if not (rule_set := board.options.rule_set).returns:
            ring = arena.ring.take(board.squares[:, seat])
            worth += FROM_THE_EDGE * ring * (board.turn > rule_set.edge_from - 5)
        return worth
