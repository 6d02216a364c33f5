"""A bot as a member of a match. It runs in a process of its own, where it can be killed."""

import base64
import json
import logging
import os
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any

from game.common.bot_file import BotFile
from game.common.contract import Request
from game.common.dice import Dice
from game.common.replay import Data
from game.common.text import plain, plural
from game.wars import messages
from game.wars.rules.options import Options
from game.wars.rules.terms import ACTION_NAMES, CLASSIC_ACTIONS, TACTICS, Action

WARN = logging.getLogger(__name__).warning
SECONDS_TO_MOVE = 1
SECONDS_TO_START = 30  # its imports may be large
SECONDS_TO_SAY_WHERE = 0.3
FROZEN_FLAG = "--run-a-bot"  # a packaged game has no Python but itself


class Bot:
    """One seat's bot, over any number of games. After a fault its seat waits until the next.

    Its process is waited for on a thread of its own, so only `answer` ever holds its caller up.
    """

    def __init__(self, file: BotFile, on_fault: Callable[[str], object] = WARN) -> None:
        self.has_forfeited = self._is_closed = False
        self._file = file
        self._on_fault = on_fault
        self._child: subprocess.Popen[bytes] | None = None
        self._thread = ThreadPoolExecutor(1, "bot")

    def sit(self, hand_in: Callable[[messages.Move], object], seed: int | None) -> None:
        """Says where its moves go. As a guest it is not told the seed."""
        self._hand_in = hand_in
        self._seed = seed

    def hear(self, message: messages.Message) -> None:
        if isinstance(message, messages.Start):
            self._starting = self._thread.submit(self._begin, message.as_data(), self._seed)
        elif isinstance(message, messages.YourMove):
            self._asked = message
            self._thinking: Future[Action] = self._thread.submit(self._act, message, self._hand_in)

    @property
    def has_started(self) -> bool:
        return self._starting.done()

    def answer(self) -> Action:
        """Waits for the move that it was last asked for."""
        while not self.has_started:  # in short waits, since on Windows Ctrl+C cannot end one
            wait([self._starting], timeout=0.1)
        self._starting.result()
        return self._thinking.result()

    def close(self) -> None:
        self._is_closed = True
        self._end_process()

    def _begin(self, game: Data, seed: int | None) -> None:
        self.has_forfeited = False
        dice = Dice(int.from_bytes(os.urandom(7)) if seed is None else seed, game["seat"])
        source = base64.b64encode(self._file.source).decode()
        request = {"path": self._file.path, "source": source, "dice": dice.below(2**32)}
        actions = ACTION_NAMES[: None if game.get("style") == TACTICS else len(CLASSIC_ACTIONS)]
        self._ask(request | {"game": game, "actions": actions}, SECONDS_TO_START, turn=0)

    def _act(self, asked: messages.YourMove, hand_in: Callable[[messages.Move], object]) -> Action:
        if asked is not self._asked:  # that turn is over
            return Action.WAIT
        request = {"seen": asked.seen}
        answer = {} if self.has_forfeited else self._ask(request, SECONDS_TO_MOVE, asked.turn)
        hand_in(messages.Move(asked.turn, action := Action(answer.get("action", Action.WAIT))))
        return action

    def _end_process(self) -> None:
        if self._child:
            self._child = None
            self._kill()

    def _ask(self, request: Data, seconds: int, turn: int) -> Data:
        try:
            answer = self._exchange(request, seconds)
        except Empty:
            answer = {"fault": f"took over {seconds} {plural('second', seconds)}"}
            with suppress(Empty):
                answer["line"] = self._exchange({}, SECONDS_TO_SAY_WHERE).get("line")
            self._end_process()
        if (fault := answer.get("fault")) and not self._is_closed:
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
        if self._is_closed:
            self._end_process()
        with suppress(OSError, ValueError):  # it has gone, which its reader is about to say
            child.stdin.write(json.dumps(request).encode() + b"\n")
            child.stdin.flush()
        if line := self._answers.get(timeout=seconds):
            answer: Data = json.loads(line)
            return answer
        self._end_process()
        return {"fault": "ended its own process"}

    def _start(self) -> subprocess.Popen[bytes]:
        script = ["-P", str(Path(__file__).with_name("bot_child.py"))]
        # Its own session, or on Windows its own group, keeps Ctrl+C from it.
        # A fixed hash seed keeps its sets in one order.
        child = subprocess.Popen(
            [sys.executable, *([FROZEN_FLAG] if hasattr(sys, "frozen") else script)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if sys.__stderr__ else subprocess.DEVNULL,  # or a bot's print would raise
            env={"OMP_NUM_THREADS": "1"} | dict(os.environ) | {"PYTHONHASHSEED": "0"},
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        threading.Thread(target=_read, args=(child.stdout, self._answers), daemon=True).start()
        self._kill = weakref.finalize(self, _kill, child)
        self._child = child
        return child


def seated(bots: Sequence[Bot], options: Options) -> dict[int, Bot]:
    return dict(zip(options.bots, bots, strict=False))


@contextmanager
def running(request: Request[Options]) -> Iterator[dict[int, Bot]]:
    """By seat. They are closed afterwards, or the program's exit would wait for a slow one."""
    with ExitStack() as stack:
        bots = [stack.enter_context(closing(Bot(file))) for file in request.bots]
        yield seated(bots, request.options)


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
