"""What a mind carries from turn to turn."""

from dataclasses import dataclass

import numpy as np

from game.common import dice
from game.common.batch import Array, Batch, columns
from game.wars.minds.roaming import OWN_DICE
from game.wars.rules.terms import NOWHERE, WAIT


@dataclass
class Memory(Batch):
    """Every array is (games,) unless it says otherwise. An unknown square is NOWHERE.

    A mind replaces these arrays and never changes them, so that its memories can share them.
    """

    rng_seed: Array  # the seed of this mind's own dice

    gems_taken: Array  # by everyone: when the table shows more, the search starts again
    gem: Array
    looks_left: Array  # quarter turns still to make in search of the box
    box_found: Array
    box_first: Array  # (games, 2): the least x and y that the gem can have
    box_last: Array  # (games, 2): the greatest
    lane_first: Array  # (games, 2): the first column and row of the box not yet looked down
    lane_last: Array  # (games, 2): the last

    crates: Array  # (games, 2): one of rounds and one of shield
    quarry: Array  # where a racer was last seen
    quarry_turns: Array  # until that memory lapses
    waypoint: Array  # where it roams to when it has nothing better to do
    detour_turns: Array  # for which the waypoint overrides every other goal
    firm_turns: Array  # before it will dodge again
    last_action: Array
    fidgets: Array  # how much it has been turning on the spot


def blank_memory(seeds: Array, seat: int) -> Memory:
    games = len(seeds)
    return Memory(
        rng_seed=dice.scramble(seeds, OWN_DICE, seat),
        gems_taken=np.full(games, -1, np.int8),
        gem=np.full(games, NOWHERE, np.int16),
        looks_left=np.zeros(games, np.int8),
        box_found=np.zeros(games, bool),
        box_first=columns(games, 2, 0),
        box_last=columns(games, 2, 0),
        lane_first=columns(games, 2, 0),
        lane_last=columns(games, 2, 0),
        crates=columns(games, 2, NOWHERE, np.int16),
        quarry=np.full(games, NOWHERE, np.int16),
        quarry_turns=np.zeros(games, np.int8),
        waypoint=np.full(games, NOWHERE, np.int16),
        detour_turns=np.zeros(games, np.int8),
        firm_turns=np.zeros(games, np.int8),
        last_action=np.full(games, WAIT),
        fidgets=np.zeros(games, np.int8),
    )
