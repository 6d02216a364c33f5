"""Shows a run tick by tick, whoever is playing it: stage, dashboard, sounds and rumble."""

from engine import View
from engine.feedback import Feedback
from engine.frame import Frame
from engine.rect import Rect, Size
from game.common.player import Player
from game.common.runs import presenter
from game.labyrinth.cues import Cues
from game.labyrinth.hud import Dashboard
from game.labyrinth.recording import Trail
from game.labyrinth.rules import Rules
from game.labyrinth.state import State
from game.labyrinth.view.stage import Stage
from game.maze.choosing import Chosen


class Presenter(presenter.Presenter[State]):
    views = ("Your view", "The map")

    def __init__(self, rules: Rules, chosen: Chosen, trail: Trail, player: Player) -> None:
        super().__init__()
        self.stage = Stage(rules, player)
        self.dashboard = Dashboard(chosen, trail, player)
        self._cues = Cues(rules.level, self.feedback)
        self.followers = self.stage, self.dashboard, self._cues

    def take_feedback(self, now: float) -> Feedback:
        self.feedback.loops = self._cues.loops
        return self.feedback.take()

    def frame(self, now: float, size: Size, blend: float) -> Frame:
        frame = self.backdrop(now, size, blend)
        self.dashboard.paint(frame, size, shows_map=self.view == 1)
        return frame

    def backdrop(self, now: float, size: Size, blend: float) -> Frame:
        camera = self.stage.update(now, blend, size[0] / max(size[1], 1))
        return Frame(now, [View(self.stage.scene, camera, Rect(0, 0, *size))])
