"""Where a mind goes when it has nothing better to do."""

from typing import Protocol

from game.common import dice
from game.common.batch import Array, some
from game.wars.knowledge.sight import Sight

OWN_DICE = 1000  # keeps a mind's rolls apart from the rules'


class Roamer(Protocol):
    rng_seed: Array
    waypoint: Array


def renew_waypoint(memory: Roamer, sight: Sight, wanted: Array) -> None:
    """Picks a new square to roam to, which is never the one that it stands on."""
    if some(wanted):
        games, memory.waypoint = wanted.nonzero()[0], memory.waypoint.copy()
        rolled = dice.roll(memory.rng_seed[games], sight.turn[games], sides=sight.arena.squares - 1)
        memory.waypoint[games] = rolled + (rolled >= sight.square[games])
