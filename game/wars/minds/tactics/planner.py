"""The planner: it tries every sequence of its next few moves, and makes the first of the best."""

from collections.abc import Collection

import numpy as np

from game.common import dice
from game.common.batch import Array, pick
from game.wars.knowledge.awareness import has_in_sights, target_of
from game.wars.knowledge.sight import TacticsSight
from game.wars.minds.roaming import renew_waypoint
from game.wars.minds.tactics.goals import foe_of, goal_of
from game.wars.minds.tactics.imagining import Imagined, imagine, next_turn
from game.wars.minds.tactics.memory import Memory, updated
from game.wars.minds.tactics.skill import PILOT
from game.wars.rules.hulls import EDGE_FROM, NO_GEAR
from game.wars.rules.tactics.moves import possible_moves
from game.wars.rules.tactics.state import TacticsBoard
from game.wars.rules.terms import NOBODY, NOWHERE, PARRY, WAIT, Action, Kind

# What each is worth.
HIT_TAKEN = -10.0
DESTROYED = -20.0
HIT_DEALT = 4.0
KILL = 4.0
GEM_TAKEN = 20.0
MENDED = 7.0
HOLDING_GEAR = 1.0
PARRY_READY = 0.5
LINED_UP = 1.0
A_MOVE_AWAY = -0.3
FROM_THE_EDGE = 0.5
LATER = 0.85  # the share of its worth that anything keeps if it comes a turn later

FETCH = 7  # moves that it will go for a crate that it needs
EXPECTS_FIRE = 45  # in a hundred turns on which another player could hit it
MOST_TRIED = 50_000  # sequences at once, which bounds its memory
MIXING_DICE = 4


def decide(
    sight: TacticsSight, before: Memory, look: int, without: Collection[Action] = ()
) -> tuple[Array, Memory]:
    """The (games,) int8 actions, and the memory to bring to the next turn."""
    memory = updated(before, sight, PILOT)
    foe = foe_of(memory, sight)
    goal = goal_of(memory, sight, PILOT, foe, foe.square)
    goal = pick((crate := crate_to_fetch(sight)) != NOWHERE, crate, goal)
    luck = dice.roll(
        memory.rng_seed[:, None], MIXING_DICE, sight.turn[:, None], np.arange(12), sides=100
    )

    imagined, games = imagine(sight, memory), len(goal)
    is_allowed = np.array([action not in without for action in Action])
    worth = np.empty((games, len(Action)), np.float32)
    for share in np.array_split(np.arange(games), 1 + games * 7**look // MOST_TRIED):
        search = Search(sight.seat, is_allowed, luck[share, -1] < EXPECTS_FIRE)
        worth[share] = search.worth_of_moves(imagined.only(share), goal[share], look, is_first=True)
    has_rivals = any(sight.options.is_rival[sight.seat, p] for p in sight.options.players)
    worth += luck[:, : len(Action)] * (0.004 if has_rivals else 0.0002)

    is_stuck = (sight.stances().still_for[:, sight.seat] >= 6) & (memory.gem != sight.square)
    is_stuck &= luck[:, -2] < 25
    renew_waypoint(memory, sight, is_stuck)
    memory.detour_turns = pick(is_stuck, 5, memory.detour_turns)
    return worth.argmax(axis=1).astype(np.int8), memory


def crate_to_fetch(sight: TacticsSight) -> Array:
    """The nearest in sight that it needs, if that is not far."""
    options = sight.options
    crates = sight.squares[:, options.crates]
    is_hurt = sight.shield < options.full_shields[sight.seat]
    is_gear = np.array([kind.gauge == Kind.GEAR for kind in options.crate_kinds])
    is_needed = np.where(is_gear, False, is_hurt[:, None]) & (crates >= 0)
    moves = np.where(is_needed, sight.arena.moves_to(sight.pose, crates.T).T, FETCH + 1)
    nearest = np.take_along_axis(crates, moves.argmin(axis=1)[:, None], axis=1)[:, 0]
    return np.where(moves.min(axis=1) <= FETCH, nearest, NOWHERE)


class Search:
    def __init__(self, seat: int, is_allowed: Array, expects_fire: Array) -> None:
        self._seat = seat
        self._is_allowed = is_allowed
        self._expects_fire = expects_fire

    def worth_of_moves(
        self, now: Imagined, goal: Array, look: int, is_first: bool = False
    ) -> Array:
        """(games, actions): the most that each can lead to, or minus infinity if it is impossible."""
        is_possible = possible_moves(now.board, self._seat) & self._is_allowed
        is_possible[now.board.winner != NOBODY] = np.arange(len(Action)) == WAIT
        games, actions = is_possible.nonzero()
        before = now.only(games)
        after = next_turn(before, self._seat, actions.astype(np.int8))
        gained = self._gain(before.board, after.board)
        if is_first:
            gained += self._guess(before.board, after.board, actions) * self._expects_fire[games]
        if look > 1:
            gained += LATER * self.worth_of_moves(after, goal[games], look - 1).max(axis=1)
        else:
            gained += self._prospects(after.board, goal[games])
        worth = np.full(is_possible.shape, -np.inf, np.float32)
        worth[games, actions] = gained
        return worth

    def _gain(self, before: TacticsBoard, after: TacticsBoard) -> Array:
        """Where the last side wins, a hit on a rival helps whoever dealt it."""
        seat, options = self._seat, before.options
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

    def _guess(self, before: TacticsBoard, after: TacticsBoard, actions: Array) -> Array:
        """What a move is worth if each cool player fires down its row, rather than waits."""
        seat, options = self._seat, before.options
        worth = np.zeros(len(before), np.float32)
        for player in options.players:
            if options.is_rival[seat, player]:
                hull = options.seat_hulls[player]
                is_shot = has_in_sights(after, player, seat) & ~before.has_fired[:, player]
                is_parried = (after.parry_up[:, seat] > 0) | (actions == PARRY)
                is_parried &= not hull.goes_through
                glances = after.turns_bolts(np.arange(len(after)), seat, after.facing[:, player])
                glances &= hull.attack == "bolt"
                worth += is_shot * np.where(is_parried, HIT_DEALT, HIT_TAKEN * ~glances)
        return worth

    def _prospects(self, board: TacticsBoard, goal: Array) -> Array:
        seat, arena = self._seat, board.arena
        worth: Array = (
            A_MOVE_AWAY * np.minimum(arena.moves_to(board.pose(seat), goal), 60)
            + LINED_UP * ((target_of(board, seat) != NOBODY) & ~board.has_fired[:, seat])
            + PARRY_READY * (board.parry_in[:, seat] == 0)
            + HOLDING_GEAR * (board.gear[:, seat] != NO_GEAR)
        )
        if not board.options.rule_set.returns:
            ring = arena.ring.take(board.squares[:, seat])
            worth += FROM_THE_EDGE * ring * (board.turn > EDGE_FROM - 5)
        return worth
