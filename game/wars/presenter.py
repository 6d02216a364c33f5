"""Shows a game turn by turn, whoever is playing it: stage, dashboard, sounds and rumble."""

from collections.abc import Sequence

from engine.audio.placing import Cue
from engine.frame import Frame, Rumble, View
from engine.hud.hud import Hud
from engine.rect import Rect, Size
from engine.stopwatch import part
from game.common.contract import Player
from game.common.palette import NIGHT
from game.wars.controls import Controls
from game.wars.cues import cues_for, rumble_for
from game.wars.hud.dashboard import Dashboard
from game.wars.hud.layout import layout_for
from game.wars.names import racer_names
from game.wars.race import Move
from game.wars.report import report_on
from game.wars.state import Board
from game.wars.terms import YOU
from game.wars.view.stage import Stage


class Presenter:
    def __init__(self, board: Board, player: Player) -> None:
        self.stage = Stage(board.hall.size, player)
        self.hud = Hud()
        self.layout = layout_for((1280, 720))
        self._player = player
        self.begin(board)

    def begin(self, board: Board) -> None:
        """Cuts to a board, with nothing left over from the last."""
        self.report = report_on(board)
        self.names = racer_names(int(board.seed[0]))
        self.stage.begin(self.report)
        self.dashboard = Dashboard(self.report, self.names, self._player)
        self.hush()

    def hush(self) -> None:
        self._cues: list[Cue] = []
        self._rumble: Rumble | None = None

    @part("scene")
    def show(self, moves: Sequence[Move], now: float) -> None:
        self.report = report = report_on(moves[-1].after, moves, self.report)
        self.stage.show(report, now)
        self.dashboard.show(report, now)
        self._cues += cues_for(report)
        self._rumble = rumble_for(report) or self._rumble

    def frame(
        self, now: float, size: Size, seat: int | None = YOU, controls: Controls | None = None
    ) -> Frame:
        """Through a seat's eyes, or with no seat from above. Prompts show only with controls."""
        self.layout = layout = layout_for(size, self._player.settings.hud_size)
        camera = self.stage.update(now, seat or YOU)
        views = [] if seat is None else [View(self.stage.scene, camera, layout.view_pixels)]
        self.dashboard.paint(self.hud, layout, self.stage, now, seat, controls)
        frame = Frame(now, views, self.hud, NIGHT, self._cues, self._rumble)
        self.hush()
        return frame

    def backdrop(self, now: float, size: Size) -> Frame:
        self.hush()
        view = View(self.stage.scene, self.stage.update(now), Rect(0, 0, *size))
        return Frame(now, [view], background=NIGHT)
