"""Where the craft is. Lengths are in corridor widths, with x east and y south."""

from enum import Enum, IntEnum, auto
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from game.common.angles import FULL_TURN

NAME = "hover"
FULL = 127  # of thrust or steering
FIRST_SCORE, BUMP_COST, POINTS_A_SECOND = 1000, 5, 3
LEAST_SECONDS, SECONDS_A_WIDTH = 300, 4

Point = tuple[float, float]
_Count = Annotated[int, Meta(ge=0, lt=2**31)]
_Place = Annotated[float, Meta(ge=0, le=2000)]
_Speed = Annotated[float, Meta(ge=-20, le=20)]


class Tunables(Struct, frozen=True):
    """Numbers in craft widths, degrees and seconds. The limits keep a tick's move small."""

    top_speed: Annotated[float, Meta(ge=0.1, le=4)] = 1.1
    reverse_share: Annotated[float, Meta(ge=0.1, le=1)] = 0.625
    thrust: Annotated[float, Meta(ge=0.1, le=20)] = 2.0
    drag: Annotated[float, Meta(ge=0, le=5)] = 0.35  # a share of the speed
    friction: Annotated[float, Meta(ge=0, le=1)] = (
        0.02  # without it, drag would never quite stop you
    )
    first_turn: Annotated[float, Meta(ge=10, le=360)] = 75.0
    fastest_turn: Annotated[float, Meta(ge=10, le=360)] = 120.0
    turn_ramp: Annotated[float, Meta(ge=0.1, le=5)] = 0.4
    lock: Annotated[float, Meta(ge=0.1, le=3)] = 0.667
    spin: Annotated[float, Meta(ge=0, le=180)] = 22.0  # in all, during a lock
    radius: Annotated[float, Meta(ge=0.12, le=0.25)] = 0.16


class Command(NamedTuple):
    thrust: int = 0  # from -FULL to FULL
    steer: int = 0  # clockwise


class Outcome(IntEnum):
    RACING = 0
    WON = 1
    LOST = 2


class State(NamedTuple):
    x: _Place
    y: _Place
    heading: Annotated[int, Meta(ge=0, lt=FULL_TURN)]
    east: _Speed = 0.0
    south: _Speed = 0.0
    thrust: Annotated[int, Meta(ge=-FULL, le=FULL)] = 0  # as the engine last gave it
    turning: Annotated[int, Meta(ge=-1000, le=1000)] = 0  # ticks of steering one way, clockwise
    lock: Annotated[int, Meta(ge=0, le=1000)] = 0  # ticks left
    spin: Annotated[int, Meta(ge=-1, le=1)] = 0
    bumps: _Count = 0
    clock: _Count = 0  # ticks since the first thrust
    outcome: Outcome = Outcome.RACING


class Kind(Enum):
    STARTED = auto()
    BUMPED = auto()
    GLANCED = auto()  # during a lock, where it costs nothing more
    ENDED = auto()


class Event(NamedTuple):
    kind: Kind
    at: Point = (0, 0)
    speed: float = 0  # into the wall
