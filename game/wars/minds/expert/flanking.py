"""Working round a player who stays put, and so would win any duel that was begun in its row."""

import numpy as np

from game.common.batch import Array, pick, some
from game.wars.knowledge.sight import Sight
from game.wars.minds.expert.memory import Memory
from game.wars.minds.expert.stance import Stance, is_player, lives_of, of_seat
from game.wars.minds.roaming import flank_of, renew_waypoint
from game.wars.rules.arena import IN_VIEW_BIT, ON_RADAR_BIT, pose_of
from game.wars.rules.terms import (
    FIRE,
    FORWARD,
    LEFT,
    NOBODY,
    NOWHERE,
    RIGHT,
    TO_LEFT,
    WAIT,
    Kind,
    nowhere_unless,
)

CAMPING = 8  # turns between two sightings on one square, which mark a player as a camper
DETOUR_TURNS = 8
ROUNDS_FOR_A_DUEL = 4


def note_post(memory: Memory, sight: Sight, has_died: Array) -> None:
    """Keeps the pose in which it last saw a player, until it sees that square empty."""
    is_seen = (memory.foe_age == 0) & (memory.foe_square != NOWHERE) & is_player(sight, memory.foe)
    is_same = is_seen & (memory.foe_square == memory.post >> 2)
    age = memory.post_age + (memory.post_age < CAMPING)
    memory.expects_camping = memory.expects_camping | is_same & (age >= CAMPING)
    memory.post_age = age * (is_same | ~is_seen)
    shows = (
        sight.arena.view(sight.pose, (memory.post >> 2)[:, None])[:, 0] & IN_VIEW_BIT + ON_RADAR_BIT
    )
    is_gone = (shows > 0) | (memory.post >> 2 == sight.square) | of_seat(has_died, memory.camper)
    seen = pose_of(memory.foe_square, memory.foe_facing)
    memory.post = pick(is_seen, seen, nowhere_unless(~is_gone, memory.post))
    memory.camper = pick(is_seen, memory.foe, memory.camper)


def work_round(memory: Memory, sight: Sight, stance: Stance, action: Array) -> Array:
    """It keeps out of the camper's row, and comes at it from the side once it can win."""
    if not some(applies := memory.expects_camping & (memory.post != NOWHERE)):
        return action
    arena, post = sight.arena, memory.post
    its_lives = lives_of(of_seat(memory.shields, memory.camper))
    is_fit = (stance.lives >= its_lives) & (sight.rounds >= ROUNDS_FOR_A_DUEL)
    goal = pick(is_fit, flank_of(arena, sight.pose, post), _crate_needed(memory, sight))
    is_lost = (goal == NOWHERE) | (memory.detour_turns > 0)
    has_arrived = (memory.waypoint == NOWHERE) | (memory.waypoint == sight.square)
    renew_waypoint(memory, sight, applies & is_lost & has_arrived)
    own = arena.move_toward(sight.pose, pick(is_lost, memory.waypoint, goal))

    enters_row = (arena.ranges(post, stance.ahead) > 0) & (own == FORWARD) & ~stance.is_reckless
    renew_waypoint(memory, sight, applies & enters_row)
    memory.detour_turns = pick(applies & enters_row, DETOUR_TURNS, memory.detour_turns)
    own = pick(enters_row, RIGHT, own)

    is_on_its_flank = is_fit & arena.share_a_row(sight.square, post >> 2)
    is_to_left = arena.ranges(sight.pose & ~3 | (sight.pose + TO_LEFT) & 3, post >> 2) > 0
    own = pick(is_on_its_flank, np.where(is_to_left, LEFT, RIGHT), own)
    own = pick(is_fit & (sight.target() == memory.camper), np.where(sight.aimed, FIRE, WAIT), own)
    return pick(applies & (sight.threats() == NOBODY).all(axis=1), own, action)


def _crate_needed(memory: Memory, sight: Sight) -> Array:
    """The nearest that it remembers: of rounds if it is short of them, and otherwise of shield."""
    is_red = np.array([[kind.gauge == Kind.SHIELD] for kind in sight.options.crate_kinds])
    crates = nowhere_unless(is_red == (sight.rounds >= ROUNDS_FOR_A_DUEL), memory.crates.T)
    moves = np.where(crates == NOWHERE, 255, sight.arena.moves_to(sight.pose, crates))
    nearest: Array = np.take_along_axis(crates, moves.argmin(axis=0)[None], axis=0)[0]
    return nearest
