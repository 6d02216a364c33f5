"""One person's keys, sent to a host as moves."""

from collections import deque
from collections.abc import Callable
from typing import cast

from game.wars.knowledge.report import Report
from game.wars.network.messages import ActionName, Move, Waiting
from game.wars.playing.controls import Controls
from game.wars.playing.pacing import KEPT_KEYS
from game.wars.rules.terms import FACING_STEPS, Action


class Keys:
    def __init__(
        self, controls: Controls, report: Report, send: Callable[[int, Move], None]
    ) -> None:
        self.controls, self._report, self._send = controls, report, send
        self._kept: deque[Action] = deque()
        self._sent_on = 0  # a turn
        self._is_received = False  # that move is, and the host awaits someone else

    def press(self, action: Action) -> None:
        """At turns, a key is kept while the last is on its way, or it would come too late."""
        if self._report.match.is_live or self._sent_on != self._report.turn or self._is_received:
            self._move(action)
        elif len(self._kept) < KEPT_KEYS:
            self._kept.append(action)

    def show(self, report: Report) -> None:
        self._report, self._is_received = report, False
        if report.stops_key_repeat():
            self.controls.repeater.stop()
        if self._kept:
            self._move(self._kept.popleft())

    def hear(self, waiting: Waiting) -> None:
        self._is_received = (
            waiting.turn == self._sent_on and self._report.seat not in waiting.awaited
        )
        while self._is_received and self._kept:
            self._move(self._kept.popleft())

    def update(self, now: float) -> None:
        """A held key repeats once a turn, and stops short of a bump."""
        if self._sent_on != self._report.turn:
            action = self.controls.repeater.due(now)
            if action is not None and not self._would_bump(action):
                self._move(action)

    def _move(self, action: Action) -> None:
        self._sent_on = self._report.turn
        self._send(self._report.seat, Move(self._sent_on, cast(ActionName, action.name.lower())))

    def _would_bump(self, action: Action) -> bool:
        report, way = self._report, 1 if action is Action.FORWARD else -1
        step_x, step_y = FACING_STEPS[report.you.facing]
        x, y = report.you.x + way * step_x, report.you.y + way * step_y
        is_taken = any(racer and racer[:2] == (x, y) for racer in report.racers)
        return is_taken or not report.arena.is_open[y, x]
