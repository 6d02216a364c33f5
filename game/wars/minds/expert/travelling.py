"""Where the expert goes when no fight is forced on it."""

import numpy as np

from game.common.batch import Array, count_down, pick, remainder, some
from game.wars.knowledge.sight import Sight
from game.wars.minds.expert import searching
from game.wars.minds.expert.memory import Memory
from game.wars.minds.expert.skill import Skill
from game.wars.minds.expert.stance import Stance
from game.wars.minds.roaming import renew_waypoint
from game.wars.rules import terms
from game.wars.rules.arena import FAR, IN_VIEW_BIT, pose_of
from game.wars.rules.rivals import LURKER
from game.wars.rules.terms import BACK, FORWARD, NOWHERE, RIGHT, WAIT, nowhere_unless

NEAR_GEM = 12  # moves within which nothing draws it away
LEAD = 2  # squares by which it heads off a rival
LOW_ROUNDS, LOW_SHIELD = 5, 4
ROOM_FOR_ROUNDS = 12  # with more, some of a crate would be wasted
FETCH, TOP_UP = 14, 7  # moves that it will go for a crate: when it is low, and when not full
LONG_ROW = 6  # squares that a lurker thinks worth covering


def travel(memory: Memory, sight: Sight, skill: Skill, stance: Stance) -> Array:
    """A move toward the most pressing goal that it knows of."""
    arena, seeks_gem = sight.arena, sight.options.has_gem and skill.seeks_gem
    goal = pressing_goal(memory, sight, stance)
    if some(is_free := goal == NOWHERE) and seeks_gem:
        goal = pick(is_free, searching.next_lookout(memory, sight, is_free), goal)
    elif some(is_free):
        arrived = (memory.waypoint == sight.square) | (memory.waypoint == NOWHERE)
        renew_waypoint(memory, sight, arrived & is_free)
        goal = pick(is_free, memory.waypoint, goal)
    action = arena.move_toward(sight.pose, goal)

    if not sight.options.has_gem:
        action = pick(is_free & (stance.beat & (skill.scan_period - 1) < 4), RIGHT, action)
    if len(games := ((goal == memory.gem) & (action > BACK)).nonzero()[0]):
        pose, gem = sight.pose[games], goal[games]
        is_quicker = arena.moves_to(pose ^ 2, gem) < arena.moves_to(pose, gem)
        action = action.copy()
        action[games[is_quicker & (arena.move_toward(pose ^ 2, gem) == FORWARD)]] = BACK
    if some(lurks := (memory.temper == LURKER) & stance.is_calm):
        action = pick(lurks & covers_something(sight, skill, stance, is_free), WAIT, action)
    return action


def pressing_goal(memory: Memory, sight: Sight, stance: Stance) -> Array:
    """A way round whoever blocks it, a near gem, a crate, its foe, or a far gem, in that order."""
    goal = memory.gem
    if sight.options.rule_set.fights_pay:
        errand, crate = quarry(memory, sight, stance), crate_to_fetch(memory, sight)
        errand = pick(crate != NOWHERE, crate, errand)
        runs_errand = errand != NOWHERE
        if some(torn := runs_errand & (goal != NOWHERE)):
            runs_errand &= ~torn | (sight.arena.moves_to(sight.pose, goal) > NEAR_GEM)
        goal = pick(runs_errand, errand, goal)
    if some(memory.detour_turns):
        goal = pick(memory.detour_turns > 0, memory.waypoint, goal)
        memory.detour_turns = count_down(memory.detour_turns)
    return goal


def covers_something(sight: Sight, skill: Skill, stance: Stance, is_free: Array) -> Array:
    """Whether it can wait here: with the gem in its row and time in hand, or down a long row."""
    to_gem = sight.ranges[:, terms.GEM]
    has_time = remainder(sight.turn + to_gem - 1, terms.BOB_TURNS) < terms.TURNS_OUT_OF_REACH
    is_long = sight.arena.clear_run.take(sight.pose) >= LONG_ROW
    covers: Array = (to_gem > 0) & has_time | is_free & is_long & (stance.beat & 15 < skill.lurking)
    return covers


def quarry(memory: Memory, sight: Sight, stance: Stance) -> Array:
    """Where its foe was heading when it was last seen, if that is worth going to."""
    chosen, arena = np.full_like(sight.square, NOWHERE), sight.arena
    is_wanted = (memory.foe_square != NOWHERE) & (memory.foe_reach > 0) & stance.is_bold
    if len(games := (is_wanted & ~(stance.is_reckless & (stance.beat & 16 > 0))).nonzero()[0]):
        square, facing = memory.foe_square[games], memory.foe_facing[games]
        for _ in range(LEAD):
            square = arena.next_square.take(pose_of(square, facing))
        moves = arena.moves_to(sight.pose[games], square)
        chosen[games] = nowhere_unless((moves > 0) & (moves <= memory.foe_reach[games]), square)
    return chosen


def crate_to_fetch(memory: Memory, sight: Sight) -> Array:
    """The nearest that is worth the way. One that is seen to be gone is forgotten."""
    gauges = (
        (sight.rounds, LOW_ROUNDS, ROOM_FOR_ROUNDS),
        (sight.shield, LOW_SHIELD, terms.MAX_SHIELD - terms.HIT_COST),
    )
    top_up, more = np.uint8(TOP_UP), np.uint8(FETCH - TOP_UP)
    needs = [(gauge <= roomy) * top_up + (gauge <= low) * more for gauge, low, roomy in gauges]
    chosen = np.full_like(sight.square, NOWHERE)
    if len(games := (needs[0] | needs[1] > 0).nonzero()[0]):
        crates, pose = memory.crates.T.take(games, 1), sight.pose[games]
        moves = sight.arena.moves_to(pose, crates)
        fills = sight.options.refills[:, :-1].argmax(axis=0)  # by crate: its gauge
        is_worth_it = (crates != NOWHERE) & (moves <= np.take(needs, games, 1)[fills])
        best = (((FAR - moves).astype(np.int32) << 16 | crates + 1) * is_worth_it).max(axis=0)
        chosen[games] = nearest = (best & 0xFFFF) - 1
        is_in_view = np.zeros(len(chosen), bool)
        is_in_view[games] = sight.arena.view(pose, nearest[:, None])[:, 0] & IN_VIEW_BIT
        looked_at = nowhere_unless(is_in_view, chosen)[:, None]
        is_gone = (memory.crates == looked_at) & ~sight.in_view[:, sight.options.crates]
        memory.crates = nowhere_unless(~is_gone, memory.crates)
    return chosen
