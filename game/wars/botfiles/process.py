"""Asks a bot for its moves, and kills it if it takes too long."""

import base64
import json
import os
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any

from game.common.bot_file import BotFile
from game.common.dice import Dice
from game.common.replay import Data
from game.common.text import plain
from game.wars.rules.terms import Action

SECONDS_TO_MOVE = 1
SECONDS_TO_START = 30  # its imports may be large
SECONDS_TO_SAY_WHERE = 0.3
FROZEN_FLAG = "--run-a-bot"  # a packaged game has no Python but itself


class BotProcess:
    """One seat's bot, over any number of games. After a fault it waits until the next."""

    def __init__(self, file: BotFile, on_fault: Callable[[str], object]) -> None:
        self.has_forfeited = False
        self._seed: int | None = None
        self._file, self._on_fault = file, on_fault
        self._child: subprocess.Popen[bytes] | None = None

    def begin(self, game: Data, seed: int | None) -> None:
        """`game` is the protocol's start message. A guest is not told the seed."""
        self.has_forfeited, self._seed = False, seed
        dice = (
            int.from_bytes(os.urandom(4)) if seed is None else Dice(seed, game["seat"]).below(2**32)
        )
        source = base64.b64encode(self._file.source).decode()
        request = {"path": self._file.path, "source": source, "dice": dice, "game": game}
        self._ask(request, SECONDS_TO_START, turn=0)

    def act(self, seen: Data, turn: int) -> Action:
        answer = {} if self.has_forfeited else self._ask({"seen": seen}, SECONDS_TO_MOVE, turn)
        return Action(answer.get("action", Action.WAIT))

    def close(self) -> None:
        if self._child:
            self._kill()
            self._child = None

    def _ask(self, request: Data, seconds: float, turn: int) -> Data:
        try:
            answer = self._exchange(request, seconds)
        except Empty:
            answer = {"fault": f"took over {seconds} second{'s' * (seconds != 1)}"}
            with suppress(Empty):
                answer["line"] = self._exchange({}, SECONDS_TO_SAY_WHERE).get("line")
            self.close()
        if fault := answer.get("fault"):
            self.has_forfeited = True
            line = f", line {answer['line']}" if answer.get("line") else ""
            seed = "" if self._seed is None else f"seed {self._seed}, "
            self._on_fault(
                plain(f"{self._file.name}{line} forfeits at {seed}turn {turn}: it {fault[:300]}")
            )
        return answer

    def _exchange(self, request: Data, seconds: float) -> Data:
        child = self._child or self._start()
        assert child.stdin
        with suppress(OSError):  # it has gone, which its reader is about to say
            child.stdin.write(json.dumps(request).encode() + b"\n")
            child.stdin.flush()
        if line := self._answers.get(timeout=seconds):
            answer: Data = json.loads(line)
            return answer
        self.close()
        return {"fault": "ended its own process"}

    def _start(self) -> subprocess.Popen[bytes]:
        script = ["-P", str(Path(__file__).with_name("child.py"))]
        # Its own session keeps Ctrl+C from it, and a fixed hash seed keeps its sets in one order.
        self._child = child = subprocess.Popen(
            [sys.executable, *([FROZEN_FLAG] if hasattr(sys, "frozen") else script)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={"OMP_NUM_THREADS": "1"} | dict(os.environ) | {"PYTHONHASHSEED": "0"},
            start_new_session=True,
        )
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        threading.Thread(target=_read, args=(child.stdout, self._answers), daemon=True).start()
        self._kill = weakref.finalize(self, _kill, child)
        return child


def _read(pipe: IO[bytes], answers: SimpleQueue[bytes]) -> None:
    with pipe:
        for line in pipe:
            answers.put(line)
    answers.put(b"")


def _kill(child: Any) -> None:
    child.kill()
    with suppress(OSError):
        child.stdin.close()
    child.wait()
