"""The totals of many games, played by the pilot with no window."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from game.common.contract import Request
from game.common.runs.rules import TURNS
from game.wars import tour
from game.wars.arenas import arena_for
from game.wars.gauntlet.piloting import play_run, rules_for
from game.wars.gauntlet.sectors import STEPS
from game.wars.gauntlet.standing import Phase
from game.wars.match.bots import running
from game.wars.match.match import Match
from game.wars.match.world import World, play_turn, start_world
from game.wars.rules.arena import Arena
from game.wars.rules.options import Options
from game.wars.rules.state import Board, Move
from game.wars.rules.terms import FROM_THE_SEED, NOBODY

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
    forfeits: list[int] = field(default_factory=list)  # by seat
    stars: list[int] = field(default_factory=list)  # in a challenge: the games that earned each
    hits_taken: list[int] = field(default_factory=list)  # in tactics: by seat
    cleared: list[int] = field(default_factory=list)  # in the gauntlet: the runs that did, by stage

    def count_hits(self, moves: list[Move]) -> None:
        for move in moves:
            if move.after.options.is_tactics:
                self._count_records(move)
            elif move.seat in move.before.options.ships:
                self.ship_hits += int(np.count_nonzero(move.outcome.victim != NOBODY))
                for seat in move.before.options.players:
                    self.ship_hits_on_player += int(np.count_nonzero(move.outcome.victim == seat))

    def _count_records(self, move: Move) -> None:
        options = move.after.options
        for hits in move.hits():
            assert isinstance(hits.victim, int)
            self.hits_taken[min(hits.victim, len(self.hits_taken) - 1)] += len(hits.games)
            by_ships = sum(int(np.count_nonzero(hits.seat == ship)) for ship in options.ships)
            self.ship_hits += by_ships
            self.ship_hits_on_player += by_ships if hits.victim in options.players else 0

    def count_games(self, ended: Board, forfeited: Sequence[int] = ()) -> None:
        unfinished = int(np.count_nonzero(ended.winner == NOBODY))
        self.games += len(ended)
        self.unfinished += unfinished
        self.ticks += int(ended.turn.sum()) - unfinished
        for seat, side in enumerate(ended.options.sides):
            self.wins[seat] += 0 if seat in forfeited else int(np.isin(ended.winner, side).sum())
            self.forfeits[seat] += seat in forfeited
        if len(ended):
            self.last_winner = None if ended.winner[-1] == NOBODY else int(ended.winner[-1])


def simulate(
    request: Request[Options], seeds: range, on_progress: Callable[[int], object] = int
) -> Totals:
    """Plays one game for each seed."""
    options = request.options
    totals = Totals(wins=[0] * len(options.seats), forfeits=[0] * len(options.seats))
    totals.hits_taken = [0] * len(options.seats) if options.is_tactics else []
    stage = tour.stage_of(options)
    stars = np.zeros(3, int)
    with running(request) as bots:
        is_one_batch = not bots and (request.level or options.arena not in FROM_THE_SEED)
        for share in [seeds] if is_one_batch else (range(seed, seed + 1) for seed in seeds):
            arena, _ = arena_for(options, share[0], request.level)
            start = partial(start_world, options, arena=arena)
            turns = _turns_of(Match(start(share), bots)) if bots else play_out(start, share, arena)
            for moves, ended in turns:
                totals.count_hits(moves)
                if ended is not None:
                    totals.count_games(ended, [seat for seat in bots if bots[seat].has_forfeited])
                    stars += stage.stars(ended).sum(axis=0) if stage else 0
                    on_progress(totals.games)
    totals.stars = stars.tolist() if stage else []
    return totals


def simulate_runs(
    request: Request[Options], seeds: range, on_progress: Callable[[int], object] = int
) -> Totals:
    """Plays a run of the gauntlet for each seed. All of its ships count as seat 1."""
    totals = Totals(wins=[0, 0], forfeits=[0, 0], hits_taken=[0, 0], cleared=[0] * len(STEPS))
    for seed in seeds:
        for (standing, _), moves in play_run(rules_for(request.options, seed)):  # noqa: B007
            totals.count_hits(moves)
        totals.last_winner = int(standing.phase is Phase.LOST)
        totals.games += 1
        totals.ticks += standing.turns
        totals.wins[totals.last_winner] += 1
        totals.cleared = [runs + (n < standing.cleared) for n, runs in enumerate(totals.cleared)]
        on_progress(totals.games)
    return totals


def _turns_of(match: Match) -> Iterator[tuple[list[Move], Board | None]]:
    return ((moves, match.board if match.ending else None) for moves in match.play_out())


def play_out(
    start: Callable[[range], World], seeds: range, arena: Arena
) -> Iterator[tuple[list[Move], Board | None]]:
    """Yields each turn's moves, and now and then the games that have ended and been replaced."""
    at_once = min(GAMES_AT_ONCE, SQUARES_AT_ONCE // arena.squares)
    world = start(seeds[:at_once])
    waiting = seeds[at_once:]
    while len(world.board):
        for _ in range(TURNS_BETWEEN_SWEEPS - 1):
            world, moves = play_turn(world)
            yield moves, None
        world, moves = play_turn(world)
        ended = (world.board.winner != NOBODY) | (world.board.turn > TURN_LIMIT)
        yield moves, world.board.only(ended.nonzero()[0])
        world = world.only((~ended).nonzero()[0])
        if waiting and (room := at_once - len(world.board)):
            world = world.followed_by(start(waiting[:room]))
            waiting = waiting[room:]
