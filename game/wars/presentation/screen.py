"""One seat's screen: its view of the arena, its HUD, its sounds and its rumble."""

from engine import View
from engine.feedback import Feedback
from engine.frame import Frame
from engine.hud.hud import Hud
from engine.rect import Rect, Size
from game.common.palette import NIGHT
from game.common.player import Player
from game.wars.knowledge.report import Report
from game.wars.presentation.cues import cues_for, rumble_for
from game.wars.presentation.hud.banners import paint_watching
from game.wars.presentation.hud.dashboard import ControlHints, Dashboard
from game.wars.presentation.hud.layout import layout_for
from game.wars.presentation.view.drifting import drifting_camera
from game.wars.presentation.view.stage import Stage
from game.wars.rules.arena import Arena
from game.wars.rules.snapshot import Snapshot


class Screen:
    """It describes only its own area of the window."""

    def __init__(
        self, arena: Arena, seats: int, player: Player, feedback: Feedback, turn_seconds: float = 0
    ) -> None:
        self.stage = Stage(arena, seats, player, turn_seconds)
        self.layout = layout_for(Rect(0, 0, 1280, 720))  # until its first frame
        self._player, self._feedback = player, feedback
        self._hud = Hud()

    def begin(self, report: Report, names: tuple[str, ...], tempers: tuple[str, ...]) -> None:
        """Cuts to a report, with nothing left over from the last."""
        self.names = names
        self.stage.begin(report)
        self.dashboard = Dashboard(report, names, tempers, self._player, self.stage)
        self._feedback.take()

    def show(self, report: Report, now: float) -> None:
        self.stage.show(report, now)
        self.dashboard.show(report, now)
        self._feedback.cues += cues_for(report)
        if rumble := rumble_for(report):
            self._feedback.rumbles.append(rumble)

    def frame(self, now: float, area: Rect, prompts: ControlHints | None = None) -> Frame:
        """`area` is in pixels. Advice and keys are shown only if there are prompts."""
        self._lay_out(area)
        view = View(self.stage.scene, self.stage.arrange(now), self.layout.view_pixels)
        self.dashboard.paint(self._hud, self.layout, now, prompts)
        return Frame(now, [view], [self._hud], NIGHT)

    def plan(
        self, now: float, area: Rect, board: Snapshot, prompts: ControlHints | None, veils: bool
    ) -> Frame:
        """The whole board from above, for a replay. It `veils` what this seat did not know."""
        self._lay_out(area)
        self.dashboard.paint_plan(self._hud, self.layout, now, board, veils)
        if prompts:
            self._hud.show(paint_watching, self.layout.footer, prompts.keys)
        return Frame(now, [], [self._hud], NIGHT)

    def backdrop(self, now: float, size: Size, drifts: bool = False) -> Frame:
        camera = self.stage.arrange(now)
        camera = drifting_camera(self.stage.arena, now) if drifts else camera
        view = View(self.stage.scene, camera, Rect(0, 0, *size))
        return Frame(now, [view], background=NIGHT)

    def _lay_out(self, area: Rect) -> None:
        self.layout = layout_for(area, self._player.settings.hud_size)
        self._hud.begin(self.layout.scale, area)
