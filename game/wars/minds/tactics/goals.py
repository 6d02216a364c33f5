"""Whom a mind is after in tactics, and the square that it makes for."""

from typing import NamedTuple

import numpy as np

from game.common.batch import Array, count_down, pick, some
from game.wars.knowledge.sight import TacticsSight
from game.wars.minds.expert import searching
from game.wars.minds.expert.stance import of_seat
from game.wars.minds.roaming import renew_waypoint
from game.wars.minds.tactics.memory import Memory
from game.wars.minds.tactics.skill import Skill
from game.wars.rules.arena import FAR, Arena
from game.wars.rules.terms import NOWHERE, nowhere_unless

NEAR_GEM = 8  # moves within which no fight draws it away
FLANK = 3  # squares from a rival, along the row from which it will attack


class Foe(NamedTuple):
    """The nearest rival that it knows of or remembers. Every array is (games,)."""

    seat: Array  # which means nothing if it has none
    pose: Array  # or NOWHERE
    square: Array
    moves_away: Array


def foe_of(memory: Memory, sight: TacticsSight) -> Foe:
    rivals = sight.options.is_rival[sight.seat].nonzero()[0].astype(np.int16)
    poses = memory.poses.T[rivals]
    moves = sight.arena.moves_to(sight.pose, poses >> 2) + memory.ages.T[rivals].astype(np.int16)
    # Its nearness is packed with its seat, so that one minimum finds both.
    least = (pick(poses < 0, np.int16(2 * FAR), moves) << 3 | rivals[:, None]).min(axis=0)
    seat = (least & 7).astype(np.int8)
    pose = of_seat(memory.poses, seat)
    return Foe(seat, pose, pose >> 2, least >> 3)


def goal_of(memory: Memory, sight: TacticsSight, skill: Skill, foe: Foe, quarry: Array) -> Array:
    """A way round whoever blocks it, a near gem, its quarry, a far gem, or a place to look."""
    arena, options = sight.arena, sight.options
    goal = quarry
    if options.has_gem:
        has_gem = memory.gem != NOWHERE
        is_close = has_gem & (arena.moves_to(sight.pose, memory.gem) <= NEAR_GEM)
        goal = nowhere_unless(~is_close & (foe.moves_away <= skill.chase), quarry)
        goal = pick(goal == NOWHERE, memory.gem, goal)
    if some(is_free := goal == NOWHERE):
        if options.has_gem and skill.seeks_gem:
            goal = pick(is_free, searching.next_lookout(memory, sight, is_free), goal)
        else:
            is_there = arena.apart(sight.square, memory.waypoint) <= 1
            renew_waypoint(memory, sight, is_free & (is_there | (memory.waypoint == NOWHERE)))
            goal = pick(is_free, memory.waypoint, goal)
    if some(memory.detour_turns):
        goal = pick(memory.detour_turns > 0, memory.waypoint, goal)
        memory.detour_turns = count_down(memory.detour_turns)
    return goal


def flank_of(arena: Arena, poses: Array, foe_poses: Array) -> Array:
    """The nearest square that is a little way from a rival, to its side or behind it."""
    ways = foe_poses & ~3 | (foe_poses + np.arange(1, 4, dtype=np.int16)[:, None]) & 3
    ends = ways
    for _ in range(FLANK):
        ends = arena.pose_after[0].take(ends)
    costs = arena.moves_to(poses, ends >> 2) + (ends == ways) * np.int32(FAR)
    nearest: Array = (costs << 16 | ends >> 2).min(axis=0).astype(np.int16)
    return nearest
