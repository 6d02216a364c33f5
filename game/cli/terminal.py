"""Results go to stdout, and messages and progress to stderr."""

import errno
import io
import logging
import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from engine.input.events import Notice
from game.common.text import plain

WINDOWED_PROGRAM = "Maze Wars"  # the packaged one that is started by a double click
last_told = deque[str](maxlen=1)


def has_no_console() -> bool:
    is_pythonw = sys.platform == "win32" and sys.__stderr__ is None
    return is_pythonw or Path(sys.executable).stem == WINDOWED_PROGRAM


def is_closed_pipe(error: OSError) -> bool:
    """Windows calls it an invalid argument."""
    is_invalid = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return is_invalid or isinstance(error, BrokenPipeError)


def prepare_streams() -> None:
    """Spells out what the terminal cannot encode. A closed stream then fails as a full one does."""
    mode = os.O_WRONLY if has_no_console() else os.O_RDONLY
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, stream := os.fdopen(os.open(os.devnull, mode), "w"))
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def pass_on_warnings() -> None:
    """Such as a bot's forfeit, which comes from deep in a game that goes on."""
    logging.getLogger("game").handlers = [_Warnings()]


class _Warnings(logging.Handler):
    """It looks stderr up each time, since a progress bar stands in for that."""

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):
            print(f"mazewars: {self.format(record)}", file=sys.stderr, flush=True)


def discard(stream: TextIO) -> None:
    """For a stream that has failed, or Python would complain again as it flushes on exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def show(result: str) -> None:
    """Prints a result. If the reader has gone, the command still runs on to its exit status."""
    try:
        print(result, flush=True)
    except OSError as error:
        if not is_closed_pipe(error):
            raise
        discard(sys.stdout)


def tell(message: str) -> None:
    """Prints one line, with any control characters from the user's own text spelled out."""
    last_told.append(plain(message))
    try:
        print(f"mazewars: {plain(message)}", file=sys.stderr, flush=True)
    except OSError:
        discard(sys.stderr)


@contextmanager
def progress(label: str, total: int, shows: bool = True) -> Iterator[Callable[[int], object]]:
    """Gives a function that takes the amount done so far. The bar shows only on a terminal."""
    if not (shows and sys.stderr.isatty()):
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done: bar.update(task, completed=done)


def tell_of(events: Iterable[object]) -> None:
    """Any fault among a display's events."""
    for event in events:
        if isinstance(event, Notice) and event.is_fault:
            logging.getLogger(__name__).warning(event.text)
