"""A match as the people at one screen see and play it, wherever it is being run."""

import math
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any

from engine.audio.placing import Cue
from engine.frame import Frame
from engine.input.events import Event, Press
from engine.rect import Size
from engine.stopwatch import part
from game.common.plan import Plan
from game.common.player import Player
from game.common.runs.presenter import Presenter
from game.common.seating import DEVICES
from game.wars import messages
from game.wars.client.controls import Controls, moved_controls
from game.wars.client.ending import EndScreen, MatchEnd
from game.wars.client.hud.banners import Status
from game.wars.client.keys import Keys
from game.wars.client.screen import Screen
from game.wars.client.themes import plan_of
from game.wars.client.words import waiting_for, why_not
from game.wars.knowledge.report import Report
from game.wars.rules.options import Options
from game.wars.rules.seats import BOT, SHIP
from game.wars.rules.terms import Action

WAITS_QUIETLY = 0.5  # seconds, before a screen of one's own says who is awaited


class Client(Presenter[Any]):
    reports: list[Report]  # the latest, by pane

    def __init__(
        self,
        player: Player,
        send: Callable[[int, messages.Move], object] | None = None,
        follow: Callable[[int], object] = id,
    ) -> None:
        """`send` is given a pane's number and its move. With none, it shows no keys or advice.

        `follow` is given the seat that a watcher asks to see.
        """
        super().__init__()
        self.screen = Screen(player, self.feedback)
        self.news: deque[str] = deque()  # for whoever shows it to take
        self.ending: EndScreen | None = None
        self.is_cut = False  # off from its match
        self.is_watching = self.is_paused = False
        self.devices: tuple[str, ...] = ()  # by pane, where the options do not say
        self._player = player
        self._watched: Options | None = None
        self._follow = follow
        self._send = send
        self._has_named_keys = False
        self._refusals: dict[int, tuple[Report, str]] = {}  # by pane: said until its next report
        self._start: messages.Start | None = None  # until its first reports come

    @part("scene")
    def receive(self, message: messages.Message, now: float) -> None:
        match message:
            case messages.Start():
                self._start = message
            case messages.Reports(reports):
                self._show(reports, now)
            case messages.OwnMove(event):
                self.screen.show_early(event, self.reports, now)
            case messages.Waiting() if not self._start:
                self._hear(message)
            case messages.End() if isinstance(self.ending, MatchEnd):
                self.ending.history = message.history
            case messages.Standings() if isinstance(self.ending, MatchEnd):
                self.ending.show_standings(message, now)
            case messages.Roster():
                self.is_paused = bool(message.paused_by)
                self.devices = tuple(pick.device for pick in message.own)

    def handle(self, event: Event, now: float) -> None:
        for keys in self.keys:
            keys.handle(event, self.screen.layout, self._is_open, now)
        if self.ending:
            self.ending.handle(event, now)
        elif self.is_watching and isinstance(event, Press):
            self._follow_another(self._watchers_keys.action_for(event, self.screen.layout, now))

    def is_busy(self, now: float) -> bool:
        return bool(self.ending and self.ending.is_looking_back(now))

    def settle(self) -> None:
        if self.ending:
            self.ending.recap = None

    def repeat_held_keys(self, now: float) -> None:
        for keys in self.keys if self._is_open else ():
            keys.update(now)

    def frame(self, now: float, size: Size, blend: float = 1) -> Frame:
        hints = [
            keys.controls.hints(self.waiting.count * (not self.is_paused), self._status(pane, now))
            for pane, keys in enumerate(self.keys)
        ]
        return self.screen.frame(now, size, hints, self.ending)

    def backdrop(self, now: float, size: Size, blend: float = 1) -> Frame:
        return self.screen.backdrop(now, size)

    def plan(self) -> Plan:
        """With several people it shows nobody's place, since all can see it."""
        you = self.reports[0].you
        plan = plan_of(self.reports[0].arena)
        return plan._replace(you=(*you.place, you.facing)) if len(self.reports) == 1 else plan

    def as_shown(self, reports: list[Report]) -> list[Report]:
        """To a watcher, no racer is "you"."""
        return [each._replace(options=self._watched or each.options) for each in reports]

    @property
    def _is_open(self) -> bool:
        is_over = self.ending or self.reports[0].winner is not None
        return not (self.is_cut or self.waiting.count or is_over)

    def _show(self, reports: list[Report], now: float) -> None:
        if self._start:
            self._watched = (
                _with_no_people(self._start.options) if self._start.is_watching else None
            )
        self.reports = reports = self.as_shown(reports)
        self._changed = now
        if self._start:
            self._begin(self._start)
        else:
            self.screen.show(reports, now)
            for keys, report in zip(self.keys, reports, strict=False):
                keys.show(report)
        # A stage is only a part of a run, which has an ending of its own.
        if reports[0].winner is not None and not (
            self.ending or reports[0].options.rule_set.is_stage
        ):
            self.ending = MatchEnd(reports[0], self.names, self._you, now, self.waiting.away)

    def _begin(self, start: messages.Start) -> None:
        """Whoever has the screen to themselves is "You", but not one of several in a replay."""
        options = start.options
        is_shared = len(self.reports) > 1
        self.is_watching = start.is_watching
        send = None if start.is_watching else self._send
        is_own = start.seat in options.people and (send or len(options.people) == 1)
        is_own = is_own and not start.is_watching
        self._you = start.seat if is_own and not is_shared else None
        self.names = tuple("You" if s == self._you else name for s, name in enumerate(start.names))
        own = dict(enumerate(self.devices))
        devices = [
            (options.seats[report.seat].device or own.get(pane) or usual) if is_shared else ""
            for pane, (report, usual) in enumerate(zip(self.reports, DEVICES, strict=False))
        ]
        seconds = options.turn_seconds if send else 0
        self._watchers_keys = Controls(self._player)
        self.screen.begin(self.reports, self.names, start.tempers, devices, seconds)
        self.keys = [
            Keys(
                Controls(self._player, devices[pane], seconds, options.is_tactics),
                report,
                partial(send, pane),
                partial(self._refuse, pane),
            )
            for pane, report in enumerate(self.reports)
            if send
        ]
        if options.is_tactics and self.keys and options.people and not self._has_named_keys:
            self._has_named_keys = True
            self.news += moved_controls(self._player)
        self.waiting = messages.NOBODY_AWAITED
        self._turn_limit = start.turn_limit
        self._start = self.ending = None
        self.is_cut = False

    def _follow_another(self, action: Action | None) -> None:
        """The next to the left or the right that is still flying."""
        report, count = self.reports[0], len(self.names)
        if step := {Action.LEFT: -1, Action.RIGHT: 1}.get(action or Action.WAIT):
            seats = ((report.seat + step * n) % count for n in range(1, count))
            self._follow(next((seat for seat in seats if not report.is_out(seat)), report.seat))

    def _refuse(self, pane: int, action: Action) -> None:
        self.feedback.cues.append(Cue("empty"))
        self._refusals[pane] = self.reports[pane], why_not(self.reports[pane], action)

    def _hear(self, waiting: messages.Waiting) -> None:
        if waiting.count != self.waiting.count:
            self.feedback.cues.append(Cue("count" if waiting.count else "go"))
        for keys in self.keys:
            keys.hear(waiting)
        changed = set(waiting.away) ^ set(self.waiting.away)
        for pane in self.screen.panes if changed else ():
            pane.dashboard.mark_away(waiting.away)
        for seat in () if self.is_watching else sorted(changed - {r.seat for r in self.reports}):
            name = self.names[seat]
            is_away = seat in waiting.away
            self.news.append(f"A stand-in is flying for {name}" if is_away else f"{name} is back")
        self.waiting = waiting

    def _status(self, pane: int, now: float) -> Status | None:
        """Says who is awaited once anyone has chosen, and never what they chose."""
        seat = self.reports[pane].seat
        options = self.reports[pane].options
        awaited = self.waiting.awaited
        pad = self.keys[pane].controls.pad
        if self.is_cut:
            return Status("The connection is lost. Trying to rejoin…")
        if self.is_paused:
            return None
        if self.reports[pane].is_out(seat):
            return Status("You are out. The others fight on", is_yours=False)
        if pane in self._refusals and self._refusals[pane][0] is self.reports[pane]:
            return Status(self._refusals[pane][1])
        if seat in self.waiting.away:
            return Status("A stand-in is flying for you. Move to take over")
        if pad and pad not in self._player.prompts.pads and (awaited or options.is_live):
            return Status(f"Plug in pad {pad}")
        waited = now - self._changed
        if not awaited or (waited < WAITS_QUIETLY and len(self.reports) == 1):
            return None
        left = math.ceil(self._turn_limit - waited) if self._turn_limit else 0
        clock = f": {left}" if 0 < left <= min(5, self._turn_limit - 1) else ""
        if seat not in awaited:
            return Status(waiting_for(awaited, self.names) + clock, is_yours=False)
        has_chosen = set(options.people) - {*awaited, *self.waiting.away}
        return Status("Your move" + clock) if has_chosen or clock else None


def _with_no_people(options: Options) -> Options:
    return options.with_seats(
        [s if s.role is SHIP else s._replace(role=BOT) for s in options.seats]
    )
