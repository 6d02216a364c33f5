"""Messages and progress, which go to stderr so that stdout holds only results."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from game.common.text import plain


def tell(message: str) -> None:
    """Prints one line, with any control characters from the user's own text spelled out."""
    print(f"mazewars: {plain(message)}", file=sys.stderr)


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[int], object]]:
    """Gives a function that takes the amount done so far. The bar shows only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done: bar.update(task, completed=done)
