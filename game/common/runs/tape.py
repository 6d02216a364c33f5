"""Plays commands through the rules while recording them, and plays a recording back."""

from collections.abc import Iterator
from typing import Any, Generic

import msgspec
import numpy as np

from game.common.errors import RefusedError
from game.common.replay import (
    CHECKSUM_BYTES,
    Progress,
    Replay,
    Verdict,
    next_checksum,
    seed_checksum,
)
from game.common.runs.rules import Command, Events, Rules, State


class Tape(Generic[State]):
    def __init__(self, rules: Rules[State], replay: Replay, state: State | None = None) -> None:
        """Carries on from a replay, which must be blank unless given the state that it ends in."""
        self.rules = rules
        self.state = rules.opening if state is None else state
        self.result = rules.result(self.state)
        self._header = replay
        self._commands, self._checksums = bytearray(replay.commands), bytearray(replay.checksums)
        check_commands(rules, replay)
        is_opening = rules.state_bytes(self.state) == rules.state_bytes(rules.opening)
        if self.result or not (replay.ticks or is_opening):
            raise RefusedError("it is not of a game in progress")
        if tick := replay.ticks:
            last = replay.checksum(tick - 1) if tick > 1 else seed_checksum(replay.seed)
            command = replay.commands[-rules.packing.size :]
            if next_checksum(last, command, rules.state_bytes(self.state)) != replay.checksum(tick):
                raise RefusedError("its state is not the one that its commands lead to")

    @property
    def seed(self) -> int:
        return self._header.seed

    @property
    def ticks(self) -> int:
        return len(self._checksums) // CHECKSUM_BYTES

    def play(self, command: Command) -> Events:
        state, events = self.rules.step(self.state, command)
        self.add(command, state)
        return events

    def add(self, command: Command, state: State) -> None:
        """Records a tick that has been played already."""
        rules, packed = self.rules, self.rules.packing.pack(*command)
        self.state, self.result = state, rules.result(state)
        last = bytes(self._checksums[-CHECKSUM_BYTES:]) or seed_checksum(self.seed)
        self._commands += packed
        self._checksums += next_checksum(last, packed, rules.state_bytes(state))

    def replay(self) -> Replay:
        commands, checksums = bytes(self._commands), bytes(self._checksums)
        return msgspec.structs.replace(self._header, commands=commands, checksums=checksums)

    def rewound(self) -> "Tape[State]":
        return Tape(self.rules, msgspec.structs.replace(self._header, commands=b"", checksums=b""))


def blank_replay(
    game: str, seed: int, options: object, tunables: msgspec.Struct, level: dict[str, Any]
) -> Replay:
    return Replay(
        game=game,
        seed=seed,
        options=msgspec.json.decode(msgspec.json.encode(options)),
        tunables=msgspec.to_builtins(tunables),
        level=level,
        commands=b"",
        checksums=b"",
    )


def check_commands(rules: Rules[State], replay: Replay) -> None:
    """Refuses a replay with a bad command, before any of it is played."""
    if len(replay.commands) != rules.packing.size * replay.ticks:
        raise RefusedError("it does not have a command for every tick")
    parts = np.dtype([("", f"<{code}") for code in rules.packing.format.lstrip("<")])
    commands = np.frombuffer(replay.commands, parts)
    for name, (least, most) in zip(parts.names or (), rules.command_limits, strict=True):
        if (wrong := (commands[name] < least) | (commands[name] > most)).any():
            raise RefusedError(f"a command at tick {wrong.argmax() + 1} is out of range")


def command_at(rules: Rules[State], replay: Replay, tick: int) -> Command:
    """Returns the command of a tick, counted from 1."""
    return rules.packing.unpack_from(replay.commands, (tick - 1) * rules.packing.size)


def states_of(rules: Rules[State], replay: Replay) -> Iterator[State]:
    """The opening, then the state after each tick."""
    check_commands(rules, replay)
    yield (state := rules.opening)
    for command in rules.packing.iter_unpack(replay.commands):
        state, _ = rules.step(state, command)
        yield state


def verify(rules: Rules[State], replay: Replay, on_progress: Progress) -> Verdict:
    states, size = states_of(rules, replay), rules.packing.size
    state, checksum = next(states), seed_checksum(replay.seed)
    for tick, state in enumerate(states, 1):
        command = replay.commands[(tick - 1) * size : tick * size]
        checksum = next_checksum(checksum, command, rules.state_bytes(state))
        if checksum != replay.checksum(tick):
            return Verdict(tick, None)
        if tick % 100 == 0:
            on_progress(tick)
    return Verdict(None, rules.result(state))
