"""Shows a run tick by tick, whoever is playing it: stage, dashboard, sounds and rumble."""

from engine import View
from engine.feedback import Feedback
from engine.frame import Frame, Inset
from engine.hud.hud import Hud
from engine.rect import Rect, Size
from game.common.player import Player
from game.common.runs import presenter
from game.hover import colours
from game.hover.cues import Cues
from game.hover.ghost import Ghost
from game.hover.hud import Dashboard, Layout
from game.hover.rules import Rules
from game.hover.state import State
from game.hover.view.stage import Stage
from game.maze.choosing import Chosen

MAP_SMOOTHING = 2  # it is drawn this much larger than it is shown, since its lines are thin


class Presenter(presenter.Presenter[State]):
    views = ("From the craft", "From above")

    def __init__(
        self, rules: Rules, chosen: Chosen, player: Player, ghost: Ghost | None = None
    ) -> None:
        super().__init__()
        self.stage = Stage(rules, player, ghost)
        self.dashboard = Dashboard(rules, chosen, has_ghost=ghost is not None)
        self._cues = Cues(rules, self.feedback)
        self._player = player
        self._hud = Hud()
        self.followers = self.stage, self.dashboard, self._cues

    def take_feedback(self, now: float) -> Feedback:
        self.feedback.loops = self._cues.loops
        return self.feedback.take()

    def frame(self, now: float, size: Size, blend: float) -> Frame:
        hud_size, is_replay = self._player.settings.hud_size, not self.dashboard.keys
        layout = Layout.of(size, hud_size, is_replay, has_mirror=not self.view)
        cameras, scene = self.stage.arrange(now, blend), self.stage.scene
        self.stage.nose.visible = True
        chart = layout.pixels(layout.map)
        above = View(scene, cameras.above, Rect(0, 0, *[chart.width * MAP_SMOOTHING] * 2))
        windscreen = View(
            scene, cameras.aloft if self.view else cameras.ahead, layout.pixels(layout.windscreen)
        )
        frame = Frame(now, [windscreen], [self._hud], colours.CONSOLE)
        frame.insets = insets = [Inset(above, chart, chart.width / 2, background=colours.NAVY)]
        if layout.mirror:
            mirror = layout.pixels(layout.mirror)
            behind = View(scene, cameras.behind, mirror._replace(left=0, top=0))
            insets.insert(0, Inset(behind, mirror, mirror.height / 4, mirrored=True))
        self._hud.begin(layout.scale, Rect(0, 0, *size))
        self.dashboard.paint(
            self._hud, layout, cameras, now, not self._player.settings.reduce_flashes
        )
        return frame

    def backdrop(self, now: float, size: Size, blend: float) -> Frame:
        self.stage.nose.visible = False
        return Frame(
            now, [View(self.stage.scene, self.stage.arrange(now, blend).ahead, Rect(0, 0, *size))]
        )
