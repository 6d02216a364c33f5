"""A mind's move: note what is in sight, choose where to go, and deal with whoever is in the way."""

import numpy as np

from game.common import dice
from game.common.batch import Array, pick, some
from game.wars.knowledge.sight import Sight
from game.wars.minds import search
from game.wars.minds.habits import Habits
from game.wars.minds.memory import Memory
from game.wars.rules import terms
from game.wars.rules.arena import pose_of
from game.wars.rules.terms import (
    BACK,
    FIRE,
    FORWARD,
    LEFT,
    NOWHERE,
    RACERS,
    RIGHT,
    WAIT,
    nowhere_unless,
)

PURSUIT_TURNS = 6
DETOUR_TURNS = 8
RESTLESS = 4  # fidgets: what two turns on the spot in a row come to

# Ships start a chase in only part of each cycle, or two could circle a pillar for ever.
MOOD_CYCLE = 32


def decide(sight: Sight, before: Memory, habits: Habits) -> tuple[Array, Memory]:
    """The (games,) int8 actions, and the memory to bring to the next turn."""
    memory = before.copy()
    attentive = sight.turn // habits.attention * habits.attention == sight.turn
    noticed = sight.in_view | (sight.on_radar & attentive[:, None])
    seen = nowhere_unless(noticed, sight.squares)
    is_low = np.array([sight.rounds <= habits.low_rounds, sight.shield <= habits.low_shield]).T

    if habits.seeks_gem:
        search.update_search(memory, sight, habits, attentive)
    remember_crates(memory, sight, seen, is_low)
    if habits.hunting_turns:
        remember_quarry(memory, sight, seen, habits)
    renew_waypoint(memory, sight, (memory.waypoint == sight.square) | (memory.waypoint == NOWHERE))

    pose = pose_of(sight.square, sight.facing)
    action = travel(memory, sight, habits, pose, is_low)
    engaged = (sight.ranges[:, RACERS].max(axis=1) > 0) & (sight.rounds > 0)
    if np.count_nonzero(sight.rounds) < len(action):
        action = avoid_racer_ahead(memory, sight, action, ~engaged)
    action = pick(engaged, FIRE, action)
    if habits.aims_first:
        action = pick(engaged & ~sight.aimed, WAIT, action)
    if habits.dodges:
        action = dodge(memory, sight, habits, action, engaged)
    fidgets = memory.fidgets + 3 * is_turn(action).view(np.int8) - 1
    memory.fidgets = np.minimum(np.maximum(fidgets, 0), 2 * RESTLESS)
    memory.last_action = action
    return action, memory


def remember_crates(memory: Memory, sight: Sight, seen: Array, is_low: Array) -> None:
    """Keeps the crate of each colour seen last, but never swaps one that it is fetching."""
    crates = nowhere_unless(memory.crates != sight.square[:, None], memory.crates)
    kinds = (terms.ROUND_CRATES, terms.SHIELD_CRATES)
    latest = np.array([seen[:, kind].max(axis=1) for kind in kinds]).T
    fetching = is_low & (crates != NOWHERE)
    memory.crates = pick((latest != NOWHERE) & ~fetching, latest, crates)


def remember_quarry(memory: Memory, sight: Sight, seen: Array, habits: Habits) -> None:
    """Keeps the square where a racer was last seen, for six turns or until it gets there."""
    in_the_mood = (sight.turn + sight.seat * 11) & (MOOD_CYCLE - 1) < habits.hunting_turns
    if not (some(in_the_mood) or some(memory.quarry_turns)):
        return
    racer = seen[:, RACERS].max(axis=1)
    spotted = (racer != NOWHERE) & in_the_mood
    memory.quarry = pick(spotted, racer, memory.quarry)
    counted_down = memory.quarry_turns - (memory.quarry_turns > 0)
    memory.quarry_turns = pick(spotted, PURSUIT_TURNS, counted_down)
    lapsed = (memory.quarry_turns == 0) | (memory.quarry == sight.square) | (sight.rounds == 0)
    memory.quarry = nowhere_unless(~lapsed, memory.quarry)


