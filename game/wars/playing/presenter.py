"""Joins a game to one seat's screen: each turn becomes a report, and the screen shows that."""

from engine.frame import Frame
from engine.rect import Rect, Size
from engine.stopwatch import part
from game.common.player import Player
from game.common.runs import presenter
from game.common.runs.rules import Events
from game.wars.knowledge.reporting import Reporter
from game.wars.playing.controls import Controls
from game.wars.presentation.screen import Screen
from game.wars.rules.rivals import racer_names, temper_names
from game.wars.rules.state import Board


class Presenter(presenter.Presenter[Board]):
    """Shows any seat's view, or in a replay the whole board from above."""

    def __init__(self, board: Board, player: Player, controls: Controls | None = None) -> None:
        super().__init__()
        self.screen = Screen(board.arena, len(board.seats), player, self.feedback)
        self._player, self._controls = player, controls
        self.view = next(iter(board.match.players), 0)
        names = racer_names(int(board.seed[0]), board.match, self.view)
        self.views = (*(f"{name}’s view".replace("You’s", "Your") for name in names), "From above")

    def begin(self, board: Board) -> None:
        self._is_above = self.view == len(board.seats)
        seat, seed = (
            next(iter(board.match.players), 0) if self._is_above else self.view,
            int(board.seed[0]),
        )
        if board.arena is not self.screen.stage.arena:
            self.screen = Screen(board.arena, len(board.seats), self._player, self.feedback)
        self.reporter = Reporter(board, seat, knows_all=self._is_above)
        names, tempers = racer_names(seed, board.match, seat), temper_names(seed, board.match)
        self.screen.begin(self.reporter.report, names, tempers)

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
