"""Spreads seeds over processes."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, wait
from contextlib import suppress
from typing import Any, TypeVar

import psutil

from game.common.replay import Progress

Result = TypeVar("Result")

_STOP = -1
_done: Any  # in a worker: the shared count of seeds that each share has finished


def spread(
    work: Callable[[range, Progress], Result], seeds: range, jobs: int, on_progress: Progress
) -> list[Result]:
    """The results of `work(share, on_progress)` for shares of the seeds, a process to each."""
    shares = [seeds[job::jobs] for job in range(min(jobs, len(seeds)))]
    if len(shares) == 1:
        return [work(seeds, on_progress)]
    context = multiprocessing.get_context("spawn")
    done = context.RawArray("q", len(shares) + 1)
    with ProcessPoolExecutor(len(shares), context, _start_worker, (done,)) as pool:
        try:
            futures = [pool.submit(_work, work, share, job) for job, share in enumerate(shares)]
            while wait(futures, timeout=0.1).not_done:
                on_progress(sum(done))
        finally:
            done[_STOP] = True
    return [future.result() for future in futures]


def end_with_parent() -> None:
    """For a worker. Its parent hears Ctrl+C, and says when to stop."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            kill_descendants(os.getpid())
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def kill_descendants(pid: int) -> None:
    """Such as a bot that is too busy to notice that its game has gone."""
    with suppress(psutil.Error):
        for process in psutil.Process(pid).children(recursive=True):
            with suppress(psutil.Error):
                process.kill()


def _start_worker(done: Any) -> None:
    global _done
    _done = done
    end_with_parent()


def _work(work: Callable[[range, Progress], Result], share: range, job: int) -> Result:
    def report(count: int) -> None:
        _done[job] = count
        if _done[_STOP]:
            kill_descendants(os.getpid())
            os._exit(1)

    return work(share, report)
