"""Bots against one another, each in every seat for every seed."""

from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from game.common.bot_file import BotFile
from game.common.dice import MAX_SEED
from game.common.replay import Replay
from game.wars import arenas
from game.wars.match.bots import Bot
from game.wars.match.match import Match
from game.wars.match.world import start_world, world_on
from game.wars.minds.choosing import mind_for
from game.wars.rules.options import Options
from game.wars.rules.seats import BOT

MOST_IN_A_SHARE = 10  # games, which is enough to pay for starting the bots' processes


@dataclass(frozen=True)
class Tournament:
    """All that a worker needs, since it may be on a machine with none of the files."""

    entrants: tuple[BotFile | str, ...]  # or a pilot's name
    names: tuple[str, ...]
    options: Options
    seed: int
    level: tuple[tuple[str, ...], str] | None  # its rows and title
    keeps_replays: bool


class Played(NamedTuple):
    number: int
    winners: list[int]  # among the entrants
    forfeits: list[int]
    faults: list[str]
    replay: Replay | None


def play_all(
    tournament: Tournament, games: int, executor: Executor, workers: int
) -> Iterator[Played]:
    """In any order. Only a few shares are handed out at once, so memory does not grow."""
    size = min(max(games // (4 * workers), 1), MOST_IN_A_SHARE)
    shares = (range(first, min(first + size, games)) for first in range(0, games, size))
    running: set[Future[list[Played]]] = set()
    while True:
        wanted = islice(shares, 2 * workers - len(running))
        running |= {executor.submit(play_share, tournament, share) for share in wanted}
        if not running:
            return
        done, running = wait(running, return_when=FIRST_COMPLETED)
        for future in done:
            yield from future.result()


def play_share(tournament: Tournament, numbers: range) -> list[Played]:
    faults: list[str] = []
    files = {at: each for at, each in enumerate(tournament.entrants) if not isinstance(each, str)}
    bots = {at: Bot(file, faults.append) for at, file in files.items()}
    played = []
    for number in numbers:
        winners, replay = _play(tournament, number, bots)
        forfeits = [at for at, bot in bots.items() if bot.has_forfeited]
        winners = [at for at in winners if at not in forfeits]
        played.append(Played(number, winners, forfeits, faults[:], replay))
        faults.clear()
    for bot in bots.values():
        bot.close()
    return played


def _play(
    tournament: Tournament, number: int, bots: dict[int, Bot]
) -> tuple[list[int], Replay | None]:
    count = len(tournament.entrants)
    seed = (tournament.seed + number // count) & MAX_SEED
    order = [(seat + number) % count for seat in range(count)]  # the entrant in each seat
    seats = zip(tournament.options.seats, order, strict=True)
    options = tournament.options.with_seats(
        [seat._replace(role=BOT, name=tournament.names[at]) for seat, at in seats]
    )
    level = tournament.level
    arena = arenas.from_rows(*level) if level else arenas.arena_for(options, seed)[0]
    pilots = [each if isinstance(each, str) else None for each in tournament.entrants]
    minds = tuple(
        mind_for(seat, replace(options, pilot=pilots[at]), arena) for seat, at in enumerate(order)
    )
    world = world_on(start_world(options, [seed], arena).board, minds)
    match = Match(world, {seat: bots[at] for seat, at in enumerate(order) if at in bots})
    for _ in match.play_out():
        if sum(bot.has_forfeited for bot in bots.values()) == count:
            break
    side = options.sides[match.tape.result["winner"]] if match.tape.result else ()
    return [order[seat] for seat in side], match.tape.replay() if tournament.keeps_replays else None
