"""Let the scripted player play, with no window."""

import argparse
import json
from dataclasses import asdict

from game.cli import arguments
from game.cli.terminal import progress
from game.wars.simulation import Totals, simulate
from game.wars.trace import trace

MOST_GAMES = 10**9


def add_arguments(parser: argparse.ArgumentParser) -> None:
    arguments.add_game_arguments(parser)
    parser.add_argument(
        "--games",
        type=arguments.whole_number(1, MOST_GAMES),
        default=1,
        metavar="N",
        help="game k has the seed plus k (default: 1)",
    )
    parser.add_argument("--trace", action="store_true", help="print every move as a line of JSON")
    parser.add_argument("--json", action="store_true", help="print the totals as JSON")


def run(args: argparse.Namespace) -> None:
    options, seeds = arguments.options_from(args), range(args.seed, args.seed + args.games)
    if args.trace:
        for seed in seeds:
            for line in trace(options, seed):
                print(json.dumps(line))
        return
    with progress("Playing", args.games) as advance:
        totals = simulate(options, seeds, advance)
    summary = {"game": args.game, **asdict(totals)}
    if args.games == 1:
        winner = totals.wins.index(1) if any(totals.wins) else None
        summary["result"] = {"winner": winner, "turns": totals.ticks}
    print(json.dumps(summary) if args.json else describe(totals))


def describe(totals: Totals) -> str:
    seats = ("script", "ship 1", "ship 2", "ship 3")
    wins = ", ".join(f"{seat} {wins}" for seat, wins in zip(seats, totals.wins, strict=True))
    return (
        f"Games: {totals.games} ({totals.unfinished} unfinished)\n"
        f"Turns: {totals.ticks}\n"
        f"Wins: {wins}\n"
        f"Hits by ships: {totals.ship_hits} ({totals.ship_hits_on_player} on the script)"
    )
