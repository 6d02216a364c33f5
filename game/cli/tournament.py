"""Pit a few bots against one another in Maze Wars, and count their wins."""

import argparse
import json
from itertools import chain
from pathlib import Path

from game.cli import contest, options
from game.cli.shares import print_shares
from game.cli.terminal import progress
from game.common.bot_file import read_bot
from game.wars.league.entrants import BUILT_IN, Entrant, short_names
from game.wars.match.bots import warn_of
from game.wars.rules.options import OPTIONS
from game.wars.rules.seats import MOST_SEATS, SEAT_COUNTS

GAMES = 100
FOR_SHIPS = [key for key, option in OPTIONS.items() if option.is_for_ships]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    about = f"2 to {MOST_SEATS} of: a file, a pilot's name, or ship:DIFFICULTY"
    parser.add_argument("bots", nargs="+", metavar="BOT", help=about)
    contest.add_arguments(parser, str(GAMES), without=FOR_SHIPS)
    parser.add_argument("--replays", type=Path, metavar="DIR", help="keep each game's replay here")


def run(args: argparse.Namespace) -> None:
    from game.cli.workers import mapper_for
    from game.wars.league.folder import keep_replay
    from game.wars.league.standings import Standings

    names, limits = contest.names_given(args), options.limits_from(args)
    if len(names) not in SEAT_COUNTS:
        more = ". A league takes more" if len(names) > MOST_SEATS else ""
        args.parser.error(f"a tournament needs 2 to {MOST_SEATS} bots, not {len(names)}{more}")
    entrants = [
        Entrant(name, short, name) for name, short in zip(names, short_names(names), strict=True)
    ]
    games = args.games or GAMES
    league = contest.league_of(args, entrants, len(names), games, keeps_replays=bool(args.replays))
    entrants = [
        each if each.name in BUILT_IN else each._replace(player=read_bot(each.name, limits))
        for each in entrants
    ]
    league = league._replace(entrants=entrants)
    if args.replays:
        args.replays.mkdir(parents=True, exist_ok=True)
    standings = Standings(league)
    with mapper_for(args) as mapper, progress("Playing", games, not args.debug) as advance:
        for played in chain.from_iterable(league.play(league.schedule.shares(), mapper)):
            firsts = standings.add(played.outcome)
            for forfeit in filter(None, played.outcome.forfeits):
                warn_of(forfeit if forfeit in firsts else forfeit._replace(traceback=()))
            keep_replay(args.replays, played)
            advance(standings.games)
    if args.json:
        bots = [{"name": r.name, "wins": r.wins, "forfeits": r.forfeits} for r in standings.records]
        print(json.dumps({"games": games, "bots": bots, "unfinished": standings.unfinished}))
    else:
        rows = sorted(standings.records, key=lambda record: -record.wins)
        wins, forfeits = [r.wins for r in rows], [r.forfeits for r in rows]
        print_shares("Bot", [r.name for r in rows], wins, games, Forfeits=forfeits)
        contest.print_games(standings)
