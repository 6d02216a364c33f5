"""A round as it stands."""

from enum import Enum, IntEnum, auto
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from game.maze.grid import Square

RED, BLUE, CAT = range(3)
GREY, WHITE = 0, 1
NO_WAY = -1  # the others are indices of WAYS
_Ticks = Annotated[int, Meta(ge=1, le=60)]


class Tunables(Struct, frozen=True):
    # By speed. Only a cat in paranoia reaches the sixth.
    ticks_a_square: tuple[_Ticks, _Ticks, _Ticks, _Ticks, _Ticks, _Ticks] = (15, 10, 7, 5, 3, 2)
    seconds_to_gain_a_speed: Annotated[int, Meta(ge=1, le=600)] = 30


class Order(NamedTuple):
    """One mouse's part of a command."""

    way: int = NO_WAY
    otherwise: int = NO_WAY  # taken if the first is a wall
    marks: int = 0


class Fate(IntEnum):
    ABSENT = 0
    RUNNING = 1
    EATEN = 2
    OUT = 3


class Runner(NamedTuple):
    square: Square
    came_from: Square
    facing: int
    fate: Fate
    wait: int = 0  # ticks until it can move again
    pace: int = 1  # ticks that its last move takes
    pushing: int = NO_WAY  # the wall that it has bumped and not yet let go of


class State(NamedTuple):
    tick: int
    runners: tuple[Runner, ...]  # by seat
    cat_speed: int
    # A byte for each square, in reading order.
    paint: bytes
    scent: bytes  # a bit for each mouse
    visits: bytes  # by the cat


class Kind(Enum):
    BUMP = auto()
    MEOW = auto()
    EATEN = auto()
    OUT = auto()
    EXIT_OPENS = auto()
    CAT_SPEEDS_UP = auto()


class Event(NamedTuple):
    kind: Kind
    seat: int
