"""Several people's views, with one table between them."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from engine import View
from engine.audio.placing import Cue
from engine.feedback import Feedback
from engine.frame import Frame
from engine.hud.hud import Hud
from engine.rect import Rect, Size
from game.common.captions import Captions
from game.common.lobby import DEVICE_NAMES
from game.common.palette import NIGHT
from game.common.player import Player
from game.common.runs.ending import FIRST
from game.wars.knowledge.report import Report
from game.wars.presentation.cues import cues_for, rumble_for
from game.wars.presentation.hud import plan, table
from game.wars.presentation.hud.dashboard import ControlHints
from game.wars.presentation.hud.layout import layout_for
from game.wars.presentation.sounds import CAPTIONS
from game.wars.presentation.split import sheet as sheets
from game.wars.presentation.split.cockpit import Cockpit
from game.wars.presentation.split.panes import panes_for
from game.wars.presentation.split.strip import paint_strip
from game.wars.presentation.view.stage import Stage
from game.wars.presentation.words import waiting_for

LEAN = 1.2  # times how far from the middle a view is
CAPTION_PLACES = ((-12, 70), (-12, 98))
# What an onlooker hears of a thing, and what those who had a part in it do.
SECOND_HAND = {
    "ship-kill": {"kill", "destroyed"},
    "ship-gem": {"gem"},
    "ship-plunder": {"plunder", "robbed"},
    "lose": {"win"},
}


class SplitScreen:
    def __init__(
        self, devices: Mapping[int, str], player: Player, feedback: Feedback, turn_seconds: float
    ) -> None:
        """`devices` has each person's, by seat."""
        self._devices, self._player, self._feedback = list(devices.values()), player, feedback
        self._turn_seconds, self._hud = turn_seconds, Hud()
        self._huds = [Hud() for _ in devices]
        self._stages: list[Stage] = []
        feedback.is_captioned = True
        self._lay_out((1280, 720))  # until its first frame

    def begin(
        self, reports: Sequence[Report], names: tuple[str, ...], tempers: tuple[str, ...]
    ) -> None:
        arena, player = reports[0].arena, self._player
        if not self._stages or self._stages[0].arena is not arena:
            self._stages = [Stage(arena, len(names), player, self._turn_seconds) for _ in reports]
        self._cockpits = []
        for report, stage in zip(reports, self._stages, strict=True):
            stage.begin(report)
            self._cockpits.append(Cockpit(report, names, tempers, player, stage))
        self._captions = [Captions(CAPTIONS) for _ in reports]
        self._names, self._tempers = names, tempers
        self._take(reports, -math.inf)
        self._feedback.take()

    def show(self, reports: Sequence[Report], now: float) -> None:
        heard: list[Cue] = []
        for index, report in enumerate(reports):
            self._stages[index].show(report, now)
            self._cockpits[index].show(report, now)
            cues, lean = list(cues_for(report)), max(min(LEAN * self._panes.lean(index), 0.9), -0.9)
            heard += (cue._replace(lean=lean) for cue in cues)
            if self._player.settings.captions:
                self._captions[index].add(cues, now)
            if (rumble := rumble_for(report)) and (pad := self._pad_of(index)):
                self._feedback.rumbles.append(rumble._replace(pad=pad))
        self._feedback.cues += once_each(heard)
        self._take(reports, now)

    def frame(
        self,
        now: float,
        size: Size,
        hints: Sequence[ControlHints],
        awaited: tuple[int, ...],
        sheet: sheets.Sheet | None,
    ) -> Frame:
        frame, report = self.backdrop(now, size), self._reports[0]
        for index, (hud, area) in enumerate(zip(self._huds, self._panes.views, strict=True)):
            hud.begin(self._panes.scale, area)
            own = hints[index]._replace(status=hints[index].status or self._status(index, awaited))
            self._cockpits[index].paint_in(hud, now, own, DEVICE_NAMES[self._devices[index]])
            self._captions[index].paint(hud, CAPTION_PLACES, now)
        self._hud.begin(self._panes.scale, Rect(0, 0, *size))
        self._hud.show(paint_strip, self._panes.strip, self._rows, report.match)
        if spare := self._panes.spare:
            self._hud.show(plan.paint_walls, spare.grown(-16), report.arena)
        if sheet:
            area, key = (
                self._hud.screen._replace(height=self._panes.strip.top),
                self._player.prompts.label(FIRST),
            )
            sheets.show(self._hud, area, report, self._names, sheet, now - self._changed, key)
        frame.huds = [*self._huds, self._hud]
        return frame

    def backdrop(self, now: float, size: Size) -> Frame:
        self._lay_out(size)
        views = zip(self._stages, self._panes.views, strict=True)
        return Frame(
            now,
            [View(s.scene, s.arrange(now, is_shared=True), area) for s, area in views],
            background=NIGHT,
        )

    def _take(self, reports: Sequence[Report], now: float) -> None:
        self._reports, self._changed = reports, now
        self._rows = table.rows_of(reports[0], self._names, self._tempers)

    def _lay_out(self, size: Size) -> None:
        hud_size = self._player.settings.hud_size
        self._panes = panes_for(size, len(self._huds), hud_size)
        strip = self._panes.strip
        again = sheets.again_button(Rect(0, 0, strip.width, strip.top))
        self.layout = replace(layout_for(Rect(0, 0, *size), hud_size), again_button=again)

    def _pad_of(self, index: int) -> int:
        device = self._devices[index]
        return int(device[3:]) if device.startswith("pad") else 0

    def _status(self, index: int, awaited: tuple[int, ...]) -> str:
        """Says who is awaited once anyone has chosen, and never what they chose."""
        pad = self._pad_of(index)
        if pad and pad not in self._player.prompts.pads and (awaited or self._turn_seconds):
            return f"Plug in pad {pad}"
        if len(awaited) in (0, len(self._huds)):
            return ""
        if self._reports[index].seat in awaited:
            return "Your move"
        return waiting_for(awaited, self._names)


def once_each(cues: Sequence[Cue]) -> Iterator[Cue]:
    """What several people hear is played once: for whoever had a part in it, or the nearest."""
    names, played = {cue.name for cue in cues}, set()
    for cue in sorted(cues, key=lambda cue: math.hypot(cue.right, cue.ahead)):
        if cue.name in ("win", "lose"):
            cue = cue._replace(lean=0)
        is_shared = cue.name.startswith("ship-") or cue.name in ("win", "lose")
        if not (is_shared and (cue.name in played or names & SECOND_HAND.get(cue.name, set()))):
            played.add(cue.name)
            yield cue
