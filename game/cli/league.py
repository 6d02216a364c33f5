"""Rate any number of Maze Wars bots, which meet a few at a time."""

import argparse
import json
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.cli import arguments, contest, options
from game.cli.shares import print_table
from game.cli.terminal import progress, tell
from game.common.bot_file import IN_A_LEAGUE
from game.common.text import plain
from game.wars.league.entrants import MOST_ENTRANTS, find_entrants
from game.wars.match.bots import Forfeit, pass_on, warn_of
from game.wars.rules.seats import MOST_SEATS

if TYPE_CHECKING:
    from game.wars.league.folder import Folder
    from game.wars.league.playing import League, Mapper, Played
    from game.wars.league.standings import Standings

TABLE = 4
ROUNDS = 25  # in each, everyone takes every seat
MOST_SHOWN = 2000  # characters of what one entrant prints, in the whole league
MOST_TOLD = 3  # causes of one entrant's forfeits


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    about = f"2 to {MOST_ENTRANTS} of: a file, a folder's files, a pilot's name, or ship:DIFFICULTY"
    add("bots", nargs="+", metavar="BOT_OR_FOLDER", help=about)
    seats = arguments.whole_number(2, MOST_SEATS)
    add("--table", type=seats, metavar="N", help=f"entrants in each game (default: {TABLE})")
    contest.add_arguments(parser, f"{ROUNDS} times the entrants", without=("seats", "pilot"))
    about = "keep the replays and a page of results here. A league that was stopped goes on"
    add("--out", type=Path, metavar="DIR", help=about)


def run(args: argparse.Namespace) -> None:
    from game.cli.workers import mapper_for
    from game.wars.league.folder import opened
    from game.wars.league.page import page_of

    league = league_from(args)
    with ExitStack() as stack:
        with mapper_for(args) as mapper:
            league = league if args.debug else with_failures(league, mapper)
            folder = stack.enter_context(opened(args.out, league)) if args.out else None
            standings = play(league, mapper, folder, shows_progress=not args.debug)
        page = folder and folder.keep_page(page_of(league, standings, folder.outcomes()))
    if args.json:
        print_json(standings)
    else:
        print_ranking(standings)
        if page:
            print(f"The page of results is {plain(str(page))}")


def league_from(args: argparse.Namespace) -> "League":
    names = contest.names_given(args)
    entrants, helpers = find_entrants(names, options.limits_from(args, IN_A_LEAGUE))
    count = len(entrants)
    if not 2 <= count <= MOST_ENTRANTS:
        args.parser.error(f"a league needs 2 to {MOST_ENTRANTS} entrants, not {count}")
    if (table := args.table or min(TABLE, count)) > count:
        args.parser.error(f"a table of {table} needs as many entrants, and there are {count}")
    keeps = {"keeps_replays": bool(args.out), "keeps_printing": not args.debug}
    league = contest.league_of(args, entrants, table, args.games or ROUNDS * count, **keeps)
    if helpers:
        tell(f"these have no Bot, and so are taken as helpers: {', '.join(map(str, helpers))}")
    return league


def with_failures(league: "League", mapper: "Mapper") -> "League":
    from game.wars.league.playing import tried

    failures = mapper(partial(tried, league.schedule.seed), iter(league.entrants))
    entrants = []
    with progress("Loading", len(league.entrants)) as advance:
        for entrant, failure in zip(league.entrants, failures, strict=True):
            entrants.append(entrant._replace(failure=failure))
            advance(len(entrants))
    return league._replace(entrants=entrants)


def play(
    league: "League", mapper: "Mapper", folder: "Folder | None", shows_progress: bool
) -> "Standings":
    from game.wars.league.standings import Standings

    standings, shares, news = Standings(league), league.schedule.shares(), News()
    for outcomes in folder.finished_shares() if folder else ():
        next(shares)
        for outcome in outcomes:
            standings.add(outcome)
    if 0 < standings.games < league.schedule.games:
        tell(f"going on after {standings.games:,} of {league.schedule.games:,} games")
    with progress("Playing", league.schedule.games, shows_progress) as advance:
        for share in league.play(shares, mapper):
            if folder:
                folder.keep(share)
            for played in share:
                news.tell(league, played, standings.add(played.outcome))
            advance(standings.games)
    return standings


class News:
    """Only the first of each entrant's printing and forfeits, so that none drowns the others."""

    def __init__(self) -> None:
        self._shown, self._told = Counter[int](), Counter[str]()

    def tell(self, league: "League", played: "Played", forfeits: Sequence[Forfeit]) -> None:
        for at, lines in played.printed.items():
            for line in lines:
                if (room := MOST_SHOWN - self._shown[at]) > 0:
                    pass_on(line[:room])
                    self._shown[at] += len(line)
                    if len(line) >= room:
                        tell(f"no more of what {league.entrants[at].name} prints is shown here")
        for forfeit in forfeits:
            self._told[forfeit.name] += 1
            if self._told[forfeit.name] <= MOST_TOLD:
                warn_of(forfeit)


def print_json(standings: "Standings") -> None:
    bots = [
        {"name": r.name, "rating": round(r.rating, 2), "margin": round(r.margin, 2)}
        | {"games": r.games, "wins": r.wins, "forfeits": r.forfeits}
        for r in standings.ranking()
    ]
    print(json.dumps({"games": standings.games, "unfinished": standings.unfinished, "bots": bots}))


def print_ranking(standings: "Standings") -> None:
    ranking = standings.ranking()
    digits = len(str(len(ranking)))
    rows = (
        (
            f"{place:{digits}} {r.name}",
            f"{r.rating:.1f} ± {r.margin:.1f}",
            *(f"{count:,}" for count in (r.games, r.wins, r.forfeits)),
        )
        for place, r in enumerate(ranking, 1)
    )
    print_table(("Entrant", "Rating", "Games", "Wins", "Forfeits"), rows)
    contest.print_games(standings)
