"""Bots against one another, each in every seat for every seed."""

from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from game.common.bot_file import BotFile
from game.common.dice import MAX_SEED
from game.common.replay import Replay
from game.common.runs.rules import TURNS
from game.wars import arenas
from game.wars.botfiles.process import BotProcess
from game.wars.minds.choosing import mind_for
from game.wars.options import BOT, Options
from game.wars.playing import recording
from game.wars.playing.bench import with_bots
from game.wars.playing.race import arena_for, play_turn, race_on, start_race
from game.wars.rules.terms import NOBODY, PLAYER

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
    bots, played = {at: BotProcess(file, faults.append) for at, file in files.items()}, []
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
    tournament: Tournament, number: int, bots: dict[int, BotProcess]
) -> tuple[list[int], Replay | None]:
    count = len(tournament.entrants)
    seed = (tournament.seed + number // count) & MAX_SEED
    order = [(seat + number) % count for seat in range(count)]  # the entrant in each seat
    names = tuple(tournament.names[at] for at in order)
    options = replace(tournament.options, seats=",".join([BOT] * count), names=names)
    arena = arenas.from_rows(*tournament.level) if tournament.level else arena_for(options, seed)[0]
    pilots = [each if isinstance(each, str) else None for each in tournament.entrants]
    minds = tuple(mind_for(PLAYER, replace(options, pilot=pilots[at]), arena) for at in order)
    race = race_on(start_race(options, [seed], arena).board, minds)
    race = with_bots(race, {seat: bots[at] for seat, at in enumerate(order) if at in bots})
    tape = recording.blank_tape(options, race.board) if tournament.keeps_replays else None
    while race.board.winner[0] == NOBODY and race.board.turn[0] <= TURNS.tick_limit:
        if sum(bot.has_forfeited for bot in bots.values()) == count:
            break
        race, moves = play_turn(race)
        if tape:
            tape.add(recording.command_of(moves), race.board)
    side = () if (winner := int(race.board.winner[0])) == NOBODY else options.match.sides[winner]
    return [order[seat] for seat in side], tape.replay() if tape else None
