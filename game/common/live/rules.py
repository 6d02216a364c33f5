"""What the shared parts ask of a real-time game."""

import struct
from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeVar

import msgspec

from game.common.errors import RefusedError

RATE = 60  # ticks a second

State = TypeVar("State")
Stored = TypeVar("Stored")
Command = tuple[int, ...]
Events = Sequence[Any]
Pilot = Callable[[State], Command]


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
        """For the checksum."""


def checked(data: Any, kind: type[Stored], name: str) -> Stored:
    """Stored data as a type whose annotations give its limits."""
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        raise RefusedError(f"a value in its {name} is wrong: {error}") from error
