"""The process that a bot runs in. It reads requests and writes answers, a line of JSON each.

It is run as a script, and imports nothing of the game's, so that it starts quickly.
"""

import base64
import json
import os
import random
import sys
import threading
import traceback
from collections.abc import Iterable
from contextlib import suppress
from numbers import Integral
from pathlib import Path
from queue import SimpleQueue
from types import FrameType, ModuleType
from typing import Any

import numpy as np

MODULE = "mazewars_bot"


class Child:
    def __init__(self) -> None:
        # The bot keeps stdin and stdout, but they lead nowhere and to stderr.
        self._in, self._out = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        self._requests: SimpleQueue[dict[str, Any]] = SimpleQueue()
        self._path = ""

    def serve(self) -> None:
        threading.Thread(target=self._listen, daemon=True).start()
        while True:
            request = self._requests.get()
            try:
                answer = self._act(request["seen"]) if "seen" in request else self._begin(**request)
            except BaseException as error:  # sys.exit too
                line = self._own_line(traceback.walk_tb(error.__traceback__))
                what = traceback.format_exception_only(error)[-1].strip()
                answer = {"fault": f"raised {what}", "line": line}
            self._answer(answer)

    def _listen(self) -> None:
        """It hears even while the bot is stuck, and ends the process when the game's does."""
        for line in self._in:
            if request := json.loads(line):
                self._requests.put(request)
            else:
                frame = sys._current_frames()[threading.main_thread().ident or 0]
                self._answer({"line": self._own_line(reversed(list(traceback.walk_stack(frame))))})
        os._exit(0)

    def _begin(
        self, path: str, source: str, dice: int, game: dict[str, Any], actions: list[str]
    ) -> dict[str, Any]:
        """The file is run again for each game, so that not even its globals carry over."""
        if not self._path:
            sys.path.insert(0, str(Path(path).parent))
        self._actions = actions  # their names
        random.seed(dice)
        np.random.seed(dice)  # noqa: NPY002
        module = sys.modules[MODULE] = ModuleType(MODULE)
        self._path = module.__file__ = path
        exec(compile(base64.b64decode(source), path, "exec"), vars(module))
        if not hasattr(getattr(module, "Bot", None), "act"):
            return {"fault": "has no class Bot with a method act"}
        self._bot = module.Bot()
        if hasattr(self._bot, "start"):
            self._bot.start(game)
        return {}

    def _act(self, seen: dict[str, Any]) -> dict[str, Any]:
        chosen = self._bot.act({name: np.array(values, np.int32) for name, values in seen.items()})
        action = chosen.item() if isinstance(chosen, np.ndarray) and chosen.size == 1 else chosen
        if isinstance(action, str) and action in self._actions:
            return {"action": self._actions.index(action)}
        if (
            isinstance(action, Integral)
            and not isinstance(action, bool)
            and int(action) in range(len(self._actions))
        ):
            return {"action": int(action)}
        code = getattr(self._bot.act, "__code__", None)
        fault = (
            f"returned {repr(chosen)[:60]}, where an action is from 0 to {len(self._actions) - 1}"
        )
        return {"fault": fault, "line": code and code.co_firstlineno}

    def _own_line(self, frames: Iterable[tuple[FrameType, int]]) -> int | None:
        """The innermost of these that is in the bot's file."""
        lines = [line for frame, line in frames if frame.f_code.co_filename == self._path]
        return lines[-1] if lines else None

    def _answer(self, answer: dict[str, Any]) -> None:
        with suppress(OSError):
            self._out.write(f"{json.dumps(answer)}\n")
            self._out.flush()


if __name__ == "__main__":
    Child().serve()
