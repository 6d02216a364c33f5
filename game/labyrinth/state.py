"""Where the walker is. Lengths are whole numbers, so that every machine gets the same ones."""

from enum import Enum, IntFlag, auto
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from game.common.angles import FULL_TURN, QUARTER_TURN
from game.maze.grid import Square

NAME = "labyrinth"
UNIT = 1 << 16  # a square's side
FULL_STRIDE = 127
STEEPEST_LOOK = QUARTER_TURN * 17 // 18
REACHES = (3.0, 4.5, 6.5, 9.0, 12.0, 15.0)  # of the light, in squares


class Tunables(Struct, frozen=True):
    """Numbers in squares and seconds. The limits keep one tick's move well short of a square."""

    walk: Annotated[float, Meta(ge=0.1, le=20)] = 2.5
    margin: Annotated[float, Meta(ge=0.15, le=0.4)] = 0.22  # kept between the eye and any wall
    eyes: Annotated[float, Meta(ge=0.45, le=0.55)] = 0.5
    crate: Annotated[float, Meta(ge=0.1, le=0.4)] = 0.35
    ceiling: Annotated[float, Meta(ge=1.15, le=3)] = 1.2
    headroom: Annotated[float, Meta(ge=0.1, le=0.18)] = 0.12  # between the eye and the ceiling
    jump_rise: Annotated[float, Meta(ge=0.1, le=2)] = 0.5
    jump_seconds: Annotated[float, Meta(ge=0.2, le=3)] = 0.7
    hint_seconds: Annotated[float, Meta(ge=1, le=60)] = 6.0


class Buttons(IntFlag):
    JUMP = auto()
    MARKER = auto()
    HINT = auto()
    FARTHER = auto()
    NEARER = auto()


class Command(NamedTuple):
    forward: int = 0  # from -FULL_STRIDE to FULL_STRIDE
    right: int = 0
    heading: int = 0
    pitch: int = 0
    buttons: int = 0


class Marker(NamedTuple):
    square: Square
    heading: Annotated[int, Meta(ge=0, lt=FULL_TURN)]


class State(NamedTuple):
    x: int
    y: int
    heading: Annotated[int, Meta(ge=0, lt=FULL_TURN)]
    pitch: Annotated[int, Meta(ge=-STEEPEST_LOOK, le=STEEPEST_LOOK)] = 0
    feet: Annotated[int, Meta(ge=0, le=3 * UNIT)] = 0
    arc: Annotated[int, Meta(ge=0, le=10**4)] = 0  # ticks along the jump's arc; 0 on the ground
    arc_base: Annotated[int, Meta(ge=-3 * UNIT, le=3 * UNIT)] = 0  # the height of the arc's ends
    reach: Annotated[int, Meta(ge=0, lt=len(REACHES))] = 3
    hint_ends: Annotated[int, Meta(ge=0, lt=2**31)] = 0  # a tick; 0 if no hint has been used
    tick: Annotated[int, Meta(ge=0, lt=2**31)] = 0
    markers: tuple[Marker, ...] = ()

    @property
    def square(self) -> Square:
        return self.x // UNIT, self.y // UNIT


class Kind(Enum):
    JUMPED = auto()
    STRUCK_CEILING = auto()
    LANDED = auto()
    MARKED = auto()
    UNMARKED = auto()
    HINTED = auto()
    LIGHT_CHANGED = auto()
    FINISHED = auto()
