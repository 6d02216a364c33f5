from collections.abc import Hashable
from typing import Generic, TypeVar

Command = TypeVar("Command")


class Repeater(Generic[Command]):
    """Repeats the command of one held control. Repeats that a slow frame misses are not owed."""

    def __init__(self, delay: float, interval: float) -> None:
        self._delay = delay
        self._interval = interval
        self._held: tuple[Hashable, Command] | None = None
        self._due = 0.0

    @property
    def is_held(self) -> bool:
        return self._held is not None

    def hold(self, holder: Hashable, command: Command, now: float) -> None:
        self._held = (holder, command)
        self._due = now + self._delay

    def release(self, holder: Hashable) -> None:
        if self._held and self._held[0] == holder:
            self.stop()

    def stop(self) -> None:
        self._held = None

    def due(self, now: float) -> Command | None:
        if not self._held or now < self._due:
            return None
        fell_behind = now - self._due > self._interval / 2
        self._due = (now if fell_behind else self._due) + self._interval
        return self._held[1]
