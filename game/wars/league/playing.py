"""Plays a league's games, on any machine."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from msgspec import Struct

from game.common.replay import Replay
from game.common.runs.rules import TURNS
from game.wars import arenas
from game.wars.league.entrants import Entrant
from game.wars.league.schedule import Game, Schedule
from game.wars.match.bots import LONGEST_CAUSE, Bot, Forfeit, pass_on
from game.wars.match.match import Match
from game.wars.match.world import World, start_world, world_on
from game.wars.minds.choosing import mind_for
from game.wars.rules.options import PILOTS, Options
from game.wars.rules.seats import BOT, SHIPS, Seat
from game.wars.rules.state import Board
from game.wars.rules.terms import NOBODY, Action

MOST_KEPT = 10_000  # characters that a bot prints in one game

Mapper = Callable[[Callable[[Any], Any], Iterator[Any]], Iterator[Any]]  # as `map` is


class Setting(NamedTuple):
    """What all of the games have in common."""

    options: Options
    level: tuple[tuple[str, ...], str] | None  # its rows and title
    keeps_replays: bool = False
    keeps_printing: bool = False  # or else it goes straight to the worker's stderr


class Outcome(Struct, frozen=True):
    """Its lists are by seat."""

    number: int
    seed: int
    entrants: tuple[int, ...]
    turns: int
    scores: tuple[int, ...]
    places: tuple[int, ...]  # from 1, with ties shared
    winners: tuple[int, ...]  # seats
    is_finished: bool
    forfeits: tuple[Forfeit | None, ...]

    @property
    def game(self) -> Game:
        return Game(self.number, self.seed, self.entrants)


class Played(NamedTuple):
    outcome: Outcome
    replay: Replay | None
    printed: dict[int, list[str]]  # by entrant


class League(NamedTuple):
    entrants: Sequence[Entrant]
    schedule: Schedule
    setting: Setting

    def play(self, shares: Iterator[list[Game]], mapper: Mapper) -> Iterator[list[Played]]:
        """Each share is sent with only its own entrants."""
        parcels = (
            (games, {at: self.entrants[at] for game in games for at in game.entrants})
            for games in shares
        )
        return mapper(partial(_play_share, self.setting), parcels)


def tried(seed: int, entrant: Entrant) -> Forfeit | None:
    """Why it cannot be loaded. Asking once spares each of its games the wait for an answer."""
    if isinstance(entrant.player, str):
        return entrant.failure
    last_words = deque[str](maxlen=3)
    with closing(Bot(entrant.player, bool, last_words.append)) as bot:
        bot.try_loading(seed)
    printed = (f"  {line[:LONGEST_CAUSE]}" for line in last_words)
    return bot.forfeit and bot.forfeit._replace(traceback=(*bot.forfeit.traceback, *printed))


def places_of(board: Board, forfeits: Sequence[Forfeit | None]) -> tuple[int, ...]:
    """The winners come first, and the rest by score. Whoever has forfeited comes last."""
    options, winner = board.options, int(board.winner[0])
    scores = options.scores(board.gems, board.kills)[0].tolist()
    merits = [
        (0,) if forfeit else (1, winner in side, score)
        for forfeit, side, score in zip(forfeits, options.sides, scores, strict=True)
    ]
    return tuple(1 + sum(other > merit for other in merits) for merit in merits)


class _Printing:
    """The first of what a bot prints in a game."""

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._room = MOST_KEPT

    def add(self, line: str) -> None:
        if self._room > 0:
            self._lines.append(line[: self._room])
            self._room -= len(line)

    def taken(self) -> list[str]:
        lines, self._lines, self._room = self._lines, [], MOST_KEPT
        return lines


def _play_share(setting: Setting, parcel: tuple[list[Game], dict[int, Entrant]]) -> list[Played]:
    games, entrants = parcel
    printing = {at: _Printing() for at in entrants}
    played = []
    with ExitStack() as stack:
        bots = {
            at: Bot(each.player, bool, printing[at].add if setting.keeps_printing else pass_on)
            for at, each in entrants.items()
            if not (isinstance(each.player, str) or each.failure)
        }
        for bot in bots.values():
            stack.callback(bot.close)
        last_games = {at: game for game in games for at in game.entrants}
        for game in games:
            own = {seat: bots[at] for seat, at in enumerate(game.entrants) if at in bots}
            outcome, replay = _play(setting, game, [entrants[at] for at in game.entrants], own)
            printed = {at: lines for at in game.entrants if (lines := printing[at].taken())}
            played.append(Played(outcome, replay, printed))
            for seat, bot in own.items():
                if last_games[game.entrants[seat]] is game:
                    bot.close()
    return played


def _play(
    setting: Setting, game: Game, seated: Sequence[Entrant], bots: Mapping[int, Bot]
) -> tuple[Outcome, Replay | None]:
    match = Match(_world_for(setting, game.seed, seated), bots)
    match.longest = TURNS.tick_limit
    idle = {seat: Action.WAIT for seat, each in enumerate(seated) if each.failure}
    forfeits = [each.failure and each.failure._replace(seed=game.seed) for each in seated]
    while not (match.ending or all(forfeits)):
        match.play_turn(idle)
        for seat, bot in bots.items():
            forfeits[seat] = bot.forfeit
    board, options = match.board, match.options
    side = options.sides[winner] if (winner := int(board.winner[0])) != NOBODY else ()
    outcome = Outcome(
        *game,
        turns=match.tape.ticks,
        scores=tuple(options.scores(board.gems, board.kills)[0].tolist()),
        places=places_of(board, forfeits),
        winners=tuple(seat for seat in side if not forfeits[seat]),
        is_finished=bool(side),
        forfeits=tuple(forfeits),
    )
    return outcome, match.tape.replay() if setting.keeps_replays else None


def _world_for(setting: Setting, seed: int, seated: Sequence[Entrant]) -> World:
    built_in = [each.player if isinstance(each.player, str) else "" for each in seated]
    seats = (
        SHIPS.get(kind, Seat(BOT, name=each.short_name))._replace(team=seat.team)
        for kind, each, seat in zip(built_in, seated, setting.options.seats, strict=True)
    )
    options, level = setting.options.with_seats(list(seats)), setting.level
    arena = arenas.from_rows(*level) if level else arenas.arena_for(options, seed)[0]
    minds = tuple(
        mind_for(seat, replace(options, pilot=kind if kind in PILOTS else None), arena)
        for seat, kind in enumerate(built_in)
    )
    return world_on(start_world(options, [seed], arena).board, minds)
