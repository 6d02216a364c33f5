"""A ship's move, and the masher's: it weighs where each step or turn would leave it."""

from typing import NamedTuple

import numpy as np

from game.common import dice
from game.common.batch import Array, any_of, pick, some
from game.wars.knowledge.sight import TacticsSight
from game.wars.minds.expert.stance import is_player, of_seat
from game.wars.minds.roaming import renew_waypoint
from game.wars.minds.tactics.goals import Foe, flank_of, foe_of, goal_of
from game.wars.minds.tactics.memory import Memory, updated
from game.wars.minds.tactics.skill import ALWAYS, Skill
from game.wars.rules import terms
from game.wars.rules.hulls import EDGE_FROM, EDGE_PERIOD, VENT_PERIOD
from game.wars.rules.terms import FIRE, NOBODY, NOWHERE, PARRY, WAIT

# Between equals, it makes the first of these.
MOVES = np.array(
    [
        *(terms.FORWARD, terms.WAIT, terms.RIGHT, terms.LEFT, terms.BACK),
        *(terms.SIDESTEP_RIGHT, terms.SIDESTEP_LEFT),
    ]
)
IS_STEP = np.isin(MOVES, list(terms.STEPS))
WAITING = 1  # its place among them

# What each is worth, in moves saved on the way to its goal.
LINED_UP = 12
IN_ITS_ROW = 3  # a turn from being lined up
EXPOSED = -16
IN_DANGER = -24
ON_THE_GEM = 20
BLOCKED = -600

SETTLED = 3  # turns on one square, after which any ship works round a rival
DETOUR_TURNS = 5
RESTS = 4  # turns in every 16 on which a ship that is not locked waits, at the live pace
HABIT_DICE = 2


class Places(NamedTuple):
    """Where each of its moves leads. Every array is (moves, games)."""

    poses: Array
    squares: Array


def decide(sight: TacticsSight, before: Memory, skill: Skill) -> tuple[Array, Memory]:
    """The (games,) int8 actions, and the memory to bring to the next turn."""
    memory = updated(before, sight, skill)
    options, arena = sight.options, sight.arena
    hull, is_ship = options.seat_hulls[sight.seat], sight.seat in options.ships
    # Each habit reads its own four bits.
    luck = dice.roll(memory.rng_seed, HABIT_DICE, sight.turn, sides=2**16).view(np.uint16)
    foe, stances = foe_of(memory, sight), sight.stances()
    has_settled = of_seat(stances.still_for, foe.seat) >= SETTLED
    is_wary = (luck & 15 < skill.wariness) | has_settled & is_ship
    is_armed = (of_seat(stances.is_hot, foe.seat) == 0) & is_player(sight, foe.seat)

    quarry = foe.square
    if some(flanks := (has_settled & is_ship | skill.flanks & is_armed) & (quarry != NOWHERE)):
        games, quarry = flanks.nonzero()[0], quarry.copy()
        quarry[games] = flank_of(arena, sight.pose[games], foe.pose[games])
    goal = goal_of(memory, sight, skill, foe, quarry)

    poses = arena.pose_after[MOVES[: None if hull.sidesteps else -2]].take(sight.pose, axis=1)
    places = Places(poses, poses >> 2)
    blockers = np.concatenate([sight.squares[:, options.racers].T, sight.drums.T])
    is_lined_up = lines_up(sight, places, foe, blockers)
    is_exposed = (arena.ranges(foe.pose, places.squares) > 0) & is_armed
    danger = in_danger(sight, places, skill, luck >> 4 & 15 < skill.dodging)

    worth = -arena.moves_to(poses, goal).astype(np.int16)
    is_in_row = arena.share_a_row(places.squares, foe.square) & (goal == quarry) & (quarry >= 0)
    for weight, holds in (
        (LINED_UP, is_lined_up),
        (IN_ITS_ROW, is_in_row & ~is_exposed),
        (EXPOSED, is_exposed & is_wary),
        (IN_DANGER, danger),
        (ON_THE_GEM, places.squares == memory.gem),
        (BLOCKED, (places.squares == blockers[:, None]).any(axis=0) & IS_STEP[: len(poses), None]),
    ):
        worth += holds * np.int16(weight)
    ranked = worth << 3 | 7 - np.arange(len(poses), dtype=np.int16)[:, None]
    action = MOVES.take(7 - (ranked.max(axis=0) & 7))

    is_idle = ~is_lined_up[WAITING] & (memory.gem != sight.square)
    if some(is_stuck := is_idle & ~IS_STEP.take(7 - (ranked.max(axis=0) & 7)) & (luck >> 13 == 0)):
        is_stuck &= stances.still_for[:, sight.seat] >= SETTLED
        renew_waypoint(memory, sight, is_stuck)
        memory.detour_turns = pick(is_stuck, DETOUR_TURNS, memory.detour_turns)
    if resting := max(skill.dawdling, RESTS * (options.is_live and is_ship)):
        action = pick(is_idle & (luck >> 8 & 15 < resting), WAIT, action)
    if hull.parries and skill.parrying:
        may_parry = (sight.parry_in == 0) & (luck >> 8 & 15 >= ALWAYS - skill.parrying)
        action = pick(would_parry(sight, may_parry), PARRY, action)
    if not is_ship:
        action = pick((sight.target() != NOBODY) & ~sight.is_hot, FIRE, action)
    return action, memory


def lines_up(sight: TacticsSight, places: Places, foe: Foe, blockers: Array) -> Array:
    """Whether it would have its foe within reach, with nothing in the way."""
    arena, hull = sight.arena, sight.options.seat_hulls[sight.seat]
    if hull.is_lobbed:
        is_within: Array = (arena.apart(places.squares, foe.square) <= hull.reach) & (foe.pose >= 0)
        return is_within
    distance = arena.ranges(places.poses, foe.square)
    lined_up: Array = distance - 1 < hull.reach  # a range of 0 wraps round
    if some(lined_up):
        moves, games = lined_up.nonzero()
        others = np.delete(blockers, sight.seat, axis=0).take(games, axis=1)
        nearest = (arena.ranges(places.poses[moves, games], others) - 1).min(axis=0)
        lined_up[moves, games] = nearest >= distance[moves, games] - 1
    return lined_up


def in_danger(sight: TacticsSight, places: Places, skill: Skill, dodges: Array) -> Array:
    """Every ship heeds the vents, the edge and mines. Not all heed other ships' attacks."""
    arena, squares = sight.arena, places.squares
    is_unsafe: Array = np.zeros(squares.shape, bool)
    if some(dodges) and some(sight.seen_aimed()):
        is_unsafe = np.take_along_axis(sight.danger().T, squares, axis=0) & dodges
    if not skill.heeds_hazards:
        return is_unsafe
    if some(arena.is_vent):
        is_unsafe |= arena.is_vent.take(squares) & (sight.turn % VENT_PERIOD == 0)
    if not sight.options.rule_set.returns:
        is_unsafe |= arena.ring.take(squares) <= (sight.turn + 2 - EDGE_FROM) // EDGE_PERIOD
    if sight.options.players and sight.options.difficulty in ("hard", "master"):
        is_unsafe |= any_of(squares == sight.mines().T[:, None], 0) & (squares != sight.square)
    return is_unsafe


def would_parry(sight: TacticsSight, may_parry: Array) -> Array:
    """When someone has it, with an attack that a parry sends back."""
    if not some(may_parry):
        return may_parry
    can_be_parried = [not hull.goes_through for hull in sight.options.seat_hulls]
    is_threatened: Array = np.array([*can_be_parried, False]).take(sight.threats()).any(axis=1)
    return is_threatened & may_parry
