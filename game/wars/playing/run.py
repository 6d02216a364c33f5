"""Maze Wars as one person plays it against the ships."""

import math
from dataclasses import replace
from itertools import islice

import numpy as np

from engine.feedback import Feedback
from engine.input.events import Event
from engine.stopwatch import part
from game.common.dice import next_seed
from game.common.errors import RefusedError
from game.common.player import Player
from game.common.replay import Data, Replay
from game.common.runs.ending import IGNORES_INPUT
from game.common.runs.rules import AT_REST
from game.common.runs.run import Result, Run
from game.common.runs.tape import Tape, command_at, states_of
from game.wars.knowledge.report import Report
from game.wars.options import Options
from game.wars.playing import recording, stored
from game.wars.playing.controls import Controls
from game.wars.playing.presenter import Presenter
from game.wars.playing.race import Race, play_turn, start_race
from game.wars.presentation.hud.dashboard import WAY_BACK_TURNS
from game.wars.rules.moves import move
from game.wars.rules.state import Board
from game.wars.rules.terms import PLAYER, Action

LONGEST_RECALL = 1500  # turns: a longer game takes too long to play again on resuming


class WarsRun(Run[Board]):
    presenter: Presenter
    _race: Race

    def __init__(self, options: Options, race: Race, player: Player) -> None:
        self.seat = race.board.seats.index(PLAYER)
        self.controls = Controls(player)
        self.presenter = Presenter(race.board, player, self.controls)
        self.presenter.view = self.seat
        self._options = options
        self._load_race(race, recording.blank_tape(options, race.board))

    @classmethod
    def start(cls, options: Options, seed: int, player: Player) -> "WarsRun":
        return cls(options, start_race(options, [seed]), player)

    @classmethod
    def resume(cls, replay: Replay, state: Data, player: Player) -> "WarsRun":
        rules = recording.rules_of(replay)
        board, memories = stored.board_from(state.get("board"), replay), state.get("memories")
        if not isinstance(memories, list) or len(memories) != len(board.seats):
            raise RefusedError("it does not have a memory for every seat")
        minds = tuple(stored.memory_from(data, board, seat) for seat, data in enumerate(memories))
        tape, run = Tape(rules, replay, board), cls.start(stored.options_of(replay), 0, player)
        run._load_race(replace(run._race, board=board, memories=minds), tape)
        if replay.ticks <= LONGEST_RECALL:
            run._recall_log(replay)
        return run

    @property
    def report(self) -> Report:
        return self.presenter.reporter.report

    @property
    def result(self) -> Result | None:
        """Wins rank by fewest turns, and losses by most gems."""
        report = self.report
        if report.winner is None:
            return None
        gems, winner = report.you.gems, self.presenter.screen.names[report.winner]
        won, lost = f"Won in {report.turn} turns", f"Lost {gems}–5 to {winner}"
        summary = won if report.winner == self.seat else lost
        return Result(str(self._options), (-gems, report.turn), summary, ends_tips=True)

    def state(self) -> Data:
        memories = list(map(stored.memory_data, self._race.memories))
        return {"board": stored.board_data(self._race.board), "memories": memories}

    def restart(self, seed: int | None = None) -> None:
        race = start_race(self._options, [self.seed if seed is None else seed])
        self._load_race(race, recording.blank_tape(self._options, race.board))

    def play_again(self) -> None:
        self.restart(next_seed(self.seed))

    def handle(self, event: Event, now: float) -> None:
        layout = self.presenter.screen.layout
        action = self.controls.action_for(event, layout, now)
        if not self.tape.result:
            if action is not None:
                self.tick(now, action)
        elif self.controls.asks_again(event, layout) and now >= self._last_played + IGNORES_INPUT:
            self.play_again()

    @part("rules")
    def tick(self, now: float, action: Action | None = None) -> None:
        """Plays a turn at once, whatever is still moving. With no action, the pilot chooses."""
        if self.tape.result:
            return
        chosen = {} if action is None else {self.seat: np.array([action], np.int8)}
        self._race, moves = play_turn(self._race, chosen)
        self.tape.add(recording.command_of(moves), self._race.board)
        self._last_played = now
        self.presenter.show(self._race.board, moves, now)
        if self.report.stops_key_repeat():
            self.controls.repeater.stop()

    def update(self, now: float) -> Feedback:
        """No turn is ever due, but a held key may repeat. It stops short of a bump."""
        if (action := self.controls.repeater.due(now)) is not None:
            _, outcome = move(self._race.board, self.seat, np.array([action], np.int8))
            if outcome.bumped[0]:
                self.controls.repeater.stop()
            else:
                self.tick(now, action)
        return self.presenter.take_feedback(now)

    def _load_race(self, race: Race, tape: Tape[Board]) -> None:
        self.load(tape)
        self._race, self._last_played = race, -math.inf
        self.presenter.begin(race.board)
        self.controls.repeater.stop()

    def _recall_log(self, replay: Replay) -> None:
        """Presents the last turns again unseen, so that the log and radar are as they were left."""
        rules, first = self.tape.rules, max(replay.ticks - WAY_BACK_TURNS, 0)
        board = next(islice(states_of(rules, replay), first, None))
        self.presenter.begin(board)
        for tick in range(first + 1, replay.ticks + 1):
            board, moves = rules.step(board, command_at(rules, replay, tick))
            self.presenter.show(board, moves, -AT_REST)
        self.presenter.take_feedback(0)
        if rules.state_bytes(board) != rules.state_bytes(self._race.board):
            self.presenter.begin(self._race.board)
