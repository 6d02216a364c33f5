"""Getting the drop on the rival that the expert has in mind, before either has the other."""

from game.common.batch import Array, some
from game.wars.knowledge.sight import Sight
from game.wars.minds.expert.memory import Memory
from game.wars.minds.expert.stance import Stance, is_player, lives_of, of_seat
from game.wars.rules.arena import RANGE_BITS, pose_of
from game.wars.rules.terms import FORWARD, LEFT, NOWHERE, RIGHT, TO_LEFT, TO_RIGHT, WAIT

SLACK = 3  # moves beyond its chase, since a turn on the spot costs so little
FRESH = 2  # turns for which a rival is taken to be still where it was seen


def stalk(memory: Memory, sight: Sight, stance: Stance, action: Array) -> Array:
    """Each habit overrules the last. It waits on only some turns, or two could wait for ever."""
    if not some(is_known := memory.foe_square != NOWHERE):
        return action
    arena, is_fresh, action = sight.arena, memory.foe_age <= FRESH, action.copy()
    foe_pose = pose_of(memory.foe_square, memory.foe_facing)

    def in_row(poses: Array, squares: Array) -> Array:
        found: Array = arena.view(poses, squares[:, None])[:, 0] & RANGE_BITS > 0
        return found

    is_near = arena.moves_to(sight.pose, memory.foe_square) <= memory.foe_reach + SLACK
    if len(games := (is_known & is_near & stance.is_bold & ~stance.is_reckless).nonzero()[0]):
        pose, foe_square = sight.pose[games], memory.foe_square[games]
        foe_next = arena.next_square.take(foe_pose[games])
        if sight.seat in sight.options.players:  # an ambush is no use to one that must aim first
            may_wait = is_fresh & stance.is_calm & (stance.beat & 3 != 0)
            action[games[may_wait[games] & in_row(pose, foe_next)]] = WAIT
        is_a_match = (lives_of(of_seat(memory.shields, memory.foe)) <= stance.lives + 1)[games]
        has_moved = memory.foe_age[games] > 0
        for way, turn in (TO_RIGHT, RIGHT), (TO_LEFT, LEFT):
            turned = pose & ~3 | (pose + way) & 3
            is_beside = in_row(turned, foe_square) | in_row(turned, foe_next) & has_moved
            action[games[is_a_match & is_beside]] = turn

    is_crosswise = (memory.foe_facing ^ sight.facing) & 1 > 0
    crosses = is_known & is_fresh & is_crosswise & (action == FORWARD) & stance.is_wary
    if some(crosses := crosses & stance.is_calm & (stance.beat & 7 != 0)):
        is_ready = of_seat(sight.seen_aimed(), memory.foe) | is_player(sight, memory.foe)
        games = (crosses & is_ready).nonzero()[0]
        action[games[in_row(foe_pose[games], stance.ahead[games])]] = WAIT
    return action
