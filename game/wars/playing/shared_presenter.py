"""Joins a game to a screen that several people share."""

from collections.abc import Mapping
from typing import Protocol

from engine.frame import Frame
from engine.rect import Size
from engine.stopwatch import part
from game.common.player import Player
from game.common.runs import presenter
from game.common.runs.rules import Events
from game.wars.knowledge.report import Report
from game.wars.knowledge.reporting import Reporter, follow_all
from game.wars.playing.controls import Controls
from game.wars.playing.history import History
from game.wars.playing.pacing import Live, Turns
from game.wars.presentation.hud.layout import Layout
from game.wars.presentation.split.split_screen import SplitScreen
from game.wars.rules.rivals import racer_names, temper_names
from game.wars.rules.state import Board


class Sitting(Protocol):
    @property
    def people(self) -> Mapping[int, Controls]: ...

    @property
    def history(self) -> History: ...

    pacing: Turns | Live


class SharedPresenter(presenter.Presenter[Board]):
    views = ("Everyone’s",)

    def __init__(self, board: Board, player: Player, sitting: Sitting, turn_seconds: float) -> None:
        super().__init__()
        self._sitting = sitting
        devices = {seat: controls.device for seat, controls in sitting.people.items()}
        self.screen = SplitScreen(devices, player, self.feedback, turn_seconds)

    @property
    def layout(self) -> Layout:
        return self.screen.layout

    @property
    def reports(self) -> list[Report]:
        return [reporter.report for reporter in self._reporters]

    def begin(self, board: Board) -> None:
        self._reporters = [Reporter(board, seat) for seat in self._sitting.people]
        seed, match = int(board.seed[0]), board.match
        self.screen.begin(self.reports, racer_names(seed, match, None), temper_names(seed, match))

    @part("scene")
    def show(self, board: Board, moves: Events, now: float) -> None:
        self.screen.show(follow_all(self._reporters, moves), now)

    def frame(self, now: float, size: Size, blend: float) -> Frame:
        pacing, history = self._sitting.pacing, self._sitting.history
        hints = [
            each.prompts()._replace(countdown=pacing.count)
            for each in self._sitting.people.values()
        ]
        is_over = self._reporters[0].report.winner is not None
        return self.screen.frame(
            now, size, hints, pacing.awaited, history.sheet() if is_over else None
        )

    def backdrop(self, now: float, size: Size, blend: float) -> Frame:
        return self.screen.backdrop(now, size)
