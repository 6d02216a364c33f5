"""Joins a game to one seat's screen: each turn becomes a report, and the screen shows that."""

from collections.abc import Callable
from functools import partial

from engine.frame import Frame
from engine.rect import Rect, Size
from engine.stopwatch import part
from game.common.player import Player
from game.common.runs import presenter
from game.common.runs.rules import Events
from game.wars.knowledge.report import Report
from game.wars.knowledge.reporting import Reporter
from game.wars.presentation.hud.dashboard import ControlHints
from game.wars.presentation.hud.layout import Layout
from game.wars.presentation.screen import Screen
from game.wars.rules.rivals import racer_names, temper_names
from game.wars.rules.state import Board


class Presenter(presenter.Presenter[Board]):
    """Shows any seat's view, or the board from above: all of it, or with what one seat knew."""

    is_on_show = False  # behind a menu, where a camera of its own drifts through the arena

    def __init__(
        self,
        board: Board,
        player: Player,
        hints: Callable[[], ControlHints] | None = None,
        turn_seconds: float = 0,
    ) -> None:
        super().__init__()
        self._screen_for = partial(
            Screen,
            seats=len(board.seats),
            player=player,
            feedback=self.feedback,
            turn_seconds=turn_seconds,
        )
        self.screen, self._hints = self._screen_for(board.arena), hints
        self._first = self.view = next(iter(board.match.people + board.match.bots), 0)
        names = self._names(board, self.view)
        self.views = (*(f"{name}’s view".replace("You’s", "Your") for name in names), "From above")
        self.views += (
            () if hints else tuple(f"What {name} knew".replace("You", "you") for name in names)
        )

    @property
    def layout(self) -> Layout:
        return self.screen.layout

    @property
    def reports(self) -> list[Report]:
        return [self.reporter.report]

    def begin(self, board: Board) -> None:
        self._is_above, self._knower = (
            self.view >= len(board.seats),
            self.view - len(board.seats) - 1,
        )
        seat = (
            self.view if not self._is_above else self._first if self._knower < 0 else self._knower
        )
        if board.arena is not self.screen.stage.arena:
            self.screen = self._screen_for(board.arena)
        self.reporter = Reporter(board, seat, knows_all=self._is_above or self.is_on_show)
        tempers = temper_names(int(board.seed[0]), board.match)
        self.screen.begin(self.reporter.report, self._names(board, seat), tempers)

    @part("scene")
    def show(self, board: Board, moves: Events, now: float) -> None:
        self.screen.show(self.reporter.follow(moves), now)

    def frame(self, now: float, size: Size, blend: float) -> Frame:
        prompts = self._hints() if self._hints else None
        if self._is_above:
            return self.screen.plan(
                now, Rect(0, 0, *size), self.reporter.board, prompts, self._knower >= 0
            )
        return self.screen.frame(now, Rect(0, 0, *size), prompts)

    def backdrop(self, now: float, size: Size, blend: float) -> Frame:
        return self.screen.backdrop(now, size, self.is_on_show)

    @staticmethod
    def _names(board: Board, seat: int) -> tuple[str, ...]:
        """Of several players, none is "You"."""
        is_alone = len(board.match.people) == 1 and seat not in board.match.bots
        return racer_names(int(board.seed[0]), board.match, seat if is_alone else None)
