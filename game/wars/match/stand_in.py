"""Flies the seat of a person who is away. It shuns harm and the gem, and never scores."""

import numpy as np

from game.wars.knowledge.looking import look
from game.wars.knowledge.sight import Sight, TacticsSight
from game.wars.rules.arena import pose_of
from game.wars.rules.state import Board
from game.wars.rules.terms import AHEAD, GEM, STEPS, TO_LEFT, TO_RIGHT, Action
from game.wars.rules.turns import move

GEM_MARGIN = 2  # squares that it keeps from a gem which it can see
HIT, ON_THE_GEM = 10, 100  # what each costs, where a square too near the gem costs 1


def move_for(board: Board, seat: int) -> Action:
    """Its cheapest step. With none that is safe it parries, fires back, or turns to a way out."""
    sight = look(board, seat)
    rule_set = board.options.rule_set
    is_closing = not rule_set.returns and board.turn[0] >= rule_set.edge_from - 1
    if is_closing or not (board.shield[0, seat] and _cost(sight, board)):
        return Action.WAIT  # It lets the edge take it, so as not to outlast those who are playing.
    costs = {}
    for action in (each for each in (*STEPS, Action.WAIT) if each in board.options.actions):
        _, _, after, outcome = move(board, seat, np.array([action], np.int8))
        if not outcome.bumped[0] and outcome.action[0] == action:
            was_hurt = after.shield[0, seat] < board.shield[0, seat]
            cost = _cost(look(after, seat), after) + ON_THE_GEM * int(outcome.took_gem[0])
            costs[action] = cost + HIT * int(was_hurt)
    best = min(costs, key=costs.__getitem__, default=Action.WAIT)
    if costs.get(best, 0) < HIT or costs.get(Action.WAIT, 0) >= ON_THE_GEM:
        return best
    if _may_parry(sight):
        return Action.PARRY
    if _may_fire(sight):
        return Action.FIRE
    sides = [pose_of(sight.square, (sight.facing + side) & 3) for side in (TO_LEFT, TO_RIGHT)]
    return Action.LEFT if board.arena.clear_run.take(sides).any() else best


def _may_fire(sight: Sight) -> bool:
    """Only where a kill wins nothing."""
    is_faced = sight.warnings()[0, AHEAD] and sight.rounds[0]
    return bool(is_faced and not sight.options.rule_set.fights_pay)


def _cost(sight: Sight, board: Board) -> int:
    is_in_danger = sight.warnings()[0].any()
    if isinstance(sight, TacticsSight):
        is_in_danger |= sight.danger()[0, sight.square[0]]
    cost = HIT * int(is_in_danger)
    if sight.in_view[0, GEM]:
        (x, y), (gem_x, gem_y) = sight.place[0], board.arena.place_of(sight.squares[0, GEM])
        apart = int(abs(x - gem_x) + abs(y - gem_y))
        cost += max(GEM_MARGIN + 1 - apart, 0) if apart else ON_THE_GEM
    return cost


def _may_parry(sight: Sight) -> bool:
    """Not if what it sent back could destroy anyone."""
    if not (isinstance(sight, TacticsSight) and sight.possible_moves()[0, Action.PARRY]):
        return False
    return not (np.delete(sight.shields()[0], sight.seat) == 1).any()
