"""Splits a frame's time among named parts, while someone is watching."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Stopwatch:
    """Time in a part that is inside another counts for the inner one alone."""

    def __init__(self) -> None:
        self.nanoseconds: Counter[str] = Counter()
        self._inside: list[str] = []

    @contextmanager
    def timing(self, name: str) -> Iterator[None]:
        _watching.append(self)
        self._inside.append(name)
        started = time.perf_counter_ns()
        try:
            yield
        finally:
            spent = time.perf_counter_ns() - started
            _watching.pop()
            self.nanoseconds[self._inside.pop()] += spent
            if self._inside:
                self.nanoseconds[self._inside[-1]] -= spent


_watching: list[Stopwatch] = []


def part(name: str) -> Callable[[Callable[Arguments, Result]], Callable[Arguments, Result]]:
    """Marks a function's time as belonging to a part."""

    def mark(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
        @wraps(function)
        def marked(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
            if not _watching:
                return function(*args, **kwargs)
            with _watching[-1].timing(name):
                return function(*args, **kwargs)

        return marked

    return mark
