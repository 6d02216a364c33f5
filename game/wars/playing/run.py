"""Maze Wars as one person plays it against the ships."""

import math
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np

from engine.feedback import Feedback
from engine.input.events import Event
from engine.stopwatch import part
from game.common.dice import next_seed
from game.common.errors import RefusedError
from game.common.plan import Plan
from game.common.player import Player
from game.common.replay import Data, Replay
from game.common.runs.ending import IGNORES_INPUT
from game.common.runs.rules import AT_REST, TURNS
from game.common.runs.run import Result, Run
from game.common.runs.tape import Tape, command_at, states_of
from game.wars.knowledge.report import Report
from game.wars.options import Options
from game.wars.playing import recording, stored
from game.wars.playing.controls import Controls
from game.wars.playing.places import is_carved, place_name, plan_of
from game.wars.playing.presenter import Presenter
from game.wars.playing.race import Race, arena_for, play_turn, start_race
from game.wars.presentation.hud.dashboard import WAY_BACK_TURNS
from game.wars.rules.moves import move
from game.wars.rules.rivals import racer_names
from game.wars.rules.state import Board
from game.wars.rules.terms import Action

LONGEST_RECALL = 1500  # turns: a longer game takes too long to play again on resuming


class WarsRun(Run[Board]):
    presenter: Presenter
    _race: Race

    def __init__(self, options: Options, race: Race, player: Player, note: str = "") -> None:
        """The person has the first player's seat. With no such seat, they watch."""
        self.seat = next(iter(race.board.match.players), None)
        self.controls = Controls(player)
        self.presenter = Presenter(race.board, player, self.controls)
        self._options, self._note = options, note
        self._load_race(race, recording.blank_tape(options, race.board))
        _ = race.board.arena.moves  # waits for the last table now, so that the first turn need not

    @classmethod
    def start(
        cls, options: Options, seed: int, player: Player, level: Path | None = None
    ) -> "WarsRun":
        arena, note = arena_for(options, seed, level)
        return cls(options, start_race(options, [seed], arena), player, note)

    @classmethod
    def resume(cls, replay: Replay, state: Data, player: Player) -> "WarsRun":
        rules, options = recording.rules_of(replay), stored.options_of(replay)
        board, data = stored.board_from(state.get("board"), rules.opening), state.get("memories")
        if not isinstance(data, list) or len(data) != len(board.seats):
            raise RefusedError("it does not have a memory for every seat")
        race = start_race(options, [replay.seed], board.arena)
        minds = enumerate(race.minds)
        memories = tuple(stored.memory_from(data[seat], mind, board, seat) for seat, mind in minds)
        tape, run = Tape(rules, replay, board), cls(options, race, player)
        run._load_race(replace(race, board=board, memories=memories), tape)
        if replay.ticks <= LONGEST_RECALL:
            run._recall_log(replay)
        return run

    @property
    def report(self) -> Report:
        return self.presenter.reporter.report

    @property
    def result(self) -> Result | None:
        """Wins rank by fewest turns, and losses by most gems or kills."""
        report, board = self.report, self._race.board
        if report.winner is None:
            return None
        match, winner = board.match, racer_names(self.seed, board.match, self.seat)[report.winner]
        name = self._options.describe(place_name(board.arena, self._options, self.seed))
        if self.seat is None:
            return Result(name, (), f"{winner} won in {report.turn} turns", competes=False)
        score = report.totals()[self.seat]
        won, lost = f"Won in {report.turn} turns", f"Lost {score}–{match.to} to {winner}"
        summary = won if report.winner in match.sides[self.seat] else lost
        return Result(name, (-score, report.turn), summary, ends_tips=match.has_gem)

    def plan(self) -> Plan:
        you = self.report.you
        return plan_of(self._race.board.arena, self._note)._replace(you=(*you.place, you.facing))

    def state(self) -> Data:
        memories = list(map(stored.memory_data, self._race.memories))
        return {"board": stored.board_data(self._race.board), "memories": memories}

    def restart(self, seed: int | None = None) -> None:
        arena = self._race.board.arena
        if seed is not None and is_carved(arena, self._options, self.seed):
            arena, _ = arena_for(self._options, seed)
        race = start_race(self._options, [self.seed if seed is None else seed], arena)
        self._load_race(race, recording.blank_tape(self._options, race.board))

    def play_again(self) -> None:
        self.restart(next_seed(self.seed))

    def handle(self, event: Event, now: float) -> None:
        layout = self.presenter.screen.layout
        action = self.controls.action_for(event, layout, now)
        if self.seat is None and action in (Action.LEFT, Action.RIGHT):
            self._watch_another(1 if action is Action.RIGHT else -1)
        elif not self.tape.result:
            if action is not None and self.seat is not None:
                self.tick(now, action)
        elif self.controls.asks_again(event, layout) and now >= self._last_played + IGNORES_INPUT:
            self.play_again()

    @part("rules")
    def tick(self, now: float, action: Action | None = None) -> None:
        """Plays a turn at once, whatever is still moving. With no action, the pilot chooses."""
        if self.tape.result:
            return
        chosen = (
            {} if action is None or self.seat is None else {self.seat: np.array([action], np.int8)}
        )
        self._race, moves = play_turn(self._race, chosen)
        self.tape.add(recording.command_of(moves), self._race.board)
        self._last_played = now
        self.presenter.show(self._race.board, moves, now)
        if self.report.stops_key_repeat():
            self.controls.repeater.stop()

    def update(self, now: float) -> Feedback:
        """Ships alone play on by themselves. A held key may repeat, but stops short of a bump."""
        if self.seat is None:
            if not self.is_piloted and now >= self._last_played + 1 / TURNS.ticks_a_second:
                self.tick(now)
        elif (action := self.controls.repeater.due(now)) is not None:
            _, outcome = move(self._race.board, self.seat, np.array([action], np.int8))
            if outcome.bumped[0]:
                self.controls.repeater.stop()
            else:
                self.tick(now, action)
        return self.presenter.take_feedback(now)

    def _watch_another(self, step: int) -> None:
        self.presenter.view = (self.presenter.view + step) % len(self.presenter.views)
        self.presenter.begin(self._race.board)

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
