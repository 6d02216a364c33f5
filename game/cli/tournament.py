"""Pit bots against one another in Maze Wars, and rank them."""

import argparse
import json
import multiprocessing
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from game.cli import arguments, options
from game.cli.shares import print_shares
from game.cli.simulate import MOST_GAMES, MOST_JOBS
from game.cli.terminal import progress, tell
from game.common.bot_file import read_bot
from game.common.errors import RefusedError
from game.common.jobs import end_with_parent
from game.wars import arenas
from game.wars.game import WARS
from game.wars.rules.options import OPTIONS, PILOTS, PILOTS_OF
from game.wars.rules.seats import MOST_SEATS, PLAYER, SEAT_COUNTS

SECONDS_TO_CONNECT = 10
FOR_SHIPS = [key for key, option in OPTIONS.items() if option.is_for_ships]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, number = parser.add_argument, arguments.whole_number
    add("bots", nargs="+", metavar="BOT", help=f"2 to {MOST_SEATS} of: a file, or a pilot's name")
    options.add_option_arguments(parser, WARS, "", without=FOR_SHIPS)
    add("--games", type=number(1, MOST_GAMES), default=100, metavar="N", help="default: 100")
    add("--jobs", type=number(1, MOST_JOBS), metavar="N", help="processes to share them among")
    add("--scheduler", metavar="ADDRESS", help="share them over this Dask cluster")
    add("--replays", type=Path, metavar="DIR", help="keep each game's replay here")
    add("--json", action="store_true", help="print the totals as JSON")


def run(args: argparse.Namespace) -> None:
    from game.store.replays import SUFFIX, write_replay
    from game.wars.learning.tournament import Tournament, play_all

    names = arguments.expanded(name.removeprefix("bot:") for name in args.bots)
    if len(names) not in SEAT_COUNTS:
        args.parser.error(f"a tournament needs 2 to {MOST_SEATS} bots, not {len(names)}")
    if args.scheduler and args.jobs:
        args.parser.error("give --jobs or --scheduler, not both")
    args.seats = ",".join([PLAYER] * len(names))
    request = options.request_from(args)[1]
    for name in set(names) & set(PILOTS) - set(pilots := PILOTS_OF[request.options.style]):
        args.parser.error(f"{name} plays the other style. This one has {' and '.join(pilots)}")
    arena, _ = arenas.arena_for(request.options, request.seed, request.level)
    arenas.check_room(arena, len(names))
    tournament = Tournament(
        tuple(name if name in PILOTS else read_bot(name) for name in names),
        tuple(map(options.name_of_bot, names)),
        request.options,
        request.seed,
        (arena.marked_rows(), arena.title) if request.level else None,
        keeps_replays=bool(args.replays),
    )
    if args.replays:
        args.replays.mkdir(parents=True, exist_ok=True)
    wins, forfeits = [0] * len(names), [0] * len(names)
    workers = on_a_cluster(args.scheduler) if args.scheduler else here(args.jobs or 1)
    with workers as (executor, count), progress("Playing", args.games) as advance:
        for done, played in enumerate(play_all(tournament, args.games, executor, count), 1):
            for at in range(len(names)):
                wins[at] += at in played.winners
                forfeits[at] += at in played.forfeits
            for fault in played.faults:
                tell(fault)
            if played.replay:
                name = f"game-{played.number:04}-seed-{played.replay.seed}{SUFFIX}"
                write_replay(args.replays / name, played.replay)
            advance(done)
    if args.json:
        rows = zip(names, wins, forfeits, strict=True)
        bots = [{"name": name, "wins": won, "forfeits": lost} for name, won, lost in rows]
        print(json.dumps({"games": args.games, "bots": bots}))
    else:
        print_shares("Bot", names, wins, args.games, Forfeits=forfeits)


@contextmanager
def here(jobs: int) -> Iterator[tuple[Executor, int]]:
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), end_with_parent)
    try:
        yield pool, jobs
    except BaseException:
        for worker in multiprocessing.active_children():
            worker.kill()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def on_a_cluster(address: str) -> Iterator[tuple[Executor, int]]:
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
        yield client.get_executor(pure=False), max(sum(client.nthreads().values()), 2)
