"""Shares work among processes, or over a Dask cluster."""

import argparse
import multiprocessing
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from itertools import islice
from typing import Any

from game.cli.terminal import tell
from game.common.errors import RefusedError
from game.common.jobs import end_with_parent, kill_descendants

SECONDS_TO_CONNECT = 10
MOST_AHEAD = 50  # results for each worker, that can wait for a slow one before them


def mapper_for(args: argparse.Namespace) -> AbstractContextManager[Any]:
    """Gives a function that works as `map` does."""
    if args.scheduler:
        return on_a_cluster(args.scheduler)
    return here(args.jobs) if (args.jobs or 1) > 1 else nullcontext(map)


def in_order(
    executor: Executor, workers: int, work: Callable[[Any], Any], items: Iterator[Any]
) -> Iterator[Any]:
    """Only a few are handed out at once, so memory does not grow with their number."""
    futures: deque[Future[Any]] = deque()
    while True:
        running = [future for future in futures if not future.done()]
        room = min(2 * workers - len(running), MOST_AHEAD * workers - len(futures))
        futures += (new := [executor.submit(work, item) for item in islice(items, room)])
        if not futures:
            return
        if futures[0].done():
            yield futures.popleft().result()
        else:
            wait(running + new, return_when=FIRST_COMPLETED)


@contextmanager
def here(jobs: int) -> Iterator[Any]:
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), end_with_parent)
    try:
        yield partial(in_order, pool, jobs)
    except BrokenProcessPool as error:
        raise RefusedError("one of the jobs was killed, perhaps for want of memory") from error
    except BaseException:
        for worker in multiprocessing.active_children():
            assert worker.pid
            kill_descendants(worker.pid)
            worker.kill()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def on_a_cluster(address: str) -> Iterator[Any]:
    """Dask plays a lost worker's games again on another."""
    try:
        from distributed import Client
    except ImportError as error:
        raise RefusedError('--scheduler needs Dask: pip install "mazewars[cluster]"') from error
    try:
        client = Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise RefusedError(f"cannot reach a Dask scheduler at {address}: {error}") from error
    with client:
        if not client.nthreads():
            tell("the scheduler has no worker yet, so the games wait for one")
        workers = max(sum(client.nthreads().values()), 2)
        yield partial(in_order, client.get_executor(pure=False), workers)
