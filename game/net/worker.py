"""The thread that a window's networking runs on, so that neither waits for the other."""

import asyncio
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from typing import Any

SECONDS_TO_STOP = 2


class Worker:
    def __init__(self, work: Coroutine[Any, Any, object]) -> None:
        self.outcome: Future[object] = Future()
        self._loop = asyncio.new_event_loop()
        self._task = self._loop.create_task(work)
        self._thread = threading.Thread(target=self._run, name="network", daemon=True)
        self._thread.start()

    def call(self, function: Callable[..., object], *args: object) -> None:
        """On its thread, unless its work is over."""
        try:
            self._loop.call_soon_threadsafe(function, *args)
        except RuntimeError:
            if not self._loop.is_closed():
                raise

    def stop(self, waits: bool = True) -> None:
        """Waiting lets its last messages go out."""
        self.call(self._task.cancel)
        self._thread.join(SECONDS_TO_STOP if waits else 0)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop):
            try:
                self.outcome.set_result(self._loop.run_until_complete(self._task))
            except asyncio.CancelledError:
                self.outcome.set_result(None)
            except Exception as error:
                self.outcome.set_exception(error)
