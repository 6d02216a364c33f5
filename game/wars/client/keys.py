"""One person's keys, handed in as moves."""

from collections import deque
from collections.abc import Callable

from engine.input.events import Event, FocusLost
from game.wars.client.controls import Controls
from game.wars.client.hud.layout import Layout
from game.wars.knowledge.report import Report
from game.wars.messages import KEPT_KEYS, Move, Waiting
from game.wars.rules.snapshot import beyond
from game.wars.rules.terms import STEPS, Action


class Keys:
    def __init__(
        self,
        controls: Controls,
        report: Report,
        send: Callable[[Move], object],
        refuse: Callable[[Action], object],
    ) -> None:
        """`refuse` is given a move that cannot be made, which costs no turn."""
        self._refuse = refuse
        self.controls = controls
        self._report = report
        self._send = send
        self._kept: deque[Action] = deque()
        self._moved_on: int | None = None  # the last turn that it had a move for
        self._can_change = False  # the match has that move, and is waiting for another person's
        self._is_repeat = False  # that move was only a held key's

    def handle(self, event: Event, layout: Layout, is_open: bool, now: float) -> None:
        """While play is not open it only follows what is held."""
        action = self.controls.action_for(event, layout, now)
        if isinstance(event, FocusLost):
            self._moved_on = None
            self._kept.clear()
        elif action is not None and is_open:
            self._press(action)
        elif self._is_repeat and self._can_change and not self.controls.repeater.is_held:
            self._move(None)

    def update(self, now: float) -> None:
        """A held key repeats once a turn, and stops short of a bump or of danger."""
        if self._moved_on == self._report.turn or (step := self.controls.repeater.due(now)) is None:
            return
        you = self._report.you
        is_safe = not self._report.dangers_at(beyond(you.place, you.facing + STEPS[step]))
        if self._report.is_free(STEPS[step]) and is_safe and step not in self._report.refused:
            self._move(step, is_repeat=True)
        elif not self._report.options.is_live:
            self.controls.repeater.stop()

    def show(self, report: Report) -> None:
        self._report = report
        self._can_change = False
        if not report.is_new_turn and any(event.seat == report.seat for event in report.events):
            self._moved_on = report.turn  # by a key that the match had kept
        if report.stops_key_repeat() or report.has_reached_an_opening():
            self.controls.repeater.stop()
        if self._kept:
            self._move(self._kept.popleft())

    def hear(self, waiting: Waiting) -> None:
        people = set(waiting.awaited) & set(self._report.options.people)
        is_handed_in = waiting.turn == self._moved_on and self._report.seat not in people
        self._can_change = is_handed_in and bool(people)
        while self._can_change and self._kept:
            self._move(self._kept.popleft())

    def _press(self, action: Action) -> None:
        """At turns, a key is kept while the last is on its way, or it would come too late."""
        has_no_turns = self._report.options.is_live or not self._report.options.people
        if has_no_turns or self._moved_on != self._report.turn or self._can_change:
            self._move(action)
        elif len(self._kept) < KEPT_KEYS:
            self._kept.append(action)

    def _move(self, action: Action | None, is_repeat: bool = False) -> None:
        if action in self._report.refused and self._report.options.people:
            self._kept.clear()  # since they were meant to follow it
            self._refuse(action)
            return
        self._is_repeat = is_repeat
        self._moved_on = None if action is None else self._report.turn
        self._send(Move(self._report.turn, action))
