"""A screen of one to four panes. Each is one seat's view of the arena, HUD, sounds and rumble."""

from collections.abc import Generator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from engine import View
from engine.audio.placing import Cue
from engine.feedback import Feedback
from engine.frame import Frame
from engine.hud.hud import Hud
from engine.rect import Point, Rect, Size
from game.common.captions import Captions
from game.common.player import Player
from game.common.seating import DEVICES, pad_of
from game.common.widgets import NIGHT
from game.wars.client.cues import cues_for, first_cue, once_each, rumble_for
from game.wars.client.ending import EndScreen
from game.wars.client.hud import plan
from game.wars.client.hud.cockpit import Cockpit
from game.wars.client.hud.dashboard import ControlHints, Dashboard
from game.wars.client.hud.layout import layout_for, split_for
from game.wars.client.hud.strip import paint_strip
from game.wars.client.sounds import CAPTIONS
from game.wars.client.view.hulls import hull_mesh
from game.wars.client.view.motion import drifting_camera
from game.wars.client.view.scenery import building
from game.wars.client.view.stage import Stage
from game.wars.client.view.tactics_stage import TacticsStage
from game.wars.knowledge.report import Report
from game.wars.rules.events import SHOTS, Event
from game.wars.rules.terms import Kind

CAPTION_PLACES = ((-12, 70), (-12, 98))  # in a pane of a shared screen
SHOWN_EARLY = (Kind.STEP, Kind.TURN, Kind.BUMP, Kind.EMPTY, Kind.ATTACK, Kind.PARRY, *SHOTS)


class Vantage(Enum):
    """All but the first need reports that hold the whole board."""

    COCKPIT = auto()
    ABOVE = auto()
    VEILED = auto()  # from above, and dark where the seat knew nothing
    DRIFTING = auto()  # through the arena, behind a menu


class Pane(NamedTuple):
    stage: Stage
    dashboard: Dashboard
    hud: Hud
    captions: Captions
    device: str  # or "" if it has the screen, and every device, to itself


def drifting_view(stage: Stage, now: float, size: Size) -> View:
    return View(stage.scene, drifting_camera(stage.arena, now), Rect(0, 0, *size))


