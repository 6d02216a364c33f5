"""A ship's move, and the masher's: it weighs where each step or turn would leave it."""

from typing import NamedTuple

import numpy as np

from game.common import dice
from game.common.batch import Array, any_of, pick, some
from game.wars.knowledge.sight import Stances, TacticsSight
from game.wars.minds.expert.stance import is_player, of_seat
from game.wars.minds.roaming import flank_of
from game.wars.minds.tactics.goals import (
    Foe,
    foe_of,
    goal_of,
    is_harassing,
    take_a_detour,
)
from game.wars.minds.tactics.memory import Memory, updated
from game.wars.minds.tactics.skill import Skill
from game.wars.rules import terms
from game.wars.rules.hulls import CAMPING, EDGE_PERIOD, VENT_PERIOD
from game.wars.rules.tactics.mines import trips
from game.wars.rules.tactics.muzzles import rows_of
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
STRAY_LOCK = -3  # on someone that it is not after, when there is a gem to find
EXPOSED = -16  # in a cool player's row
WATCHED = -8  # the same, to a ship that minds only if the player stays put
WITHIN_A_MOVE = -8  # of being so
SITTING = -14  # locked there, or locked on a player who can parry
IN_DANGER = -24
ON_THE_GEM = 20
BLOCKED = -600

SETTLED = 3  # turns on one square, after which any ship works round a rival
RESTLESS = 6  # turns in every 16 on which one that is stuck goes another way
RESTS = 4  # turns in every 16 on which a ship that is not locked waits, at the live pace
HABIT_DICE = 2


class Places(NamedTuple):
    """Where each of its moves leads. Every array is (moves, games)."""

    poses: Array
    squares: Array


class Whims(NamedTuple):
    """Which habits it keeps on this turn. Every array is (games,) bool."""

    dodges: Array
    is_wary: Array
    is_shy: Array
    parries: Array
    dawdles: Array
    is_restless: Array


def decide(sight: TacticsSight, before: Memory, skill: Skill) -> tuple[Array, Memory]:
    """The (games,) int8 actions, and the memory to bring to the next turn."""
    memory = updated(before, sight, skill)
    hull, is_ship = sight.options.seat_hulls[sight.seat], sight.seat in sight.options.ships
    stances, whims = sight.stances(), whims_of(memory, sight, skill)
    foe = foe_of(memory, sight, skill)
    quarry = quarry_of(memory, sight, skill, foe)
    goal = goal_of(memory, sight, skill, foe, quarry)

    poses = sight.arena.pose_after[MOVES[: None if hull.sidesteps else -2]].take(sight.pose, 1)
    places = Places(poses, poses >> 2)
    blockers = np.concatenate([sight.squares[:, sight.options.racers].T, sight.drums.T])
    is_after_foe = (goal == quarry) & (quarry != NOWHERE)
    is_lined_up = lines_up(sight, places, foe, blockers) & (foe.is_worth_it | foe.is_at_the_gem)
    worth = -sight.arena.moves_to(poses, goal).astype(np.int16)
    if is_ship and sight.options.players:
        worth += worth_near_players(memory, sight, places, stances, whims)
    if is_ship and sight.options.hides_gem:
        worth += (would_lock(sight, places) & ~is_lined_up) * np.int16(STRAY_LOCK)
    for weight, holds in (
        (LINED_UP, is_lined_up),
        (IN_ITS_ROW, shares_a_row(sight, places.squares, foe.square) & is_after_foe),
        (IN_DANGER, in_danger(sight, places, skill, whims.dodges)),
        (ON_THE_GEM, (places.squares == memory.gem) & terms.gem_in_reach(sight.turn)),
        (BLOCKED, any_of(places.squares == blockers[:, None], 0) & IS_STEP[: len(poses), None]),
    ):
        worth += holds * np.int16(weight)
    # Its worth is packed with its place, so that one maximum finds both.
    best = 7 - ((worth << 3 | 7 - np.arange(len(poses), dtype=np.int16)[:, None]).max(axis=0) & 7)
    action = MOVES.take(best)

    is_idle = ~is_lined_up[WAITING] & (memory.gem != sight.square)
    has_waited = stances.still_for[:, sight.seat] >= SETTLED
    take_a_detour(memory, sight, is_idle & has_waited & (best == WAITING) & whims.is_restless)
    action = pick(is_idle & whims.dawdles, WAIT, action)
    if hull.parries and skill.parrying:
        action = pick(would_parry(sight, whims.parries & (sight.parry_in == 0)), PARRY, action)
    if not is_ship:
        action = pick((sight.target() != NOBODY) & ~sight.is_hot, FIRE, action)
    return action, memory


