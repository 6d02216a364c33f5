"""A mind's move: note what is in sight, choose where to go, and deal with whoever is in the way."""

import numpy as np

from game.common.batch import Array, count_down, pick, remainder, some
from game.wars.knowledge.sight import Sight
from game.wars.minds.classic import search
from game.wars.minds.classic.habits import Habits
from game.wars.minds.classic.memory import Memory
from game.wars.minds.roaming import renew_waypoint
from game.wars.rules import terms
from game.wars.rules.terms import (
    BACK,
    FIRE,
    FORWARD,
    LEFT,
    NOWHERE,
    RIGHT,
    WAIT,
    nowhere_unless,
)

PURSUIT_TURNS = 6
DETOUR_TURNS = 8
RESTLESS = 4  # fidgets: what two turns on the spot in a row come to
# A table, by fidgets and action. They go up two for a turn on the spot, and down one otherwise.
_FIDGETS_AFTER = np.add.outer(
    range(2 * RESTLESS + 1), [2 if a in (LEFT, RIGHT) else -1 for a in terms.CLASSIC_ACTIONS]
)
_FIDGETS_AFTER = _FIDGETS_AFTER.clip(0, 2 * RESTLESS).astype(np.int8).ravel()

# Ships start a chase in only part of each cycle, or two could circle a pillar for ever.
CHASE_PERIOD = 32


def decide(sight: Sight, before: Memory, habits: Habits) -> tuple[Array, Memory]:
    """The (games,) int8 actions, and the memory to bring to the next turn."""
    memory = before.shallow_copy()
    attentive = remainder(sight.turn, habits.attention) == 0
    noticed = sight.in_view
    if some(attentive):
        noticed = noticed | (sight.on_radar & attentive[:, None])
    is_low = np.array([sight.rounds <= habits.low_rounds, sight.shield <= habits.low_shield]).T

    if habits.seeks_gem and sight.options.has_gem:
        search.update_search(memory, sight, habits, attentive)
    remember_crates(memory, sight, noticed, is_low)
    if habits.hunting_turns:
        remember_quarry(memory, sight, noticed, habits)
    renew_waypoint(memory, sight, (memory.waypoint == sight.square) | (memory.waypoint == NOWHERE))

    action, engaged = travel(memory, sight, habits, is_low), np.zeros(len(attentive), bool)
    if some(ranges := sight.ranges[:, sight.options.racers]):
        engaged = (ranges.max(axis=1) > 0) & (sight.rounds > 0)
        if sight.options.teams:
            engaged &= sight.target() != terms.NOBODY
        if sight.options.teams or np.count_nonzero(sight.rounds) < len(action):
            action = avoid_racer_ahead(memory, sight, action, ~engaged)
        action = pick(engaged, FIRE, action)
        if habits.aims_first:
            action = pick(engaged & ~sight.aimed, WAIT, action)
    if habits.dodges:
        action = dodge(memory, sight, habits, action, engaged)
    memory.fidgets = _FIDGETS_AFTER.take(
        memory.fidgets * len(terms.CLASSIC_ACTIONS) + action, mode="clip"
    )
    memory.last_action = action
    return action, memory


def remember_crates(memory: Memory, sight: Sight, noticed: Array, is_low: Array) -> None:
    """Keeps the crate for each gauge that it saw last, but never swaps one that it is fetching."""
    crates = memory.crates = pick(memory.crates == sight.square[:, None], NOWHERE, memory.crates)
    if some(noticed := noticed[:, sight.options.crates]):
        seen = nowhere_unless(noticed, sight.squares[:, sight.options.crates])
        latest = np.array([seen.T[fills[:-1] > 0].max(axis=0) for fills in sight.options.refills]).T
        fetching = is_low & (crates != NOWHERE)
        memory.crates = pick((latest != NOWHERE) & ~fetching, latest, crates)


def remember_quarry(memory: Memory, sight: Sight, noticed: Array, habits: Habits) -> None:
    """Keeps the square where a racer was last seen, for six turns or until it gets there."""
    if not (some(noticed := noticed[:, sight.options.racers]) or some(memory.quarry_turns)):
        return
    may_chase = (sight.turn + sight.seat * 11) & (CHASE_PERIOD - 1) < habits.hunting_turns
    if not (some(may_chase) or some(memory.quarry_turns)):
        return
    racer = nowhere_unless(noticed, sight.squares[:, sight.options.racers]).max(axis=1)
    spotted = (racer != NOWHERE) & may_chase
    memory.quarry = pick(spotted, racer, memory.quarry)
    memory.quarry_turns = pick(spotted, PURSUIT_TURNS, count_down(memory.quarry_turns))
    lapsed = (memory.quarry_turns == 0) | (memory.quarry == sight.square) | (sight.rounds == 0)
    memory.quarry = nowhere_unless(~lapsed, memory.quarry)


