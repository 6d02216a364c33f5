"""Many games, played by the pilot with no window."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from game.common.bot_file import BotFile
from game.common.runs.rules import TURNS
from game.wars import tour
from game.wars.arenas import MAZE
from game.wars.options import Options
from game.wars.playing.bench import Bench
from game.wars.playing.race import Race, arena_for, play_turn, start_race
from game.wars.rules.arena import Arena
from game.wars.rules.state import Board, Move
from game.wars.rules.terms import NOBODY, PLAYER, SHIP

TURN_LIMIT = TURNS.tick_limit
GAMES_AT_ONCE = 32768  # enough to hide the cost of each numpy call; more gains nothing
SQUARES_AT_ONCE = 2**24  # the expert keeps a bit for each, so a large arena has fewer games
TURNS_BETWEEN_SWEEPS = 5  # a divisor of TURN_LIMIT


@dataclass
class Totals:
    games: int = 0
    ticks: int = 0
    wins: list[int] = field(default_factory=list)  # by seat: its own and its team-mates'
    unfinished: int = 0
    ship_hits: int = 0
    ship_hits_on_player: int = 0
    last_winner: int | None = None
    stars: list[int] = field(default_factory=list)  # in a challenge: the games that earned each

    def count_hits(self, moves: list[Move]) -> None:
        for move in moves:
            seats, victims = move.before.seats, move.outcome.victim
            if seats[move.seat] == SHIP:
                self.ship_hits += int(np.count_nonzero(victims != NOBODY))
                for seat in (seat for seat, kind in enumerate(seats) if kind == PLAYER):
                    self.ship_hits_on_player += int(np.count_nonzero(victims == seat))

    def count_games(self, ended: Board, forfeited: Sequence[int] = ()) -> None:
        unfinished = int(np.count_nonzero(ended.winner == NOBODY))
        self.games += len(ended)
        self.unfinished += unfinished
        self.ticks += int(ended.turn.sum()) - unfinished
        for seat, side in enumerate(ended.match.sides):
            self.wins[seat] += int(np.isin(ended.winner, side).sum()) * (seat not in forfeited)
        if len(ended):
            self.last_winner = None if ended.winner[-1] == NOBODY else int(ended.winner[-1])


def simulate(
    options: Options,
    seeds: range,
    on_progress: Callable[[int], object] = lambda games: None,
    level: Path | None = None,
    bots: Sequence[BotFile] = (),
) -> Totals:
    """Plays one game for each seed."""
    totals = Totals(wins=[0] * len(options.match.seats))
    stage, stars = tour.stage_of(options), np.zeros(3, int)
    bench, shares_arena = Bench(bots), not bots and (level or options.arena != MAZE)
    for share in [seeds] if shares_arena else (range(seed, seed + 1) for seed in seeds):
        arena, _ = arena_for(options, share[0], level)

        def start(seeds: range, arena: Arena = arena) -> Race:
            return bench.seat(start_race(options, seeds, arena))

        for moves, ended in play_out(start, share, arena):
            totals.count_hits(moves)
            if ended is not None:
                totals.count_games(ended, bench.forfeited(ended))
                stars += stage.stars(ended).sum(axis=0) if stage else 0
                on_progress(totals.games)
    totals.stars = stars.tolist() if stage else []
    return totals


def play_out(
    start: Callable[[range], Race], seeds: range, arena: Arena
) -> Iterator[tuple[list[Move], Board | None]]:
    """Yields each turn's moves, and now and then the games that have ended and been replaced."""
    at_once = min(GAMES_AT_ONCE, SQUARES_AT_ONCE // arena.squares)
    race, waiting = start(seeds[:at_once]), seeds[at_once:]
    while len(race.board):
        for _ in range(TURNS_BETWEEN_SWEEPS - 1):
            race, moves = play_turn(race)
            yield moves, None
        race, moves = play_turn(race)
        ended = (race.board.winner != NOBODY) | (race.board.turn > TURN_LIMIT)
        yield moves, race.board.only(ended.nonzero()[0])
        race = race.only((~ended).nonzero()[0])
        if waiting and (room := at_once - len(race.board)):
            race, waiting = race.followed_by(start(waiting[:room])), waiting[room:]
