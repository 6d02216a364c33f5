"""Shows an environment's game in the game's own window, with sound.

The window has a process of its own. It stays alive there however long a bot thinks, and X11 does
not allow one in a process that has drawn without a display.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections import deque
from contextlib import suppress
from pathlib import Path

import engine
from engine.audio.synth import Synth, Wave
from engine.errors import UnavailableError
from engine.frame import Frame
from engine.program import Program
from engine.rect import Size
from game.common.batch import Array
from game.wars.client.sounds import make_sounds
from game.wars.learning import pickling
from game.wars.learning.pictures import presenter_for
from game.wars.rules.state import Board, Move
from game.wars.rules.terms import TITLE

TURNS_A_SECOND = 6


class GameWindow:
    """Once it is closed, or where there is no display, the game runs on unseen at full speed."""

    def __init__(self) -> None:
        command, root = [sys.executable, "-m", __name__], Path(engine.__file__).parents[1]
        self._child = subprocess.Popen(
            command, cwd=root, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self._is_opening = True

    def begin(self, board: Board, games: Array) -> None:
        assert self._child.stdout
        self._send(board)
        if self._is_opening:
            with self._child.stdout as ready:
                ready.readline()
        self._is_opening = False

    def follow(self, moves: list[Move]) -> None:
        self._send(moves)

    def render(self, board: Board) -> tuple[None]:
        return (None,)

    def close(self) -> None:
        assert self._child.stdin
        with suppress(OSError):
            self._child.stdin.close()
        self._child.wait()

    def _send(self, news: Board | list[Move]) -> None:
        assert self._child.stdin
        if self._child.poll() is None:
            with suppress(OSError):
                self._child.stdin.write(pickling.dumps(news))
                self._child.stdin.flush()
            time.sleep(1 / TURNS_A_SECOND)


class Follower(Program):
    def __init__(self) -> None:
        self._pipe = os.fdopen(os.dup(0), "rb")  # a thread on stdin itself would spoil the exit
        self._presenter = presenter_for(pickle.load(self._pipe))
        self._news: deque[Board | list[Move]] = deque()
        self._is_announced = False
        threading.Thread(target=self._listen, daemon=True).start()

    def update(self, now: float) -> None:
        if now and not self._is_announced:
            self._is_announced = True
            print(flush=True)
        while self._news:
            if isinstance(news := self._news.popleft(), Board):
                self._presenter.begin(news)
            else:
                self._presenter.show(news[-1].after, news, now)
        self.feedback.cues += self._presenter.take_feedback(now).cues

    def frame(self, now: float, size: Size) -> Frame:
        return self._presenter.frame(now, size, 1)

    def make_sounds(self, synth: Synth) -> dict[str, Wave]:
        return make_sounds(synth)

    def _listen(self) -> None:
        with suppress(EOFError):
            while True:
                self._news.append(pickle.load(self._pipe))
        self.finished = True


if __name__ == "__main__":
    try:
        engine.run(Follower(), TITLE)
    except UnavailableError as error:
        sys.exit(f"mazewars: {error}")
