"""Reads and writes stored files. Nothing here stops play: what goes wrong becomes a message."""

from collections import deque
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from pathlib import Path

from game.common.errors import RefusedError
from game.store.writer import Writer


class Disk:
    def __init__(self) -> None:
        self.messages: deque[str] = deque()  # for the player, each said once
        self._said: set[str] = set()
        self._writer = Writer()
        self._failed: dict[Hashable, Callable[[], object]] = {}  # only the writer's thread uses it

    def finish(self) -> None:
        """Waits for every write, giving those that failed one more try."""
        self._writer.submit("retry", self._retry)
        self._writer.finish()

    def say(self, message: str) -> None:
        if message not in self._said:
            self._said.add(message)
            self.messages.append(message)

    def write(self, key: Hashable, folder: Path, write: Callable[[], object]) -> None:
        """Runs `write` in the background, in place of any unfinished one with the same key.

        If the disk refuses it, it is tried again before each later write, and on finishing.
        """

        def attempt() -> None:
            with self.reporting("save"):
                self._failed[key] = attempt
                folder.mkdir(parents=True, exist_ok=True)
                write()
                del self._failed[key]

        def job() -> None:
            self._failed.pop(key, None)
            self._retry()
            attempt()

        self._writer.submit(key, job)

    def cancel(self, key: Hashable) -> None:
        self._writer.submit(key, lambda: self._failed.pop(key, None))

    @contextmanager
    def reporting(self, verb: str) -> Iterator[None]:
        try:
            yield
        except RefusedError as error:
            self.say(str(error))
        except OSError as error:
            name = Path(error.filename).name if error.filename else "a file"
            self.say(f"Cannot {verb} {name}: {error.strerror or error}")

    def _retry(self) -> None:
        for attempt in list(self._failed.values()):
            attempt()
