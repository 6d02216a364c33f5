"""Keeps each of an environment's episodes as a replay."""

from itertools import count
from pathlib import Path

import numpy as np

from game.common.batch import Array
from game.common.runs.tape import Tape
from game.store.replays import SUFFIX, write_replay
from game.wars.match import recording
from game.wars.rules.state import Board, Move, moves_of_game


class Recorder:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._folder = folder
        self._tapes: dict[int, Tape[Board]] = {}  # by game

    def begin(self, board: Board, games: Array) -> None:
        for game in games.tolist():
            self._write(game)
            self._tapes[game] = recording.blank_tape(board.only(np.array([game])))

    def follow(self, moves: list[Move]) -> None:
        for game, tape in list(self._tapes.items()):
            own = moves_of_game(moves, game)
            tape.add(recording.command_of(own), own[-1].after)
            if tape.result:
                self._write(game)

    def close(self) -> None:
        for game in list(self._tapes):
            self._write(game)

    def _write(self, game: int) -> None:
        if (tape := self._tapes.pop(game, None)) and tape.ticks:
            paths = (self._folder / f"seed-{tape.seed}-{n}{SUFFIX}" for n in count(1))
            write_replay(next(path for path in paths if not path.exists()), tape.replay())
