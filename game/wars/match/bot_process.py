"""A bot's process, as the game sees it: what it answers and prints, and what it uses."""

import json
import math
import os
import secrets
import subprocess
import sys
import threading
import time
import weakref
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue

import psutil

from game.common.bot_file import Limits, Patience
from game.common.jobs import kill_descendants
from game.common.replay import Data
from game.common.text import plural

FROZEN_FLAG = "--run-a-bot"  # a packaged game has no Python but itself
SECONDS_BETWEEN_CHECKS = 0.05
LONGEST_GAP = 0.5  # seconds between two of those, unless the game was suspended
SECONDS_TO_SAY_WHERE = 0.5
LONGEST_LINE = 2**16  # bytes
ENDED = {"fault": "ended its own process"}


class BotProcess:
    """Its answers share a pipe with what it prints, so the two keep their order."""

    def __init__(self, limits: Limits, on_print: Callable[[bytes], object]) -> None:
        self._limits = limits
        self._printed = _Count()
        self._answers: SimpleQueue[Data] = SimpleQueue()
        self._usage: psutil.Process | None = None
        mark = secrets.token_hex(8)  # which begins each answer
        script = ["-P", str(Path(__file__).with_name("bot_child.py"))]
        # Its own session, or on Windows its own group, keeps Ctrl+C from it.
        # A fixed hash seed keeps its sets in one order.
        self._child = child = subprocess.Popen(
            [sys.executable, *([FROZEN_FLAG] if hasattr(sys, "frozen") else script), mark],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if sys.__stderr__ else subprocess.DEVNULL,
            env={"OMP_NUM_THREADS": "1"} | dict(os.environ) | {"PYTHONHASHSEED": "0"},
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self.kill = weakref.finalize(self, _kill, child)
        reading = (child, mark.encode(), self._answers, self._printed, on_print)
        threading.Thread(target=_read, args=reading, daemon=True).start()

    def begin(self, request: Data) -> Data:
        """Its answer, which has a `fault` if it failed."""
        self._printed.bytes = 0
        if not self._usage:
            # It names itself, since on Windows the process that was started is only a launcher.
            if "pid" not in (hello := self._answers.get()):
                return hello
            with suppress(psutil.NoSuchProcess):
                self._usage = psutil.Process(hello["pid"])
        return self._ask(request, self._limits.start) if self._usage else ENDED

    def act(self, seen: Data) -> Data:
        return self._ask({"seen": seen}, self._limits.move)

    def _ask(self, request: Data, patience: Patience) -> Data:
        assert self._usage
        answer = None
        with suppress(psutil.NoSuchProcess):
            spent = _Spent(self._usage)
            _send(self._child, request)
            while answer is None and self._child.poll() is None:
                try:
                    answer = self._answers.get(timeout=SECONDS_BETWEEN_CHECKS)
                except Empty:
                    spent.look_for_children()
                if fault := self._excess(patience, spent):
                    return (self._where() if answer is None else {}) | {"fault": fault}
        return ENDED if answer is None else answer

    def _excess(self, patience: Patience, spent: "_Spent") -> str:
        """The limit that it has passed, or ""."""
        assert self._usage
        limits, elapsed = self._limits, spent.by_the_clock()
        if self._printed.bytes > limits.printing:
            return f"printed over {limits.printing / 2**20:g} MiB"
        if limits.memory < math.inf and self._usage.memory_info().rss > limits.memory:
            return f"used over {limits.memory / 2**30:g} GiB of memory"
        if elapsed > patience.seconds and spent.of_cpu() > patience.seconds:
            return f"took over {patience.seconds} {plural('second', int(patience.seconds))}"
        if elapsed > patience.at_most:
            return f"took over {patience.at_most} seconds by the clock"
        return ""

    def _where(self) -> Data:
        _send(self._child, {})
        with suppress(Empty):
            return self._answers.get(timeout=SECONDS_TO_SAY_WHERE)
        return {}


class _Spent:
    """The seconds that a process and its children have taken since this was made."""

    def __init__(self, process: psutil.Process) -> None:
        self._process, self._read_at, self._elapsed = process, time.monotonic(), 0.0
        self._first = {process: _cpu_seconds(process)}
        self._last = dict(self._first)

    def by_the_clock(self) -> float:
        """Time in which the game itself was suspended is not the bot's."""
        earlier, self._read_at = self._read_at, time.monotonic()
        self._elapsed += min(self._read_at - earlier, LONGEST_GAP)
        return self._elapsed

    def look_for_children(self) -> None:
        for child in self._process.children(recursive=True):
            with suppress(psutil.Error):
                self._last[child] = seconds = _cpu_seconds(child)
                self._first.setdefault(child, seconds)

    def of_cpu(self) -> float:
        self._last[self._process] = _cpu_seconds(self._process)
        return sum(self._last.values()) - sum(self._first.values())


def _cpu_seconds(process: psutil.Process) -> float:
    times = process.cpu_times()
    return float(times.user + times.system)


class _Count:
    bytes = 0


def _send(child: subprocess.Popen[bytes], request: Data) -> None:
    assert child.stdin
    with suppress(OSError, ValueError):  # it has gone, which its reader is about to say
        child.stdin.write(json.dumps(request).encode() + b"\n")
        child.stdin.flush()


def _read(
    child: subprocess.Popen[bytes],
    mark: bytes,
    answers: SimpleQueue[Data],
    printed: _Count,
    on_print: Callable[[bytes], object],
) -> None:
    assert child.stdout
    try:
        while line := child.stdout.readline(LONGEST_LINE):
            if not line.startswith(mark):
                printed.bytes += len(line)
                if not line.isspace():
                    on_print(line)
            elif "wants_input" in (answer := json.loads(line[len(mark) :])):
                _send(child, {"input": _typed_line()})
            else:
                answers.put(answer)
    finally:
        child.stdout.close()
        answers.put(ENDED)


def _typed_line() -> str:
    """Unbuffered, so that it takes no line of another bot's, and holds no lock at the exit."""
    with suppress(OSError), open(0, "rb", buffering=0, closefd=False) as terminal:
        return terminal.readline().decode(errors="replace")
    return ""


def _kill(child: subprocess.Popen[bytes]) -> None:
    assert child.stdin
    if child.poll() is None:
        kill_descendants(child.pid)
    child.kill()
    with suppress(OSError):
        child.stdin.close()
    child.wait()
