"""The flags of a series, for the commands that can play one."""

import argparse
from dataclasses import replace

from game.cli import arguments
from game.wars import arenas
from game.wars.match.company import Hosting
from game.wars.match.playlist import USUAL_ROUNDS, Round, rounds_from
from game.wars.messages import LONGEST_SERIES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("a series of Maze Wars").add_argument
    wins = arguments.whole_number(1, LONGEST_SERIES)
    add("--series", type=wins, default=0, metavar="N", help="play rounds until someone has won N")
    about = "each round's rules and arena, as in hunt:keep,race:hall"
    add("--playlist", type=playlist, default=(), metavar="LIST", help=about)
    add("--shuffle", action="store_true", help="shuffle the playlist, or the usual one")


def playlist(text: str) -> tuple[Round, ...]:
    try:
        return rounds_from(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def with_series(args: argparse.Namespace, hosting: Hosting) -> Hosting:
    """It checks now that every round can be played."""
    request = hosting.request
    rounds = args.playlist or (USUAL_ROUNDS[request.options.style] if args.shuffle else ())
    for key in {"level", "rules", "arena"} & vars(args).keys() if rounds else ():
        args.parser.error(f"give --{key} or a playlist, not both")
    try:
        each_game = [each.under(request.options) for each in args.playlist or rounds[:1]]
    except ValueError as error:
        args.parser.error(str(error))
    seats = len(request.options.seats)
    for options in each_game or [request.options]:
        hall = arenas.side_for(options, seats) if rounds else options.hall
        arena, _ = arenas.arena_for(replace(options, hall=hall), request.seed, request.level)
        arenas.check_room(arena, seats)
    return hosting._replace(series=args.series, playlist=rounds, shuffles=args.shuffle)
