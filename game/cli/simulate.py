"""Let the scripted player play, with no window."""

import argparse
import json
import math
from dataclasses import asdict
from functools import partial
from pathlib import Path

from game.cli import arguments
from game.cli.terminal import progress
from game.common.jobs import spread
from game.wars.simulation import TURN_LIMIT, Totals, simulate
from game.wars.trace import trace

MOST_GAMES = 10**9
MOST_JOBS = 60  # Windows can wait on no more processes
SEAT_NAMES = ("0 script", "1 ship", "2 ship", "3 ship")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    arguments.add_game_arguments(parser)
    parser.add_argument(
        "--games",
        type=arguments.whole_number(1, MOST_GAMES),
        default=1,
        metavar="N",
        help="game k has the seed plus k (default: 1)",
    )
    parser.add_argument(
        "--jobs",
        type=arguments.whole_number(1, MOST_JOBS),
        default=1,
        metavar="N",
        help="processes to share the games among (default: 1)",
    )
    parser.add_argument("--record", type=Path, metavar="FILE", help="write the first game's replay")
    parser.add_argument("--trace", action="store_true", help="print every move as a line of JSON")
    parser.add_argument("--json", action="store_true", help="print the totals as JSON")


def run(args: argparse.Namespace) -> None:
    options, seeds = arguments.options_from(args), range(args.seed, args.seed + args.games)
    if args.record:
        from game.store.replays import write_replay
        from game.wars.recording import record_pilot

        write_replay(args.record, record_pilot(options, args.seed))
    if args.trace:
        for seed in seeds:
            for line in trace(options, seed):
                print(json.dumps(line))
        return
    with progress("Playing", args.games) as advance:
        totals = sum(spread(partial(simulate, options), seeds, args.jobs, advance), Totals())
    if args.json:
        summary = {"game": args.game, **asdict(totals)}
        if args.games == 1:
            winner = totals.wins.index(1) if any(totals.wins) else None
            summary["result"] = {"winner": winner, "turns": totals.ticks}
        print(json.dumps(summary))
    else:
        describe(totals)


def describe(totals: Totals) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    figures = (Column(heading, justify="right") for heading in ("Wins", "Share", "95% interval"))
    table = Table("Seat", *figures, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for name, wins in zip(SEAT_NAMES, totals.wins, strict=True):
        low, high = wilson_interval(wins, totals.games)
        table.add_row(name, f"{wins:,}", f"{wins / totals.games:.1%}", f"{low:.1%} to {high:.1%}")
    Console().print(table)

    print(f"\nGames: {totals.games:,}, of {totals.ticks / totals.games:,.0f} turns on average")
    print(f"Unfinished after {TURN_LIMIT:,} turns: {totals.unfinished:,}")
    hit_rate = 1000 * totals.ship_hits / totals.ticks
    on_script = totals.ship_hits_on_player / max(totals.ship_hits, 1)
    print(f"Hits by ships: {hit_rate:.0f} per 1,000 turns, {on_script:.1%} of them on the script")


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """A 95% interval for a share, which stays sensible at no wins and at few games."""
    z = 1.96
    middle = (wins + z**2 / 2) / (games + z**2)
    margin = z * math.sqrt(wins * (games - wins) / games + z**2 / 4) / (games + z**2)
    return max(middle - margin, 0), min(middle + margin, 1)
