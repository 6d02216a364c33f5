"""Many games, played by the scripted player with no window."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from game.common.runs.rules import TURNS
from game.wars.options import Options
from game.wars.playing.race import play_turn, start_race
from game.wars.rules.state import Board, Move
from game.wars.rules.terms import NOBODY, PLAYER, SHIP, USUAL_SEATS

TURN_LIMIT = TURNS.tick_limit
GAMES_AT_ONCE = 32768  # enough to hide the cost of each numpy call; more gains nothing
TURNS_BETWEEN_SWEEPS = 10  # a divisor of TURN_LIMIT


@dataclass
class Totals:
    games: int = 0
    ticks: int = 0
    wins: list[int] = field(default_factory=lambda: [0] * len(USUAL_SEATS))
    unfinished: int = 0
    ship_hits: int = 0
    ship_hits_on_player: int = 0

    def count_hits(self, moves: list[Move]) -> None:
        for move in moves:
            seats, victims = move.before.seats, move.outcome.victim
            if seats[move.seat] == SHIP:
                self.ship_hits += int(np.count_nonzero(victims != NOBODY))
                for seat in (seat for seat, kind in enumerate(seats) if kind == PLAYER):
                    self.ship_hits_on_player += int(np.count_nonzero(victims == seat))

    def count_games(self, ended: Board) -> None:
        unfinished = int(np.count_nonzero(ended.winner == NOBODY))
        self.games += len(ended)
        self.unfinished += unfinished
        self.ticks += int(ended.turn.sum()) - unfinished
        for seat in range(len(ended.seats)):
            self.wins[seat] += int(np.count_nonzero(ended.winner == seat))


def simulate(
    options: Options, seeds: range, on_progress: Callable[[int], object] = lambda games: None
) -> Totals:
    """Plays one game for each seed. New games take the places of finished ones as it goes."""
    totals = Totals()
    race, waiting = start_race(options, seeds[:GAMES_AT_ONCE]), seeds[GAMES_AT_ONCE:]
    while len(race.board):
        for _ in range(TURNS_BETWEEN_SWEEPS):
            race, moves = play_turn(race)
            totals.count_hits(moves)
        ended = (race.board.winner != NOBODY) | (race.board.turn > TURN_LIMIT)
        totals.count_games(race.board.only(ended.nonzero()[0]))
        race = race.only((~ended).nonzero()[0])
        room = GAMES_AT_ONCE - len(race.board)
        if waiting and room:
            race, waiting = race.followed_by(start_race(options, waiting[:room])), waiting[room:]
        on_progress(totals.games)
    return totals
