"""What the shared parts ask of a game's rules."""

import struct
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

import msgspec

from game.common.errors import RefusedError

RATE = 60  # ticks a second, in real time
AT_REST = 3.0  # seconds within which all of a tick's animations finish

State = TypeVar("State")
Stored = TypeVar("Stored")
Command = tuple[int, ...]
Events = Sequence[Any]
Pilot = Callable[[State], Command]


class Pace(NamedTuple):
    """How a game's ticks follow one another."""

    is_real_time: bool
    ticks_a_second: float  # when its replay is watched
    tick_limit: int  # after which a pilot's game counts as unfinished
    longest_replay: int  # ticks: the viewer must play them all to reach the end
    keyframe_interval: int  # ticks
    lead_in: int  # ticks replayed off screen before a seek's target, to refill the HUD's log


REAL_TIME = Pace(True, RATE, 600 * RATE, 120 * 60 * RATE, keyframe_interval=120, lead_in=0)
TURNS = Pace(False, 4, 5000, 20_000, keyframe_interval=16, lead_in=30)


class Rules(Protocol[State]):
    """One level's rules, with its tunable numbers. States are immutable."""

    packing: struct.Struct  # of a command
    command_limits: Sequence[tuple[int, int]]  # the least and most of each of its parts

    @property
    def opening(self) -> State: ...

    def step(self, state: State, command: Command) -> tuple[State, Events]: ...

    def result(self, state: State) -> dict[str, Any] | None:
        """None until the game is over."""

    def state_bytes(self, state: State) -> bytes:
        """Returns the state as the replay's checksums take it."""


def checked(data: Any, kind: type[Stored], name: str) -> Stored:
    """Stored data as a type whose annotations give its limits."""
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        raise RefusedError(f"a value in its {name} is wrong: {error}") from error