def renew_waypoint(memory: Memory, sight: Sight, wanted: Array) -> None:
    """Rolls any square but its own."""
    games = wanted.nonzero()[0]
    if len(games):
        rolled = dice.roll(memory.rng_seed[games], sight.turn[games], sides=sight.arena.squares - 1)
        memory.waypoint[games] = rolled + (rolled >= sight.square[games])


def travel(memory: Memory, sight: Sight, habits: Habits, pose: Array, is_low: Array) -> Array:
    """A move toward the most pressing goal that it knows of."""
    lookout, lookout_facing = search.next_lookout(memory, sight)
    needed_crates = nowhere_unless(is_low, memory.crates)
    detour = nowhere_unless(memory.detour_turns > 0, memory.waypoint)
    memory.detour_turns -= memory.detour_turns > 0

    goal = memory.waypoint
    for more_pressing in (lookout, memory.quarry, *needed_crates.T, memory.gem, detour):
        goal = pick(more_pressing != NOWHERE, more_pressing, goal)
    action = sight.arena.move_toward(pose, goal)

    at_lookout = (action == WAIT) & (goal != memory.gem)
    to_lane = (lookout_facing - sight.facing) & 3
    action = pick((to_lane == terms.TO_LEFT) & at_lookout, LEFT, pick(at_lookout, RIGHT, action))

    if not habits.looks_around:
        glancing = at_lookout & (to_lane != terms.BEHIND)  # or it could pass a lane by for ever
        open_ahead = sight.arena.next_square.take(pose) != sight.square
        return stop_fidgeting(memory, action, open_ahead & ~glancing)
    looking_around = (memory.looks_left > 0) & ~memory.box_found & (goal == memory.waypoint)
    memory.looks_left -= looking_around
    return pick(looking_around, RIGHT, action)


def stop_fidgeting(memory: Memory, action: Array, may_drive_on: Array) -> Array:
    """After much turning it drives on for a while if it can, and so never spins or paces."""
    return pick((memory.fidgets >= RESTLESS) & may_drive_on & is_turn(action), FORWARD, action)


def is_turn(action: Array) -> Array:
    turning: Array = (action == LEFT) | (action == RIGHT)
    return turning


def avoid_racer_ahead(memory: Memory, sight: Sight, action: Array, unarmed: Array) -> Array:
    """Nose to nose with no rounds, it goes somewhere else for a while."""
    blocked = unarmed & (action == FORWARD) & (sight.ranges[:, RACERS] == 1).any(axis=1)
    renew_waypoint(memory, sight, blocked)
    memory.detour_turns = pick(blocked, DETOUR_TURNS, memory.detour_turns)
    return pick(blocked, WAIT, action)


def dodge(memory: Memory, sight: Sight, habits: Habits, action: Array, engaged: Array) -> Array:
    """Steps out of a line of fire from the side, unless this move would take the gem."""
    # Straight back in would be shot: aim outlasts one move.
    action = pick((memory.last_action == BACK) & (action == FORWARD), WAIT, action)
    from_side = sight.warnings[:, terms.TO_LEFT] | sight.warnings[:, terms.TO_RIGHT]
    taking_gem = (memory.gem == sight.square) & terms.gem_in_reach(sight.turn)
    holding_still = engaged & habits.aims_first
    dodging = from_side & ~holding_still & ~taking_gem & (memory.firm_turns == 0)
    counted_down = memory.firm_turns - (memory.firm_turns > 0)
    memory.firm_turns = pick(dodging, habits.stands_firm_for, counted_down)
    if not some(dodging):
        return action
    pose = pose_of(sight.square, sight.facing)
    racer_ahead = (sight.ranges[:, RACERS] == 1).any(axis=1)
    open_ahead = (sight.arena.next_square.take(pose) != sight.square) & ~racer_ahead
    open_behind = sight.arena.next_square.take(pose ^ 2) != sight.square
    return pick(dodging & open_ahead, FORWARD, pick(dodging & open_behind, BACK, action))
