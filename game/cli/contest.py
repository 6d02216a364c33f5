"""What `league` and `tournament` have in common."""

import argparse
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from game.cli import arguments, options
from game.cli.simulate import MOST_GAMES, MOST_JOBS
from game.wars import arenas
from game.wars.game import WARS
from game.wars.league.entrants import Entrant
from game.wars.rules.options import PILOTS, PILOTS_OF
from game.wars.rules.seats import PLAYER

if TYPE_CHECKING:
    from game.wars.league.playing import League
    from game.wars.league.standings import Standings


def add_arguments(parser: argparse.ArgumentParser, games: str, without: Collection[str]) -> None:
    add, number = parser.add_argument, arguments.whole_number
    options.add_option_arguments(parser, WARS, "", without)
    add("--games", type=number(1, MOST_GAMES), metavar="N", help=f"in all (default: {games})")
    add("--jobs", type=number(1, MOST_JOBS), metavar="N", help="processes to share them among")
    add("--scheduler", metavar="ADDRESS", help="share them over this Dask cluster")
    add("--json", action="store_true", help="print the results as JSON")


def names_given(args: argparse.Namespace) -> list[str]:
    if args.scheduler and args.jobs:
        args.parser.error("give --jobs or --scheduler, not both")
    return arguments.expanded(name.removeprefix("bot:") for name in args.bots)


def league_of(
    args: argparse.Namespace, entrants: Sequence[Entrant], table: int, games: int, **keeps: bool
) -> "League":
    from game.wars.league.playing import League, Setting
    from game.wars.league.schedule import Schedule

    args.seats = ",".join([PLAYER] * table)
    request = options.request_from(args)[1]
    pilots = PILOTS_OF[request.options.style]
    for name in (each.player for each in entrants if each.player in PILOTS):
        if name not in pilots:
            args.parser.error(f"{name} plays the other style. This one has {' and '.join(pilots)}")
    arena, _ = arenas.arena_for(request.options, request.seed, request.level)
    arenas.check_room(arena, table)
    level = (arena.marked_rows(), arena.title) if request.level else None
    schedule = Schedule(len(entrants), table, games, request.seed)
    return League(entrants, schedule, Setting(request.options, level, **keeps))


def print_games(standings: "Standings") -> None:
    print(f"\nGames: {standings.games:,}, of which {standings.unfinished:,} unfinished")
