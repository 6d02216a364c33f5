"""Where a mind goes when it has nothing better to do, or no straight way to attack."""

from typing import Protocol

import numpy as np

from game.common import dice
from game.common.batch import Array, some
from game.wars.knowledge.sight import Sight
from game.wars.rules.arena import FAR, Arena
from game.wars.rules.terms import FORWARD

OWN_DICE = 1000  # keeps a mind's rolls apart from the rules'
FLANK = 3  # squares from a rival, along the row from which to attack it


class Roamer(Protocol):
    rng_seed: Array
    waypoint: Array


def renew_waypoint(memory: Roamer, sight: Sight, wanted: Array) -> None:
    """Picks a new square to roam to, which is never the one that it stands on."""
    if some(wanted):
        games, memory.waypoint = wanted.nonzero()[0], memory.waypoint.copy()
        rolled = dice.roll(memory.rng_seed[games], sight.turn[games], sides=sight.arena.squares - 1)
        memory.waypoint[games] = rolled + (rolled >= sight.square[games])


def flank_of(arena: Arena, poses: Array, foe_poses: Array) -> Array:
    """The nearest square that is a little way from a rival, to its side or behind it."""
    ends = ways = foe_poses & ~3 | (foe_poses + np.arange(1, 4, dtype=np.int16)[:, None]) & 3
    for _ in range(FLANK):
        ends = arena.pose_after[FORWARD].take(ends)
    costs = arena.moves_to(poses, ends >> 2) + (ends == ways) * np.int32(FAR)
    nearest: Array = (costs << 16 | ends >> 2).min(axis=0).astype(np.int16)
    return nearest
