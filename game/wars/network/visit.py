"""A game that a host runs, as the people at one screen see and play it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from engine.audio.placing import Cue
from engine.feedback import Feedback
from engine.frame import Frame
from engine.hud.hud import Hud
from engine.input.events import Event
from engine.rect import Rect, Size
from game.common.errors import RefusedError
from game.common.plan import Plan
from game.common.player import Player
from game.common.runs.ending import FIRST
from game.common.text import LONGEST_NAME, plain
from game.wars import arenas
from game.wars.knowledge.report import Report
from game.wars.network import checking, messages
from game.wars.network.keys import Keys
from game.wars.playing.controls import Controls, asks_again
from game.wars.playing.places import plan_of
from game.wars.presentation.hud.dashboard import ControlHints
from game.wars.presentation.music import music_for
from game.wars.presentation.screen import Screen
from game.wars.presentation.split import sheet as sheets
from game.wars.presentation.split.split_screen import SplitScreen
from game.wars.presentation.words import waiting_for

WAITS_QUIETLY = 0.5  # seconds, before the screen says who is awaited


class Visit:
    def __init__(
        self,
        start: messages.Start,
        opening: messages.Reports,
        people: tuple[Player, Sequence[str]],
        send: Callable[[int, messages.Move], None],
        now: float,
    ) -> None:
        """`people` is the player, and the device of each if there are several."""
        self.feedback, self.is_cut, self.is_last = Feedback(), False, False
        self.play_again: Callable[[], object] | None = None  # which only a host can
        (self._player, devices), options = people, checking.options_from(start)
        self.options = options
        self._arena, self._match = arenas.from_rows(start.rows, plain(start.title)), options.match
        self._seats, self._turn_limit = max(len(devices), 1), start.turn_limit
        self._reports = reports = self._checked(opening)
        seats, seconds = len(self._match.seats), options.turn_ms / 1000 * self._match.is_live
        names = start.names or [f"Seat {seat}" for seat in range(seats)]
        self.names = tuple(plain(name)[:LONGEST_NAME] for name in names)
        tempers = tuple(map(plain, start.tempers or [""] * seats))
        self._keys = [
            Keys(Controls(self._player, device, seconds), report, send)
            for report, device in zip(reports, devices or [""], strict=True)
        ]
        self.screen: Screen | SplitScreen
        if devices:
            by_seat = {r.seat: device for r, device in zip(reports, devices, strict=True)}
            self.screen = SplitScreen(by_seat, self._player, self.feedback, seconds)
            self.screen.begin(reports, self.names, tempers)
        else:
            self.names = tuple(
                "You" if s == reports[0].seat else n for s, n in enumerate(self.names)
            )
            self.screen = Screen(self._arena, seats, self._player, self.feedback, seconds)
            self.screen.begin(reports[0], self.names, tempers)
        self._waiting, self._hud = messages.Waiting(0, (), (), 0), Hud()
        self._sheet: sheets.Sheet | None = None
        self._changed = now

    def show(self, message: messages.Reports, now: float) -> None:
        reports = self._checked(message)
        if [report.seat for report in reports] != [report.seat for report in self._reports]:
            raise RefusedError("its report is for another seat")
        self._reports, self._changed = reports, now
        if isinstance(self.screen, Screen):
            self.screen.show(reports[0], now)
        else:
            self.screen.show(reports, now)
        for keys, report in zip(self._keys, reports, strict=True):
            keys.show(report)

    def hear(self, waiting: messages.Waiting) -> list[str]:
        """Returns any news of people's coming and going."""
        if max((*waiting.awaited, *waiting.away), default=0) >= len(self.names):
            raise RefusedError("it awaits a seat that there is not")
        earlier, self._waiting = self._waiting, waiting
        if waiting.count != earlier.count:
            self.feedback.cues.append(Cue("count" if waiting.count else "go"))
        for keys in self._keys:
            keys.hear(waiting)
        moved = set(waiting.away) ^ set(earlier.away)
        return [
            f"The pilot is playing for {self.names[s]}"
            if s in waiting.away
            else f"{self.names[s]} is back"
            for s in sorted(moved - {report.seat for report in self._reports})
        ]

    def end(self, ending: messages.End) -> None:
        if ending.history and self._reports[0].winner is not None:
            ending.history.check(len(self.names))
            self._sheet = ending.history.sheet()

    def handle(self, event: Event, now: float) -> None:
        for keys in self._keys:
            action = keys.controls.action_for(event, self.screen.layout, now)
            if action is not None and self._is_open:
                keys.press(action)
        if self.play_again and self._sheet and now >= self._changed + sheets.IGNORES_INPUT:
            layout = self.screen.layout
            if isinstance(self.screen, Screen):
                layout = replace(layout, again_button=sheets.again_button(layout.view))
            if asks_again(event, layout):
                self.play_again()

    def update(self, now: float) -> Feedback:
        for keys in self._keys if self._is_open else ():
            keys.update(now)
        return self.feedback.take()

    def frame(self, now: float, size: Size) -> Frame:
        hints = [
            self._hints(k, r.seat, now) for k, r in zip(self._keys, self._reports, strict=True)
        ]
        if isinstance(self.screen, SplitScreen):
            return self.screen.frame(now, size, hints, (), self._sheet)
        report, area = self._reports[0], Rect(0, 0, *size)
        frame = self.screen.frame(now, area, hints[0] if report.winner is None else None)
        if self._sheet:
            key = self._player.prompts.label(FIRST) if self.play_again else ""
            words = (
                "The host has closed the game" if self.is_last else "The host starts the next game"
            )
            self._hud.begin(self.screen.layout.scale, area)
            view, seconds = self.screen.layout.view, now - self._changed
            sheets.show(self._hud, view, report, self.names, self._sheet, seconds, key, words)
            frame.huds = [*frame.huds, self._hud]
        return frame

    def backdrop(self, now: float, size: Size) -> Frame:
        return self.screen.backdrop(now, size)

    def plan(self) -> Plan:
        you, plan = self._reports[0].you, plan_of(self._arena, "")
        return plan._replace(you=(*you.place, you.facing)) if self._seats == 1 else plan

    @property
    def is_over(self) -> bool:
        return self._reports[0].winner is not None

    @property
    def music(self) -> str:
        return music_for(self._reports[0])

    @property
    def _is_open(self) -> bool:
        return not (self.is_cut or self._waiting.count or self.is_over)

    def _checked(self, message: messages.Reports) -> list[Report]:
        if len(message.reports) != self._seats:
            raise RefusedError("its reports are not of this screen's seats")
        return [checking.report_from(each, self._arena, self._match) for each in message.reports]

    def _hints(self, keys: Keys, seat: int, now: float) -> ControlHints:
        status = self._status(seat, now - self._changed)
        return keys.controls.prompts()._replace(countdown=self._waiting.count, status=status)

    def _status(self, seat: int, waited: float) -> str:
        awaited, people = self._waiting.awaited, len(self._match.players) - len(self._waiting.away)
        if self.is_cut:
            return "The connection is lost. Trying to rejoin…"
        if seat in self._waiting.away:
            return "The pilot is playing for you. Move to take over"
        left = math.ceil(self._turn_limit - waited) if self._turn_limit else 0
        clock = f": {left}" if 0 < left <= min(5, self._turn_limit - 1) else ""
        if not awaited or waited < WAITS_QUIETLY or (len(awaited) == people and not clock):
            return ""
        return ("Your move" if seat in awaited else waiting_for(awaited, self.names)) + clock
