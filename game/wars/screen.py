"""Maze Wars as it is played: events in, frames out."""

import math
from dataclasses import replace
from itertools import islice

import numpy as np

from engine.frame import Frame
from engine.input.events import Event
from engine.rect import Size
from engine.stopwatch import part
from game.common.contract import Data, Player, Result
from game.common.dice import next_seed
from game.common.errors import RefusedError
from game.common.replay import Replay
from game.wars import recording, stored, timing
from game.wars.controls import Controls
from game.wars.hud.dashboard import WAY_BACK_TURNS
from game.wars.options import Options
from game.wars.presenter import Presenter
from game.wars.race import Race, play_turn, start_race
from game.wars.report import Report
from game.wars.rules import move
from game.wars.terms import SEATS, YOU, Action

LONGEST_RECALL = 1500  # turns: a longer game takes over a second to play again


class WarsScreen:
    def __init__(self, options: Options, seed: int, player: Player) -> None:
        self.controls = Controls(player)
        self._options = options
        self._race: Race = start_race(options, [seed])
        self._replay: Replay = recording.blank_replay(options, self._race.board)
        self._presenter = Presenter(self._race.board, player)
        self._last_played = -math.inf

    @classmethod
    def resume(cls, replay: Replay, state: Data, player: Player) -> "WarsScreen":
        recording.opening_of(replay)
        board, memories = stored.board_from(state.get("board"), replay), state.get("memories")
        if not isinstance(memories, list) or len(memories) != SEATS:
            raise RefusedError("it does not have four memories")
        if not recording.ends_with(replay, board):
            raise RefusedError("its board is not the one that its commands lead to")
        minds = tuple(stored.memory_from(data, board, seat) for seat, data in enumerate(memories))
        screen = cls(stored.options_of(replay), replay.seed, player)
        screen._take_up(replace(screen._race, board=board, memories=minds), replay)
        if replay.ticks <= LONGEST_RECALL:
            screen._recall_log()
        return screen

    @property
    def seed(self) -> int:
        return self._replay.seed

    @property
    def progress(self) -> int:
        return self._replay.ticks

    @property
    def report(self) -> Report:
        return self._presenter.report

    @property
    def over(self) -> bool:
        return self.report.board.winner is not None

    @property
    def result(self) -> Result | None:
        """Wins rank by fewest turns, and losses by most gems."""
        board = self.report.board
        if board.winner is None:
            return None
        gems, winner = board.you.gems, self._presenter.names[board.winner]
        won, lost = f"Won in {board.turn} turns", f"Lost {gems}–5 to {winner}"
        return Result(str(self._options), (-gems, board.turn), won if board.winner == YOU else lost)

    def replay(self) -> Replay:
        return self._replay

    def state(self) -> Data:
        memories = list(map(stored.memory_data, self._race.memories))
        return {"board": stored.board_data(self._race.board), "memories": memories}

    def restart(self) -> None:
        self.start(self.seed)

    def start(self, seed: int) -> None:
        race = start_race(self._options, [seed])
        self._take_up(race, recording.blank_replay(self._options, race.board))

    def handle(self, event: Event, now: float) -> None:
        layout = self._presenter.layout
        action = self.controls.action_for(event, layout, now)
        if not self.over:
            if action is not None:
                self.play(action, now)
        elif self.controls.asks_again(event, layout) and self.offers_again(now):
            self.play_again()

    def offers_again(self, now: float) -> bool:
        return self.over and now >= self._last_played + timing.RESULT_IGNORES_INPUT

    def play_again(self) -> None:
        self.start(next_seed(self.seed))

    @part("rules")
    def play(self, action: Action | None, now: float) -> None:
        """Plays a turn at once, whatever is still moving on screen. None lets the pilot choose."""
        chosen = None if action is None else np.array([action], np.int8)
        self._race, moves = play_turn(self._race, chosen)
        self._replay = recording.with_turn(self._replay, moves)
        self._last_played = now
        self._presenter.show(moves, now)
        if self.report.calls_for_a_stop():
            self.controls.repeater.stop()

    def frame(self, now: float, size: Size) -> Frame:
        self._repeat_held_step(now)
        return self._presenter.frame(now, size, controls=self.controls)

    def backdrop(self, now: float, size: Size) -> Frame:
        return self._presenter.backdrop(now, size)

    def _take_up(self, race: Race, replay: Replay) -> None:
        self._race, self._replay, self._last_played = race, replay, -math.inf
        self._presenter.begin(race.board)
        self.controls.repeater.stop()

    def _recall_log(self) -> None:
        """Shows the last turns again unseen, so that the log and radar are as they were left."""
        replay, first = self._replay, max(self._replay.ticks - WAY_BACK_TURNS, 0)
        board = next(islice(recording.boards_of(replay), first, None))
        self._presenter.begin(board)
        for tick in range(first + 1, replay.ticks + 1):
            moves = recording.replay_turn(replay, tick, board)
            self._presenter.show(moves, -timing.ALL_AT_REST)
            board = moves[-1].after
        self._presenter.hush()
        if not recording.ends_with(replay, board):
            self._presenter.begin(self._race.board)

    def _repeat_held_step(self, now: float) -> None:
        action = self.controls.repeater.due(now)
        if action is None or self.over:
            return
        _, outcome = move(self._race.board, YOU, np.array([action], np.int8))
        if outcome.bumped[0]:
            self.controls.repeater.stop()
        else:
            self.play(action, now)
