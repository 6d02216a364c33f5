"""Let a game's pilot play, with no window."""

import argparse
import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

from game.cli import arguments, options
from game.cli.shares import print_shares
from game.cli.terminal import progress
from game.common.contract import AnyGame
from game.common.replay import Data
from game.common.runs.piloting import Film
from game.common.runs.rules import RATE
from game.wars.game import WARS
from game.wars.learning.tracing import trace
from game.wars.rules.seats import SHIPS

MOST_GAMES = 10**9
MOST_JOBS = 60  # Windows can wait on no more processes


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_game_arguments(parser)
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
    parser.add_argument(
        "--trace", action="store_true", help="wars: print every move as a line of JSON"
    )
    parser.add_argument("--json", action="store_true", help="print the totals as JSON")


def run(args: argparse.Namespace) -> None:
    from game.common.jobs import spread

    game, request = options.request_from(args)
    seeds = range(request.seed, request.seed + args.games)
    if args.trace and game is not WARS:
        args.parser.error("--trace is only for wars")
    if args.record:
        from game.store.replays import write_replay

        write_replay(args.record, Film(game, request, game.pace.tick_limit).run.replay())
    if args.trace:
        for line in trace(request, seeds):
            print(json.dumps(line))
        return
    with progress("Playing", args.games, not args.debug) as advance:
        shares = spread(partial(game.simulate, request), seeds, args.jobs, advance)
    counts = (key for key in shares[0] if key != "result")
    totals = {key: np.sum([share[key] for share in shares], axis=0).tolist() for key in counts}
    if args.json:
        result = {"result": shares[0]["result"]} if args.games == 1 else {}
        print(json.dumps({"game": game.name, **totals, **result}))
    else:
        describe(game, game.seats(request.options), totals)


def describe(game: AnyGame, seats: Sequence[str], totals: Data) -> None:
    games, ticks = totals["games"], totals["ticks"]
    names = [f"{seat} {name}" for seat, name in enumerate(seats)]
    forfeits = {"Forfeits": totals["forfeits"]} if any(totals.get("forfeits", ())) else {}
    print_shares("Seat", names, totals["wins"], games, **forfeits)

    unit, ticks_in_one = ("seconds", RATE) if game.pace.is_real_time else ("turns", 1)
    limit = game.pace.tick_limit
    print(f"\nGames: {games:,}, of {ticks / games / ticks_in_one:,.0f} {unit} on average")
    print(f"Unfinished after {limit // ticks_in_one:,} {unit}: {totals['unfinished']:,}")
    if stars := totals.get("stars"):
        print("Stars: " + ", ".join(f"{count / games:.1%}" for count in stars))
    if cleared := totals.get("cleared"):
        print("Runs that cleared each stage: " + ", ".join(f"{n / games:.0%}" for n in cleared))
    if taken := totals.get("hits_taken"):
        print("Hits taken a game, by seat: " + ", ".join(f"{n / games:.2f}" for n in taken))
    if (hits := totals.get("ship_hits")) is not None:
        rate, on_pilot = 1000 * hits / ticks, totals["ship_hits_on_player"] / max(hits, 1)
        pilot = next((name for name in seats if name not in SHIPS), None)
        share = f", {on_pilot:.1%} of them on {pilot}" if pilot else ""
        print(f"Hits by ships: {rate:.0f} per 1,000 turns{share}")