def whims_of(memory: Memory, sight: TacticsSight, skill: Skill) -> Whims:
    options = sight.options
    bits = dice.scramble(memory.rng_seed, sight.turn * 8 + HABIT_DICE).view(np.uint8)
    rolls = np.ascontiguousarray(bits.reshape(-1, 8).T[: len(Whims._fields)]) & 15
    dawdling = max(skill.dawdling, RESTS if options.is_live and sight.seat in options.ships else 0)
    odds = skill.dodging, skill.wariness, skill.shyness, skill.parrying, dawdling, RESTLESS
    whims = Whims(*(roll < each for roll, each in zip(rolls, odds, strict=True)))
    if options.rule_set.steals:
        has_much_to_lose = (sight.gems[:, sight.seat] > 0) & ~is_harassing(sight, skill)
    else:
        has_much_to_lose = (sight.shield <= skill.frail) & options.ships_are_rivals
    return whims._replace(is_shy=whims.is_shy & has_much_to_lose & options.rule_set.fights_pay)


def quarry_of(memory: Memory, sight: TacticsSight, skill: Skill, foe: Foe) -> Array:
    """Its foe's square, or else one on its flank. Any ship works round a player who stays put."""
    if sight.seat in sight.options.players or not sight.options.players:
        return foe.square
    has_settled = of_seat(memory.settled_for, foe.seat) >= SETTLED
    flanks = is_player(sight, foe.seat) & (has_settled | skill.flanks) & (foe.pose != NOWHERE)
    quarry, games = foe.square.copy(), flanks.nonzero()[0]
    if len(games):
        flank = flank_of(sight.arena, sight.pose[games], foe.pose[games])
        is_a_drum = any_of(flank == sight.drums[games].T, 0)  # before which it would wait for ever
        quarry[games] = np.where(is_a_drum, quarry[games], flank)
    return quarry


def worth_near_players(
    memory: Memory, sight: TacticsSight, places: Places, stances: Stances, whims: Whims
) -> Array:
    """A player fires first, and a locked ship cannot get out of the way."""
    arena, options = sight.arena, sight.options
    worth, own_wait = np.zeros(places.poses.shape, np.int16), stances.still_for[:, sight.seat]
    for player in (seat for seat in options.players if options.is_rival[sight.seat, seat]):
        pose, has_settled = memory.poses[:, player], memory.settled_for[:, player] >= SETTLED
        is_known = pose != NOWHERE
        # One that has itself waited long takes the risk, or the two might wait for ever.
        may_fire = is_known & (stances.is_hot[:, player] != 1) & (own_wait < SETTLED)
        fear = np.where(
            whims.is_wary | whims.is_shy, np.int16(EXPOSED), has_settled * np.int16(WATCHED)
        )
        worth += (arena.ranges(pose, places.squares) > 0) * (fear * may_fire)
        if some(is_shy := whims.is_shy & is_known & (memory.settled_for[:, player] < CAMPING)):
            onward = arena.pose_after[MOVES].take(pose, axis=1)
            is_within = any_of(arena.ranges(onward[:, None], places.squares) > 0, 0) & is_shy
            has_it = arena.ranges(places.poses, pose >> 2) > 0
            is_sitting = is_within & would_lock(sight, places) & ~has_it
            is_sitting |= has_it & (stances.parry_in[:, player] == 0) & is_shy
            worth += is_within * np.int16(WITHIN_A_MOVE) + is_sitting * np.int16(SITTING)
    return worth


