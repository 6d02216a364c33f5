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
from game.wars.rules.arena import FAR
from game.wars.rules.hulls import MOST_SHIELD
from game.wars.rules.terms import NOWHERE, Kind

NEAR_GEM = 8  # moves within which no fight draws it away
DETOUR_TURNS = 6
# The moves by which each makes a rival seem further off.
FOR_EACH_SHIELD = 2
FOR_A_PARRY = 24
FOR_NO_GEMS = 6
FOR_A_SHIP = 100  # to a harasser


class Foe(NamedTuple):
    """The rival that it is after, of those that it knows of or remembers. Each is (games,)."""

    seat: Array  # which means nothing if it has none
    pose: Array  # or NOWHERE
    square: Array
    is_worth_it: Array  # enough to leave the gem, or the search for it
    is_at_the_gem: Array  # it is, or this racer is


def foe_of(memory: Memory, sight: TacticsSight, skill: Skill) -> Foe:
    """The nearest, unless it picks its fights or has gems to think of."""
    arena, options = sight.arena, sight.options
    rivals = options.is_rival[sight.seat].nonzero()[0]
    is_player = np.array([[seat in options.players] for seat in rivals.tolist()])
    poses = memory.poses.T[rivals]
    moves = arena.moves_to(sight.pose, poses >> 2) + memory.ages.T[rivals].astype(np.int16)
    if options.rule_set.steals:
        moves += (sight.gems.T[rivals] == 0) * np.int8(FOR_NO_GEMS)
    costs, harasses = moves.copy(), is_harassing(sight, skill)
    if skill.picks_fights:
        shields = sight.shields().T[rivals]
        costs += pick(shields < 0, np.int8(MOST_SHIELD), shields) * np.int8(FOR_EACH_SHIELD)
        if is_player.any():
            costs += (is_player & (sight.stances().parry_in.T[rivals] <= 0)) * np.int8(FOR_A_PARRY)
            costs += (~is_player & harasses) * np.int8(FOR_A_SHIP)
    # Its cost is packed with its place, so that one minimum finds both.
    places = np.arange(len(rivals), dtype=np.int16)[:, None]
    least = (pick(poses < 0, np.int16(4 * FAR), costs) << 3 | places).min(axis=0)
    place = (least & 7).astype(np.int8)
    pose = of_seat(poses.T, place)
    is_worth_it = is_known = pose != NOWHERE
    if options.has_gem and options.rule_set.is_stage:
        is_worth_it = is_known & (sight.seat in options.ships)
    elif options.has_gem:
        is_gem_near = (memory.gem != NOWHERE) & (arena.moves_to(sight.pose, memory.gem) <= NEAR_GEM)
        is_worth_it = (of_seat(moves.T, place) <= skill.chase) & ~is_gem_near
        is_worth_it = is_known & (is_worth_it | harasses & is_player.take(place))
    is_at_the_gem = is_known & ((pose >> 2 == memory.gem) | (memory.gem == sight.square))
    return Foe(rivals.take(place).astype(np.int8), pose, pose >> 2, is_worth_it, is_at_the_gem)


def is_harassing(sight: TacticsSight, skill: Skill) -> Array:
    """In plunder, the ship with most gems looks for more, and the others hold players up."""
    options, gems = sight.options, sight.gems
    if not (options.rule_set.steals and skill.harasses and options.players):
        return np.zeros(len(gems), bool)
    harasses: Array = gems[:, options.ships].argmax(axis=1) != options.ships.index(sight.seat)
    return harasses


def take_a_detour(memory: Memory, sight: TacticsSight, is_stuck: Array) -> None:
    if some(is_stuck := is_stuck & (memory.detour_turns == 0)):
        renew_waypoint(memory, sight, is_stuck)
        memory.detour_turns = pick(is_stuck, DETOUR_TURNS, memory.detour_turns)


def goal_of(memory: Memory, sight: TacticsSight, skill: Skill, foe: Foe, quarry: Array) -> Array:
    """A way round whoever blocks it, a crate, its quarry, the gem, or a place to look."""
    arena, options = sight.arena, sight.options
    goal = pick(foe.is_worth_it, quarry, memory.gem)
    if some(is_free := goal == NOWHERE):
        if options.hides_gem and skill.seeks_gem:
            goal = pick(is_free, searching.next_lookout(memory, sight, is_free), goal)
        else:
            is_there = arena.apart(sight.square, memory.waypoint) <= 1
            renew_waypoint(memory, sight, is_free & (is_there | (memory.waypoint == NOWHERE)))
            goal = pick(is_free, memory.waypoint, goal)
    if skill.fetch:
        goal = pick((crate := crate_to_fetch(sight, skill.fetch)) != NOWHERE, crate, goal)
    if some(memory.detour_turns):
        goal = pick(memory.detour_turns > 0, memory.waypoint, goal)
        memory.detour_turns = count_down(memory.detour_turns)
    return goal


def crate_to_fetch(sight: TacticsSight, within: int) -> Array:
    """The nearest red one in sight, if it is hurt and that is within so many moves."""
    options, chosen = sight.options, np.full_like(sight.square, NOWHERE)
    mends = [kind.gauge == Kind.SHIELD for kind in options.crate_kinds]
    if any(mends) and len(games := (sight.shield < options.full_shields[sight.seat]).nonzero()[0]):
        crates = sight.squares[:, options.crates].T[mends].take(games, axis=1)
        moves = sight.arena.moves_to(sight.pose[games], crates).astype(np.int32)
        is_worth_it = (crates != NOWHERE) & (moves <= within) & (moves > 0)
        chosen[games] = (
            (((FAR - moves) << 16 | crates + 1) * is_worth_it).max(axis=0) & 0xFFFF
        ) - 1
    return chosen