class Screen:
    vantage = Vantage.COCKPIT

    def __init__(self, player: Player, feedback: Feedback) -> None:
        self.panes: list[Pane] = []
        self._player = player
        self._feedback = feedback
        self._hud = Hud()  # over all of the panes
        self._built: dict[object, list[Stage]] = {}  # by what they were built for
        self._size = 1280, 720  # until its first frame

    def preparing(self, opening: Report) -> Generator[None, None, Stage]:
        """Builds a scene that `begin` may soon need, in steps that each fit in a frame."""
        for hull in opening.options.seat_hulls:
            hull_mesh(hull.name)
            yield
        yield from building(opening.arena)
        (stage,) = self._stages_for([opening], 0)
        yield
        stage.begin(opening)
        return stage

    def _stages_for(self, reports: Sequence[Report], turn_seconds: float) -> list[Stage]:
        arena, options = reports[0].arena, reports[0].options
        looks = tuple((hull.name, hull.shield) for hull in options.seat_hulls)
        needs = arena, len(reports), looks, options.rule_set, turn_seconds
        if needs not in self._built:
            staged = TacticsStage if options.is_tactics else Stage
            self._built[needs] = [
                staged(arena, options, self._player, turn_seconds) for _ in reports
            ]
        return self._built[needs]

    def begin(
        self,
        reports: Sequence[Report],
        names: tuple[str, ...],
        tempers: tuple[str, ...],
        devices: Sequence[str] = ("",),
        turn_seconds: float = 0,
    ) -> None:
        """Cuts to a report for each pane, with nothing left over from the last."""
        stages = self._stages_for(reports, turn_seconds)
        self._built = {needs: each for needs, each in self._built.items() if each is stages}
        self._is_shared = self._feedback.is_captioned = len(reports) > 1
        kind = Cockpit if self._is_shared else Dashboard
        self.panes = []
        self._heard_early: list[str] = []
        for report, stage, device in zip(reports, stages, devices, strict=True):
            stage.begin(report)
            dashboard = kind(report, names, tempers, self._player, stage)
            self.panes.append(Pane(stage, dashboard, Hud(), Captions(CAPTIONS), device))
        self._lay_out(self._size)
        self._feedback.take()

    def show_early(self, event: Event, reports: Sequence[Report], now: float) -> None:
        """One's own move is seen and heard at once. `reports` are still those of the last turn."""
        for pane, report, lean in zip(self.panes, reports, self._split.leans, strict=True):
            if report.seat == event.seat and event.kind in SHOWN_EARLY:
                pane.stage.show_early(event, now)
                if cue := first_cue(event, report):
                    self._feedback.cues.append(cue._replace(lean=lean))
                    self._heard_early.append(cue.name)

    def show(self, reports: Sequence[Report], now: float) -> None:
        heard: list[Cue] = []
        for pane, report, lean in zip(self.panes, reports, self._split.leans, strict=True):
            pane.stage.show(report, now)
            pane.dashboard.show(report, now)
            cues = list(cues_for(report))
            heard += (cue._replace(lean=lean) for cue in cues)
            if self._is_shared and self._player.settings.captions:
                pane.captions.add(cues, now)
            pad = pad_of(pane.device)
            if (rumble := rumble_for(report)) and (pad or not self._is_shared):
                self._feedback.rumbles.append(rumble._replace(pad=pad))
        for name in self._heard_early:
            if early := next((cue for cue in heard if cue.name == name), None):
                heard.remove(early)
        self._heard_early = []
        self._feedback.cues += once_each(heard) if self._is_shared else heard

    def frame(
        self,
        now: float,
        size: Size,
        hints: Sequence[ControlHints] = (),
        ending: EndScreen | None = None,
    ) -> Frame:
        """Advice and keys are shown only if there are hints."""
        self._lay_out(size)
        first = self.panes[0]
        if ending and ending.finale and now >= ending.finale.begins:
            is_calm, whole = self._player.settings.reduce_motion, Rect(0, 0, *size)
            view = View(first.stage.scene, ending.finale.arrange(first.stage, now, is_calm), whole)
            self._hud.begin(self.layout.scale, whole)
            ending.paint(self._hud, self._hud.screen, now, is_calm)
            return Frame(now, [view], [self._hud] * bool(self._hud.panels), NIGHT)
        own = hints[0] if hints else None
        is_above = self.vantage in (Vantage.ABOVE, Vantage.VEILED)
        areas = self._split.views if self._is_shared else [self.layout.view_pixels]
        views = [] if is_above else self._views(now, areas)
        for pane, area in zip(self.panes, self._split.views, strict=True):
            pane.hud.begin(self.layout.scale, area)
        self._hud.begin(self.layout.scale, Rect(0, 0, *size))
        if self._is_shared:
            self._paint_shared(now, hints)
        elif is_above:
            first.dashboard.paint_plan(
                first.hud, self.layout, now, own, self.vantage is Vantage.VEILED
            )
        else:
            first.dashboard.paint(first.hud, self.layout, now, own)
        if ending and (ending.buttons or not is_above):
            foot = self._split.strip.top if self._is_shared else self.layout.view.bottom
            ending.paint(
                self._hud,
                self._hud.screen._replace(height=foot),
                now,
                self._player.settings.reduce_motion,
            )
        charts = [pane.dashboard.chart for pane in self.panes if self._has_chart]
        huds = [pane.hud for pane in self.panes] + charts + [self._hud] * bool(self._hud.panels)
        return Frame(now, views, huds, NIGHT)

    @property
    def spare_corner(self) -> tuple[Point, float]:
        """A bottom left corner that holds nothing, and the width that there is."""
        if self._is_shared:
            return (8, self._split.strip.top - 104), self._split.strip.width / 2 - 190
        return (8, self.layout.view.bottom - 6), self.layout.view.width / 2 - 210

    def backdrop(self, now: float, size: Size) -> Frame:
        self._lay_out(size)
        views = self._views(now, self._split.views)
        if self.vantage is Vantage.DRIFTING and not self._is_shared:
            views = [drifting_view(self.panes[0].stage, now, size)]
        return Frame(now, views, background=NIGHT)

    def _views(self, now: float, areas: Sequence[Rect]) -> list[View]:
        return [
            View(
                pane.stage.scene,
                pane.stage.arrange(now, self._is_shared, max(area.width, 1) / max(area.height, 1)),
                area,
            )
            for pane, area in zip(self.panes, areas, strict=True)
        ]

    def _lay_out(self, size: Size) -> None:
        self._size = size
        self._has_chart = self.panes[0].dashboard.has_chart
        self.layout = layout_for(size, self._player.settings.hud_size, self._has_chart)
        self._split = split_for(size, len(self.panes), self._player.settings.hud_size)

    def _paint_shared(self, now: float, hints: Sequence[ControlHints]) -> None:
        for pane, own in zip(self.panes, hints, strict=True):
            assert isinstance(pane.dashboard, Cockpit)
            pane.dashboard.paint_in(pane.hud, now, own, DEVICES[pane.device])
            pane.captions.paint(pane.hud, CAPTION_PLACES, now)
        report, rows, *_ = self.panes[0].dashboard.latest
        self._hud.show(paint_strip, self._split.strip, rows, report.options)
        if spare := self._split.spare:
            self._hud.show(plan.paint_walls, spare.grown(-16), report.arena)
