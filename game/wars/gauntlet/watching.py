"""Shows a run's replay, one stage after another."""

from typing import Any

from game.common.player import Player
from game.common.runs.rules import Events
from game.wars.client.screen import Vantage
from game.wars.gauntlet.rules import Rules, State
from game.wars.gauntlet.screens.sheet import RunEnd
from game.wars.rules.terms import YOU
from game.wars.spectator import Spectator

LONG_AGO = 60.0  # seconds, by when any finale is over


class RunSpectator(Spectator):
    def __init__(self, rules: Rules, player: Player) -> None:
        super().__init__(rules.opening.board, player)
        self._rules = rules
        # Seats change hands from stage to stage, and nothing is hidden from yours.
        self._vantages = [(YOU, Vantage.COCKPIT), (YOU, Vantage.ABOVE)]
        self.views = ["Your view", "From above"]

    def begin(self, state: Any) -> None:
        self._options = state.board.options
        super().begin(state.board)
        self._end(state, -LONG_AGO)

    def show(self, state: Any, moves: Events, now: float) -> None:
        if moves:
            super().show(state.board, moves, now)
        elif state.board.options is not self._options:
            self.begin(state)
        self._end(state, now)

    def _end(self, state: State, now: float) -> None:
        if state.standing.is_over and not self.ending:
            self.ending = RunEnd(self._rules, state.standing, self.names, now)
