"""When people's keys become moves: once all have chosen, or against a clock."""

import math
from collections import deque
from collections.abc import Mapping
from typing import Protocol

from engine.input.repeat import Repeater
from game.wars.rules.terms import Action

COUNT = 3
COUNT_SECONDS = 0.6
KEPT_KEYS = 2

Repeaters = Mapping[int, Repeater[Action]]  # each person's, by seat


class Playable(Protocol):
    def would_bump(self, seat: int, action: Action) -> bool: ...

    def move_now(self, seat: int, action: Action, now: float) -> None: ...

    def end_turn(self, chosen: Mapping[int, Action], now: float) -> None: ...


class Turns:
    """Nothing moves until every person has chosen. Until then, each may choose again."""

    count, ends = 0, math.inf

    def __init__(self, game: Playable, held: Repeaters) -> None:
        self._game, self._held = game, held
        self._chosen: dict[int, Action] = {}
        self._repeating: set[int] = set()  # the seats whose choice is only a held key's

    @property
    def awaited(self) -> tuple[int, ...]:
        return tuple(seat for seat in self._held if seat not in self._chosen)

    def press(self, seat: int, action: Action, now: float) -> None:
        self._repeating.discard(seat)
        self._choose(seat, action, now)

    def _choose(self, seat: int, action: Action, now: float) -> None:
        self._withdraw_released()
        self._chosen[seat] = action
        self._end_if_ready(now)

    def _end_if_ready(self, now: float) -> None:
        if self._chosen and not self.awaited:
            chosen, self._chosen = self._chosen, {}
            self._game.end_turn(chosen, now)

    def update(self, now: float) -> None:
        """A held key repeats, but stops short of a bump."""
        self._withdraw_released()
        self._end_if_ready(now)  # whoever was awaited may have left
        for seat, held in self._held.items():
            if seat not in self._chosen and (action := held.due(now)) is not None:
                if self._game.would_bump(seat, action):
                    held.stop()
                else:
                    self._repeating.add(seat)
                    self._choose(seat, action, now)

    def pause(self, now: float) -> None:
        self._chosen = {}

    def _withdraw_released(self) -> None:
        for seat in [seat for seat in self._repeating if not self._held[seat].is_held]:
            self._repeating.remove(seat)
            self._chosen.pop(seat, None)


class Live:
    """Each seat has one move a turn, which is played the moment that it is asked for."""

    awaited = ()

    def __init__(self, game: Playable, held: Repeaters, seconds: float) -> None:
        self.count = COUNT  # or 0 once play has begun
        self._game, self._held, self._seconds = game, held, seconds
        self._moved: set[int] = set()
        self._kept: deque[tuple[int, Action]] = deque()  # in the order of their pressing
        self._starts: float | None = None
        self.ends, self._left = math.inf, seconds  # when this turn ends, and what a pause left

    def press(self, seat: int, action: Action, now: float) -> None:
        if not self.count and sum(kept == seat for kept, _ in self._kept) < KEPT_KEYS:
            self._kept.append((seat, action))
            self._play_kept(now)

    def update(self, now: float) -> None:
        if self._starts is None:
            self._starts = now + COUNT * COUNT_SECONDS
        if self.count:
            self.count = max(math.ceil((self._starts - now) / COUNT_SECONDS - 1e-6), 0)
            self.ends = now + self._left
        if self.count:
            return
        self._repeat_held(now)
        if now >= self.ends - 1e-6:
            self._game.end_turn(dict.fromkeys(self._held, Action.WAIT), now)
            # Time that a stall took is not made up, so ships never move twice for a person's once.
            is_late = now - self.ends > self._seconds / 2
            self.ends, self._moved = (now if is_late else self.ends) + self._seconds, set()
            self._play_kept(now)
            self._repeat_held(now)

    def pause(self, now: float) -> None:
        """After a new count, the turn goes on with the time and the moves that it had left."""
        if not self.count:
            self._left = max(self.ends - now, 0)
        self.count, self._starts = COUNT, None
        self._kept.clear()

    def _play_kept(self, now: float) -> None:
        for seat, action in list(self._kept):
            if seat not in self._moved:
                self._kept.remove((seat, action))
                self._move(seat, action, now)

    def _repeat_held(self, now: float) -> None:
        for seat, held in self._held.items():
            action = None if seat in self._moved else held.due(now)
            if action is not None and not self._game.would_bump(seat, action):
                self._move(seat, action, now)

    def _move(self, seat: int, action: Action, now: float) -> None:
        self._moved.add(seat)
        self._game.move_now(seat, action, now)
