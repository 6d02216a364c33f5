"""The manual's fixed numbers and names."""

from enum import IntEnum
from typing import Any

import numpy as np
from msgspec import Struct

from game.common.batch import FEW, Array, remainder

NAME, TITLE = "wars", "Maze Wars"

Seats = tuple[str, ...]  # what kind of racer has each
PLAYER, SHIP = "player", "ship"
USUAL_SEATS = (PLAYER, SHIP, SHIP, SHIP)
NOBODY = NOWHERE = -1

RACE, PLUNDER, HUNT = RULE_SETS = ("race", "plunder", "hunt")
TURNS, LIVE = PACES = ("turns", "live")

MAX_ROUNDS = 20
MAX_SHIELD = 8
HIT_COST = 2
ROUNDS_IN_A_CRATE = 8
USUAL_TARGET = 5  # gems or kills
MOST_BOX_GEMS = 4  # a hint box stops growing at its size for so many
RESPAWN_STEPS = 5
LIVE_AIM_TURNS = 3  # for which a ship is aimed before its first shot

BOB_TURNS = 6
TURNS_OUT_OF_REACH = 4

# The columns of a (games, things) array: everything that stands on a square. They are counted
# from the end, so that they hold for any number of racers.
RACERS = slice(0, -7)
ROUND_CRATES = slice(-7, -4)
SHIELD_CRATES = slice(-4, -1)
CRATES = slice(-7, -1)
GEM = -1

NORTH, EAST, SOUTH, WEST = range(4)
FACING_NAMES = ("north", "east", "south", "west")
FACING_STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))

# Quarter turns clockwise from the way a racer faces.
AHEAD, TO_RIGHT, BEHIND, TO_LEFT = range(4)


class Action(IntEnum):
    FORWARD = 0
    BACK = 1
    LEFT = 2
    RIGHT = 3
    FIRE = 4
    WAIT = 5


# numpy widens an array to int64 when it meets an IntEnum, so batched code uses these.
FORWARD, BACK, LEFT, RIGHT, FIRE, WAIT = (np.int8(action) for action in Action)


def nowhere_unless(known: Array, values: Array) -> Array:
    """The values where they are known, and elsewhere -1, which has every bit set."""
    if known.size < FEW:
        return np.where(known, values, NOWHERE)
    kept: Array = values | (known.view(np.int8) - 1)
    return kept


def gem_in_reach(turn: Array) -> Array:
    """Four turns out of reach, then two in reach."""
    return remainder(turn, BOB_TURNS) >= TURNS_OUT_OF_REACH


def turns_until_reach(turn: int) -> int:
    return max(TURNS_OUT_OF_REACH - turn % BOB_TURNS, 0)


class Tunables(Struct, frozen=True):
    """The numbers that a later version may change. A replay carries its own."""

    box_side: int = 3
    box_growth: int = 2  # for each gem

    def box_reach(self, gems: Any) -> Any:
        """Squares from a hint box's middle to its edge, for one count of gems or an array."""
        return gems * (self.box_growth // 2) + self.box_side // 2
