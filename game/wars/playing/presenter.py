"""Joins a game to one seat's screen: each turn becomes a report, and the screen shows that."""

from engine.frame import Frame
from engine.rect import Rect, Size
from engine.stopwatch import part
from game.common.player import Player
from game.common.runs import presenter
from game.common.runs.rules import Events
from game.wars.knowledge.reporting import Reporter
from game.wars.playing.controls import Controls
from game.wars.presentation.names import racer_names
from game.wars.presentation.screen import Screen
from game.wars.rules.state import Board


class Presenter(presenter.Presenter[Board]):
    """Shows any seat's view, or in a replay the whole board from above."""

    def __init__(self, board: Board, player: Player, controls: Controls | None = None) -> None:
        super().__init__()
        self.screen = Screen(board.arena, len(board.seats), player, self.feedback)
        self._controls = controls
        ships = (f"{name}’s view" for name in racer_names(int(board.seed[0]))[1:])
        self.views = ("Your view", *ships, "From above")

    def begin(self, board: Board) -> None:
        self._is_above = self.view == len(board.seats)
        seat = 0 if self._is_above else self.view
        self.reporter = Reporter(board, seat, knows_all=self._is_above)
        self.screen.begin(self.reporter.report, racer_names(int(board.seed[0]), seat))

    @part("scene")
    def show(self, board: Board, moves: Events, now: float) -> None:
        self.screen.show(self.reporter.follow(moves), now)

    def frame(self, now: float, size: Size, blend: float) -> Frame:
        if self._is_above:
            return self.screen.plan(now, Rect(0, 0, *size), self.reporter.board)
        prompts = self._controls.prompts() if self._controls else None
        return self.screen.frame(now, Rect(0, 0, *size), prompts)

    def backdrop(self, now: float, size: Size, blend: float) -> Frame:
        return self.screen.backdrop(now, size)
