"""The manual's fixed numbers and names."""

from enum import IntEnum
from typing import Any

import numpy as np
from msgspec import Struct

from game.common.batch import FEW, Array, remainder

NAME, TITLE = "wars", "Maze Wars"

NOBODY = NOWHERE = -1
GEM = -1  # its column in a (games, things) array

TURNS, LIVE = PACES = ("turns", "live")

MAX_ROUNDS = 20
MAX_SHIELD = 8
HIT_COST = 2
USUAL_TARGET = 5  # gems or kills
HIGHEST_TARGET = 20
MOST_BOX_GEMS = 4  # a hint box stops growing at its size for so many
RESPAWN_STEPS = 5
LIVE_AIM_TURNS = 3  # for which a ship is aimed before its first shot

BOB_TURNS = 6
TURNS_OUT_OF_REACH = 4

HALL_SIZES = range(11, 42, 2)
HALL, MAZE = "hall", "maze"
# By name, with the idea of each.
BUNDLED = {
    "galleries": "Long rows with few doors: whoever sees first shoots first.",
    "ring": "Two loops round a solid core. Whoever you chase is also behind you.",
    "rooms": "Nine rooms, and a door to watch in each.",
    "warren": "Short, crooked tunnels, where only the radar sees far.",
    "bridge": "Two halls, and one narrow bridge between them.",
    "plaza": "Open floor, with almost nowhere to hide.",
    "keep": "Four long gates meet in the middle. Hold it, or go round.",
    "orchard": "Staggered pillars: you can see far, but no shot goes far.",
}

# The ships' names, from myth, history and old stories.
TRIOS = (
    ("Clotho", "Lachesis", "Atropos"),
    ("Athos", "Porthos", "Aramis"),
    ("Urd", "Verdandi", "Skuld"),
    ("Alecto", "Megaera", "Tisiphone"),
    ("Caesar", "Pompey", "Crassus"),
    ("Wynken", "Blynken", "Nod"),
    ("Stheno", "Euryale", "Medusa"),
    ("Caspar", "Melchior", "Balthazar"),
    ("Goneril", "Regan", "Cordelia"),
    ("Odin", "Vili", "Vé"),
    ("Brontes", "Steropes", "Arges"),
    ("Ériu", "Banba", "Fódla"),
    ("Eunomia", "Dike", "Eirene"),
    ("Osiris", "Isis", "Horus"),
)
SHIP_NAMES = [name for trio in TRIOS for name in trio]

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


ACTION_NAMES = tuple(action.name.lower() for action in Action)
STEPS = {Action.FORWARD: AHEAD, Action.BACK: BEHIND}  # with the bearing of each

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
