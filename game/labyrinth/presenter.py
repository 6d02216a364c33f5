"""Shows a run tick by tick, whoever is playing it: stage, dashboard, sounds and rumble."""

from collections.abc import Sequence

from engine.frame import Frame, View
from engine.rect import Rect, Size
from game.common.contract import Player
from game.common.live.presenting import Ensemble
from game.labyrinth.cues import Cues
from game.labyrinth.hud import Dashboard
from game.labyrinth.recording import Trail
from game.labyrinth.rules import Rules
from game.labyrinth.state import State
from game.labyrinth.view.stage import Stage
from game.maze.choosing import Chosen


class Presenter(Ensemble[State]):
    views: Sequence[str] = ("Your view", "The map")

    def __init__(self, rules: Rules, chosen: Chosen, trail: Trail, player: Player) -> None:
        self.stage = Stage(rules, player)
        self.dashboard = Dashboard(chosen, trail, player)
        self._cues = Cues(rules.level)
        super().__init__(self.stage, self.dashboard, self._cues)

    def frame(self, now: float, size: Size, view: int, blend: float) -> Frame:
        frame = self.backdrop(now, size, blend)
        self.dashboard.paint(frame, size, shows_map=view == 1)
        self._cues.outbox.empty_into(frame)
        frame.drones = self._cues.drones
        return frame

    def backdrop(self, now: float, size: Size, blend: float) -> Frame:
        camera = self.stage.update(now, blend, size[0] / max(size[1], 1))
        return Frame(now, [View(self.stage.scene, camera, Rect(0, 0, *size))])
