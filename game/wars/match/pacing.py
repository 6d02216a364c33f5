"""When the moves that are handed in are played: once all have chosen, or against a clock."""

import math
from collections import deque
from collections.abc import Collection

from game.wars.messages import KEPT_KEYS
from game.wars.rules.terms import Action

COUNT = 3
COUNT_SECONDS = 0.6


class Turns:
    """Nothing moves until every seat has chosen. Until then, each may choose again."""

    count = 0
    ends = math.inf

    def __init__(self, limit: float, idle_seconds: float) -> None:
        """A turn lasts `limit` at most, unless that is 0, and `idle_seconds` with no person."""
        self.chosen: dict[int, Action] = {}
        self.began = -math.inf
        self._limit = limit or math.inf
        self._idle_seconds = idle_seconds

    def hand_in(self, seat: int, action: Action | None) -> None:
        if action is None:
            self.chosen.pop(seat, None)
        else:
            self.chosen[seat] = action

    def next_key(self) -> tuple[int, Action] | None:
        """A move to play at once, ahead of the rest of its turn."""
        return None

    def awaited(self, present: Collection[int]) -> tuple[int, ...]:
        return tuple(sorted(seat for seat in present if seat not in self.chosen))

    def is_due(self, now: float, present: Collection[int], has_people: bool) -> bool:
        if self.awaited(present):
            return now >= self.began + self._limit
        return has_people or now >= self.began + self._idle_seconds

    def begin_turn(self, now: float) -> None:
        self.chosen = {}
        self.began = now

    def pause(self, now: float, people: Collection[int]) -> None:
        """People choose afresh. A bot is asked only once, so its move stands."""
        self.chosen = {seat: each for seat, each in self.chosen.items() if seat not in people}


class Live(Turns):
    """Each seat has one move a turn, which is played the moment that it is handed in."""

    def __init__(self, seconds: float) -> None:
        super().__init__(0, 0)
        self.count = COUNT  # or 0 once play has begun
        self._seconds = self._left = seconds  # of a turn, and of this one when it was paused
        self._kept: deque[tuple[int, Action]] = deque()  # in the order of their pressing
        self._starts: float | None = None

    def hand_in(self, seat: int, action: Action | None) -> None:
        has_room = sum(kept == seat for kept, _ in self._kept) < KEPT_KEYS
        if action is not None and has_room and not self.count:
            self._kept.append((seat, action))

    def next_key(self) -> tuple[int, Action] | None:
        for seat, action in self._kept:
            if seat not in self.chosen:
                self._kept.remove((seat, action))
                self.chosen[seat] = action
                return seat, action
        return None

    def awaited(self, present: Collection[int]) -> tuple[int, ...]:
        return ()

    def is_due(self, now: float, present: Collection[int], has_people: bool) -> bool:
        if self._starts is None:
            self._starts = now + COUNT * COUNT_SECONDS
        if self.count:
            self.count = max(math.ceil((self._starts - now) / COUNT_SECONDS - 1e-6), 0)
            self.ends = math.inf if self.count else now + self._left
        return now >= self.ends - 1e-6

    def begin_turn(self, now: float) -> None:
        """Time that a stall took is not made up, so ships never move twice for a person's once."""
        super().begin_turn(now)
        is_on_time = abs(now - self.ends) <= self._seconds / 2
        self.ends = (self.ends if is_on_time else now) + self._seconds

    def pause(self, now: float, people: Collection[int]) -> None:
        """After a new count, the turn goes on with the time and the moves that it had left."""
        if not self.count:
            self._left = max(self.ends - now, 0)
        self.count = COUNT
        self._starts = None
        self._kept = deque(key for key in self._kept if key[0] not in people)