def travel(memory: Memory, sight: Sight, habits: Habits, is_low: Array) -> Array:
    """A move toward the most pressing goal that it knows of."""
    goals, lookout_facing = [memory.quarry], sight.facing  # from the least pressing to the most
    if some(memory.box_found):
        lookout, lookout_facing = search.next_lookout(memory, sight)
        goals.insert(0, lookout)
    if some(is_low):
        goals += list(nowhere_unless(is_low, memory.crates).T)
    goals.append(memory.gem)
    if some(memory.detour_turns):
        goals.append(nowhere_unless(memory.detour_turns > 0, memory.waypoint))
        memory.detour_turns = count_down(memory.detour_turns)
    goal = memory.waypoint
    for more_pressing in goals:
        goal = pick(more_pressing != NOWHERE, more_pressing, goal)
    action = sight.arena.move_toward(sight.pose, goal)

    may_drive_on = memory.fidgets >= RESTLESS
    if some(arrived := action == WAIT):
        at_lookout, to_lane = arrived & (goal != memory.gem), (lookout_facing - sight.facing) & 3
        action = pick(at_lookout, RIGHT, action)
        action = pick(at_lookout & (to_lane == terms.TO_LEFT), LEFT, action)
        may_drive_on &= ~at_lookout | (to_lane == terms.BEHIND)  # or it could pass a lane for ever

    if habits.looks_around and some(memory.looks_left):
        looking_around = (memory.looks_left > 0) & ~memory.box_found & (goal == memory.waypoint)
        memory.looks_left = memory.looks_left - looking_around
        return pick(looking_around, RIGHT, action)
    if not habits.looks_around and some(may_drive_on):
        # After much turning it drives on for a while if it can, and so never spins or paces.
        open_ahead = sight.arena.next_square.take(sight.pose) != sight.square
        return pick(
            may_drive_on & open_ahead & ((action == LEFT) | (action == RIGHT)), FORWARD, action
        )
    return action


def avoid_racer_ahead(memory: Memory, sight: Sight, action: Array, unarmed: Array) -> Array:
    """Nose to nose with a team-mate or with no rounds, it goes somewhere else for a while."""
    blocked = (
        unarmed & (action == FORWARD) & (sight.ranges[:, sight.options.racers] == 1).any(axis=1)
    )
    renew_waypoint(memory, sight, blocked)
    memory.detour_turns = pick(blocked, DETOUR_TURNS, memory.detour_turns)
    return pick(blocked, WAIT, action)


def dodge(memory: Memory, sight: Sight, habits: Habits, action: Array, engaged: Array) -> Array:
    """Steps out of a line of fire from the side, unless this move would take the gem."""
    if some(backed_out := memory.last_action == BACK):
        # Straight back in would be shot: aim outlasts one move.
        action = pick(backed_out & (action == FORWARD), WAIT, action)
    firm_turns, warnings = memory.firm_turns, sight.warnings()
    if some(firm_turns):
        memory.firm_turns = count_down(firm_turns)
    if not some(warnings):
        return action
    from_side = warnings[:, terms.TO_LEFT] | warnings[:, terms.TO_RIGHT]
    taking_gem = (memory.gem == sight.square) & terms.gem_in_reach(sight.turn)
    holding_still = engaged & habits.aims_first
    dodging = from_side & ~holding_still & ~taking_gem & (firm_turns == 0)
    memory.firm_turns = pick(dodging, habits.dodge_cooldown, memory.firm_turns)
    racer_ahead = (sight.ranges[:, sight.options.racers] == 1).any(axis=1)
    open_ahead = (sight.arena.next_square.take(sight.pose) != sight.square) & ~racer_ahead
    open_behind = sight.arena.next_square.take(sight.pose ^ 2) != sight.square
    return pick(dodging & open_ahead, FORWARD, pick(dodging & open_behind, BACK, action))
