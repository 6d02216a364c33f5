"""Two dull ways to play that a good ship must be able to beat. Each is a mind, in either style."""

from dataclasses import dataclass

import numpy as np

from game.common.batch import Array, Batch
from game.wars.knowledge.sight import Sight
from game.wars.minds.choosing import Mind
from game.wars.rules.arena import Arena, pose_of
from game.wars.rules.terms import AHEAD, FIRE, LEFT, NOBODY, RIGHT, TO_LEFT, WAIT


@dataclass
class Nothing(Batch):
    seeds: Array


def in_a_corner(arena: Arena) -> Mind:
    """It goes to the nearest corner, turns on whoever has it, and fires at whoever it has."""
    is_open = arena.clear_run.reshape(-1, 4) > 0
    corners = ((is_open.sum(axis=1) == 2) & (is_open[:, 0] != is_open[:, 2])).nonzero()[0]

    def decide(sight: Sight, memory: Nothing) -> tuple[Array, Batch]:
        action = _toward_nearest(sight, pose_of(corners, arena.roomiest_facing[corners]), True)
        warned = sight.warnings()
        turns = (action == WAIT) & warned.any(axis=1) & ~warned[:, AHEAD]
        action = np.where(turns, np.where(warned[:, TO_LEFT], LEFT, RIGHT), action)
        return np.where(sight.target() != NOBODY, FIRE, action), memory

    return Mind(decide, lambda seeds, seat: Nothing(seeds), True)


def down_a_doorway(arena: Arena) -> Mind:
    """It goes to the nearest place that looks through a doorway, and fires there for ever."""
    poses = np.arange(4 * arena.squares)
    is_open = arena.clear_run.reshape(-1, 4) > 0
    is_doorway = (is_open.sum(axis=1) == 2) & (is_open[:, 0] == is_open[:, 2])
    posts = poses[is_doorway[arena.next_square] & ~is_doorway[poses >> 2] & (arena.clear_run > 2)]

    def decide(sight: Sight, memory: Nothing) -> tuple[Array, Batch]:
        action = _toward_nearest(sight, posts, False)
        return np.where((action == WAIT) | (sight.target() != NOBODY), FIRE, action), memory

    return Mind(decide, lambda seeds, seat: Nothing(seeds), True)


def _toward_nearest(sight: Sight, posts: Array, faces_any_row: bool) -> Array:
    """A wait, once it is there and facing the right way."""
    moves = sight.arena.moves_to(sight.pose, (posts >> 2)[:, None])
    post = posts[moves.argmin(axis=0)]
    action = sight.arena.move_toward(sight.pose, post >> 2)
    faces = sight.arena.clear_run[sight.pose] > 0 if faces_any_row else sight.pose == post
    return np.where((action == WAIT) & ~faces, RIGHT, action)
