"""Plays one game's moves as they come, and keeps its recording and its history."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from engine.stopwatch import part
from game.common.runs.tape import Tape
from game.wars.playing import recording
from game.wars.playing.history import History
from game.wars.playing.race import Race, play_turn
from game.wars.rules.moves import move
from game.wars.rules.state import Board, Move
from game.wars.rules.terms import NOBODY, Action

Show = Callable[[list[Move], float], object]  # is given the moves just played, and the time


class Referee:
    def __init__(self, race: Race, tape: Tape[Board], history: History, show: Show) -> None:
        self.race = race  # as the last whole turn left it
        self.tape, self.history = tape, history
        self._show = show
        self._begun: list[Move] = []  # the moves of this turn so far

    @property
    def board(self) -> Board:
        return self._begun[-1].after if self._begun else self.race.board

    def would_bump(self, seat: int, action: Action) -> bool:
        return bool(move(self.board, seat, np.array([action], np.int8))[1].bumped[0])

    @part("rules")
    def move_now(self, seat: int, action: Action, now: float) -> None:
        """At the live pace: plays one person's move, ahead of the rest of the turn."""
        if not self.tape.result:
            board = self.board
            self._begun.append(Move(seat, board, *move(board, seat, np.array([action], np.int8))))
            self._show(self._begun[-1:], now)
            if self.board.winner[0] != NOBODY:
                self.end_turn({}, now)

    @part("rules")
    def end_turn(self, chosen: Mapping[int, Action], now: float) -> None:
        """Plays every seat that has not moved: as chosen for it, or else as its mind decides."""
        if self.tape.result:
            return
        begun, race = self._begun, replace(self.race, board=self.board)
        unmoved = [seat for seat in race.board.match.players if all(m.seat != seat for m in begun)]
        actions = {seat: np.array([action], np.int8) for seat, action in chosen.items()}
        self.race, moves = play_turn(race, actions, unmoved if begun else None)
        self._begun = []
        self.tape.add(recording.command_of([*begun, *moves]), self.race.board)
        self.history.add([*begun, *moves])
        if moves and race.board.winner[0] == NOBODY:
            self._show(moves, now)
