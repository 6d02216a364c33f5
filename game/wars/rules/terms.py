"""The manual's fixed numbers and names."""

from enum import IntEnum, StrEnum, auto
from typing import Any

import numpy as np
from msgspec import Struct

from game.common.batch import FEW, Array, remainder

NAME, TITLE = "wars", "Maze Wars"

NOBODY = NOWHERE = -1
YOU = 0  # your seat, in a challenge or a stage
GEM = -1  # its column in a (games, things) array

TURNS, LIVE = PACES = ("turns", "live")
CLASSIC, TACTICS = STYLES = ("classic", "tactics")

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

FIRST_CHALLENGE, LAST_CHALLENGE = 1, 12  # of the tour
HEAD_START = 15  # turns, for which the ships of the first stay where they are
SUMMIT = "The Summit"  # the hall of the last
TIERS = range(1, 6)  # of the gauntlet

HALL_SIZES = range(11, 42, 2)
HALL, MAZE, ROOM = "hall", "maze", "room"
FROM_THE_SEED = (MAZE, ROOM)
# By name, with the idea of each.
BUNDLED = {
    "galleries": "Long rows with few doors: whoever sees first shoots first.",
    "ring": "Two loops round a solid core. Whoever you chase is also behind you.",
    "rooms": "Nine rooms, and a door to watch in each.",
    "warren": "Short, crooked tunnels, where only the chart sees far.",
    "bridge": "Two halls, and one narrow bridge between them.",
    "plaza": "Open floor, with almost nowhere to hide.",
    "keep": "Four long gates meet in the middle. Hold it, or go round.",
    "orchard": "Staggered pillars: you can see far, but no shot goes far.",
}
FOR_TACTICS = {
    "foundry": "Drums stand in chains. Light one end, and mind the other.",
    "crossing": "Four lanes meet over a bed of vents.",
    "cloister": "A walk round a walled yard, with a door in each side.",
    "furnace": "Vents line the quick ways, and drums the safe ones.",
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
DIFFICULTIES = ("easy", "normal", "hard", "master")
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
    SIDESTEP_LEFT = 6  # this and the rest are only in tactics
    SIDESTEP_RIGHT = 7
    PARRY = 8
    USE = 9


ACTION_NAMES = tuple(action.name.lower().replace("_", "-") for action in Action)
CLASSIC_ACTIONS = tuple(Action)[: Action.WAIT + 1]
STEPS = {  # with the bearing of each
    Action.FORWARD: AHEAD,
    Action.BACK: BEHIND,
    Action.SIDESTEP_LEFT: TO_LEFT,
    Action.SIDESTEP_RIGHT: TO_RIGHT,
}
IS_STEP = np.array([action in STEPS for action in Action])

# numpy widens an array to int64 when it meets an IntEnum, so batched code uses these.
FORWARD, BACK, LEFT, RIGHT, FIRE, WAIT, SIDESTEP_LEFT, SIDESTEP_RIGHT, PARRY, USE = map(
    np.int8, Action
)


class Kind(StrEnum):
    """Of an event."""

    STEP = auto()
    TURN = auto()
    BUMP = auto()
    EMPTY = auto()
    MISS = auto()
    HIT = auto()
    KILL = auto()
    ROUNDS = auto()
    SHIELD = auto()
    GEM = auto()
    PLUNDER = auto()
    WIN = auto()
    # Only in tactics, where an attack is one event and each hit that comes of it is another.
    ATTACK = auto()
    LOCK = auto()
    PARRY = auto()  # it is raised
    GLANCE = auto()  # a bolt, off a warden's front
    BURST = auto()
    SHIFT = auto()  # a racer is moved by a ram or by gear
    GEAR = auto()  # it is picked up
    MINE = auto()  # this and the next three: that gear is used
    BLINK = auto()
    HOOK = auto()
    PULSE = auto()
    # Only in a stage of the gauntlet.
    ARRIVE = auto()
    STUN = auto()
    REEL = auto()  # a boss comes to half shield


class Cause(StrEnum):
    """Of a hit, in tactics. The first four are the hulls' attacks."""

    BOLT = auto()
    RAM = auto()
    BEAM = auto()
    SHELL = auto()
    PARRY = auto()
    MINE = auto()
    PUSH = auto()
    DRUM = auto()
    VENT = auto()
    EDGE = auto()
    # Only in a stage of the gauntlet.
    ARRIVAL = auto()
    BLADE = auto()
    ARC = auto()
    WRECK = auto()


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