def shares_a_row(sight: TacticsSight, squares: Array, foe: Array) -> Array:
    """With no drum between, or it would sit behind one for ever."""
    arena, shares = sight.arena, sight.arena.share_a_row(squares, foe)
    if sight.drums.size and some(shares):
        moves, games = shares.nonzero()
        own, foe, drums = squares[moves, games], foe[games], sight.drums[games].T
        is_between = arena.apart(own, drums) + arena.apart(foe, drums) == arena.apart(own, foe)
        is_between &= arena.share_a_row(own, drums) & arena.share_a_row(foe, drums) & (drums >= 0)
        shares[moves, games] = ~any_of(is_between, 0)
    return shares


def would_lock(sight: TacticsSight, places: Places) -> Array:
    """Whether any rival would be in its row."""
    options, poses = sight.options, places.poses
    locks = np.zeros(poses.shape, np.uint8)
    for squares in sight.squares[:, options.racers].T[options.is_rival[sight.seat, :-1]]:
        locks |= sight.arena.ranges(poses, squares)  # one rival at a time stays in the cache
    return locks > 0


def lines_up(sight: TacticsSight, places: Places, foe: Foe, blockers: Array) -> Array:
    """Whether it would have its foe within reach, with nothing in the way."""
    arena, hull = sight.arena, sight.options.seat_hulls[sight.seat]
    if hull.is_lobbed:
        is_within: Array = (arena.apart(places.squares, foe.square) <= hull.reach) & (foe.pose >= 0)
        return is_within
    if not hull.wounded:
        return has_in_row(sight, places.poses, foe, blockers)
    is_wounded, lined_up = hull.is_wounded(sight.shield), np.zeros(places.poses.shape, bool)
    for form, holds in (hull, ~is_wounded), (hull.wounded, is_wounded):
        for _, poses, is_open in rows_of(arena, form, places.poses) if some(holds) else ():
            fires = holds if is_open is None else holds & is_open
            lined_up |= has_in_row(sight, poses, foe, blockers) & fires
    return lined_up


def has_in_row(sight: TacticsSight, poses: Array, foe: Foe, blockers: Array) -> Array:
    arena, hull = sight.arena, sight.options.seat_hulls[sight.seat]
    distance = arena.ranges(poses, foe.square)
    lined_up: Array = distance - 1 < hull.reach  # a range of 0 wraps round
    if some(lined_up):
        moves, games = np.divmod(np.flatnonzero(lined_up), len(foe.square))
        others = np.delete(blockers, sight.seat, axis=0).take(games, axis=1)
        nearest = (arena.ranges(poses[moves, games], others) - 1).min(axis=0)
        lined_up[moves, games] = nearest >= distance[moves, games] - 1
    return lined_up


def in_danger(sight: TacticsSight, places: Places, skill: Skill, dodges: Array) -> Array:
    """Every ship heeds the vents and the edge. Not all heed mines, or other ships' attacks."""
    arena, squares = sight.arena, places.squares
    is_unsafe: Array = np.zeros(squares.shape, bool)
    if some(dodges) and some(sight.seen_aimed()):
        is_unsafe = np.take_along_axis(sight.danger().T, squares, axis=0) & dodges
    if not skill.heeds_hazards:
        return is_unsafe
    if some(arena.is_vent):
        is_unsafe |= arena.is_vent.take(squares) & (sight.turn % VENT_PERIOD == 0)
    if not (rule_set := sight.options.rule_set).returns:
        is_unsafe |= (
            arena.ring.take(squares) <= (sight.turn + 2 - rule_set.edge_from) // EDGE_PERIOD
        )
    if sight.options.players and skill.heeds_mines:
        is_tripped = trips(arena, sight.options, sight.seat, squares, sight.mines().T[:, None])
        is_unsafe |= any_of(is_tripped, 0) & (squares != sight.square)
    return is_unsafe


def would_parry(sight: TacticsSight, may_parry: Array) -> Array:
    """When someone has it, with an attack that a parry sends back."""
    if not some(may_parry):
        return may_parry
    is_threat = (threats := sight.threats()) != NOBODY
    for seat, hull in enumerate(sight.options.seat_hulls):
        if hull.goes_through:
            is_threat &= threats != seat
    parries: Array = any_of(is_threat, 1) & may_parry
    return parries
