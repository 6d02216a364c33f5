"""Does the writing on a thread of its own, so that no frame waits for a disk."""

import threading
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor


class Writer:
    """Jobs run in order. One that is still waiting gives way to a newer one with the same key."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "store")
        self._waiting: dict[Hashable, Callable[[], object]] = {}
        self._lock = threading.Lock()
        self._failure: BaseException | None = None

    def submit(self, key: Hashable, job: Callable[[], object]) -> None:
        with self._lock:
            self._waiting.pop(key, None)
            self._waiting[key] = job
        self._thread.submit(self._run_next)

    def finish(self) -> None:
        """Waits for every job so far, and raises whatever one of them raised."""
        self._thread.submit(self._run_next).result()
        if failure := self._failure:
            self._failure = None
            raise failure

    def _run_next(self) -> None:
        with self._lock:
            if not self._waiting:
                return
            job = self._waiting.pop(next(iter(self._waiting)))
        try:
            job()
        except Exception as error:
            self._failure = error
