"""The process that a bot runs in. It reads requests and writes answers, a line of JSON each.

It is run as a script, and imports nothing of the game's, so that it starts quickly.
"""

import base64
import gc
import io
import json
import linecache
import os
import random
import sys
import threading
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import decode_source, spec_from_file_location
from numbers import Integral
from pathlib import Path
from queue import SimpleQueue
from types import CodeType, FrameType
from typing import Any

import numpy as np
import numpy.random  # now, before a file beside the bot can hide a module that it needs

MODULE = "mazewars_bot"
MOST_FRAMES = 12  # of a traceback
WIDEST_LINE = 160  # characters of one

Data = dict[str, Any]
Place = tuple[str, int, str]  # a file, a line and a function


class OwnFiles:
    """Imports a bot and its helpers from the sources that came with it, and not from the disk."""

    def __init__(self, path: str, source: str, helpers: dict[str, str]) -> None:
        self.path, self.folder = path, Path(path).parent
        texts = {path: source} | {str(self.folder / name): text for name, text in helpers.items()}
        self.sources = {file: base64.b64decode(text) for file, text in texts.items()}
        self._earlier = set(sys.modules)
        self._files = {MODULE: path}
        for name in map(Path, helpers):
            module = ".".join(name.with_suffix("").parts).removesuffix(".__init__")
            self._files[module] = str(self.folder / name)

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if file := self._files.get(name):
            return spec_from_file_location(name, file, loader=_Loader(name, file, self.sources))
        is_folder = any(module.startswith(f"{name}.") for module in self._files)
        if is_folder and not self.folder.joinpath(*name.split(".")).exists():
            return ModuleSpec(name, None, is_package=True)  # one with no __init__.py
        return None

    def forget(self) -> None:
        """So that not even a helper's globals carry over to the next game."""
        own = {name.partition(".")[0] for name in self._files}
        for name in sys.modules.keys() - self._earlier:
            if name.partition(".")[0] in own:
                del sys.modules[name]

    def places(self, frames: Iterable[tuple[FrameType, int]]) -> list[Place]:
        """Those of the frames that are in these files."""
        places = ((frame.f_code.co_filename, line, frame.f_code.co_name) for frame, line in frames)
        return [place for place in places if place[0] in self.sources]

    def described(self, places: list[Place]) -> Data:
        """The `line` last reached in the bot's own file, and the `traceback`."""
        stack = traceback.StackSummary.from_list(
            (self._short(file), line, name, linecache.getline(file, line).strip()[:WIDEST_LINE])
            for file, line, name in places[-MOST_FRAMES:]
        )
        lines = [line for file, line, _ in places if file == self.path]
        return {
            "line": next(reversed(lines), None),
            "traceback": "".join(stack.format()).splitlines(),
        }

    def _short(self, file: str) -> str:
        return Path(file).relative_to(self.folder).as_posix()


class _Loader(SourceFileLoader):
    def __init__(self, name: str, file: str, sources: dict[str, bytes]) -> None:
        super().__init__(name, file)
        self._source = sources[file]

    def get_code(self, _: str) -> CodeType:
        return _compiled(self._source, self.path)


@cache
def _compiled(source: bytes, file: str) -> CodeType:
    with suppress(SyntaxError, ValueError):  # which compiling it tells of
        lines = io.StringIO(decode_source(source)).readlines()
        linecache.cache[file] = (len(source), None, lines, file)
    return compile(source, file, "exec")


class Keyboard(io.TextIOBase):
    """The terminal's lines, which the game reads for it."""

    def __init__(self, ask: Callable[[], object]) -> None:
        self._ask = ask
        self.lines: SimpleQueue[str] = SimpleQueue()

    def readline(self, _: int = -1) -> str:  # type: ignore[override]
        self._ask()
        return self.lines.get()


class Child:
    def __init__(self, mark: str) -> None:
        """Each answer begins with the mark, to tell it from what the bot prints."""
        self._mark = mark
        self._in, self._out = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
        self._terminal = os.fdopen(os.dup(2), "w", buffering=1, errors="backslashreplace")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(1, 2)
        sys.stdout = sys.stderr = os.fdopen(1, "w", 1, "utf-8", "backslashreplace", closefd=False)
        sys.breakpointhook = lambda *_, **__: print("breakpoint() needs --debug")
        self._keyboard = Keyboard(lambda: self._answer({"wants_input": True}))
        self._requests: SimpleQueue[Data] = SimpleQueue()
        self._own: OwnFiles | None = None

    def serve(self) -> None:
        threading.Thread(target=self._listen, daemon=True).start()
        answer: Data = {"pid": os.getpid()}
        while True:
            for stream in sys.stdout, sys.stderr:
                with suppress(Exception):  # the bot may have replaced it with anything
                    stream.flush()
            self._answer(answer)
            request = self._requests.get()
            try:
                answer = self._act(request["seen"]) if "seen" in request else self._begin(**request)
            except BaseException as error:  # sys.exit too
                answer = self._fault_from(error)

    def _listen(self) -> None:
        """It hears even while the bot is stuck, and ends the process when the game's does."""
        for request in map(json.loads, self._in):
            if "input" in request:
                self._keyboard.lines.put(request["input"])
            elif request:
                self._requests.put(request)
            elif self._own:
                frame = sys._current_frames()[threading.main_thread().ident or 0]
                places = self._own.places(traceback.walk_stack(frame))
                self._answer(self._own.described(places[::-1]))
        os._exit(0)

    def _begin(
        self, dice: int, game: Data | None, actions: list[str], is_debugged: bool, **files: Any
    ) -> Data:
        if self._own:
            self._bot: Any = None
            self._own.forget()
            gc.collect()
        else:
            self._own = OwnFiles(**files)
            sys.meta_path.insert(2, self._own)  # after Python's built-in and frozen modules
            sys.path.insert(0, str(self._own.folder))
            gc.freeze()
        if is_debugged:
            sys.stdin, sys.breakpointhook = self._keyboard, self._debug
        self._actions = actions  # their names
        random.seed(dice)
        np.random.seed(dice)  # noqa: NPY002
        module = __import__(MODULE)
        if not hasattr(getattr(module, "Bot", None), "act"):
            return {"fault": "has no class Bot with a method act"}
        self._bot = module.Bot()
        if game and hasattr(self._bot, "start"):
            self._bot.start(game)
        return {}

    def _act(self, seen: Data) -> Data:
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

    def _fault_from(self, error: BaseException) -> Data:
        assert self._own
        places = self._own.places(traceback.walk_tb(error.__traceback__))
        if isinstance(error, SyntaxError) and error.filename in self._own.sources:
            places.append((error.filename, error.lineno or 1, "<module>"))
        what = next(line for line in traceback.format_exception_only(error) if line[0] != " ")
        return {"fault": f"raised {what.strip()[:1000]}"} | self._own.described(places)

    def _debug(self, *_: object, **__: object) -> None:
        import pdb

        pdb.Pdb(stdin=sys.stdin, stdout=self._terminal, nosigint=True).set_trace(sys._getframe(1))

    def _answer(self, answer: Data) -> None:
        with suppress(OSError):
            self._out.write(f"\n{self._mark}{json.dumps(answer)}\n")
            self._out.flush()


if __name__ == "__main__":
    Child(sys.argv.pop()).serve()
