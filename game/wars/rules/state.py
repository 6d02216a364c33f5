"""The board, and what a move did to it, for any number of games at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

import numpy as np

from game.common.batch import Array, Batch, some
from game.wars.rules.arena import RANGE_BITS, Arena, pose_of
from game.wars.rules.options import Options
from game.wars.rules.terms import LIVE_AIM_TURNS, NOBODY, Cause, Kind, Tunables, nowhere_unless


@dataclass
class Board(Batch):
    arena: Arena
    options: Options
    tunables: Tunables
    seed: Array  # (games,) uint64
    turn: Array  # (games,) int32: the turn being played, from 1; it stops at the winning one
    winner: Array  # (games,) int8: a seat, or NOBODY
    squares: Array  # (games, things) int16: racers, crates and gem, which in a hunt is NOWHERE
    facing: Array  # (games, seats) int8
    rounds: Array  # (games, seats) int8
    shield: Array  # (games, seats) int8
    aim: Array  # (games, seats) int8: moves with no target until aim is lost; 0 is not aimed
    gems: Array  # (games, seats) int8
    kills: Array  # (games, seats) int32
    deaths: Array  # (games, seats) int32
    box_x: Array  # (games, seats) int8: the middle of each hint box
    box_y: Array  # (games, seats) int8
    hit_by: Array  # (games, seats) int8: who last hit each, or NOBODY
    # These three are (games, seats) where the pace or style needs them, or have no columns.
    has_moved: Array  # bool: in this turn
    has_fired: Array  # bool: on its last move
    aimed_for: Array  # int8: turns, up to LIVE_AIM_TURNS

    def __len__(self) -> int:
        return len(self.seed)

    def box_gems(self, gems: Array) -> Array:
        """The gems that count toward the size of a hint box."""
        counted: Array = np.minimum(gems, self.options.most_box_gems)
        return counted

    def pose(self, seat: int) -> Array:
        return pose_of(self.squares[:, seat], self.facing[:, seat])

    def can_choose(self, seat: int) -> bool:
        """Whether its choice counts in any game. If not, its mind need not be asked."""
        return True

    def is_ready(self, seat: int) -> Array:
        """Whether a ship has been aimed for long enough to fire."""
        is_live = self.options.is_live
        ready: Array = (
            self.aimed_for[:, seat] >= LIVE_AIM_TURNS if is_live else self.aim[:, seat] > 0
        )
        return ready

    def ranges_to_racers(self, seat: int) -> Array:
        """(games, seats): squares down this seat's row to each racer, or 0 if it is not in it."""
        return self.arena.view(self.pose(seat), self.squares[:, self.options.racers]) & RANGE_BITS

    def target(self, seat: int, games: Array) -> Array:
        """This seat's target in each of these games, or NOBODY."""
        racers = self.squares[:, self.options.racers].T.take(games, axis=1).T
        ranges = self.arena.view(self.pose(seat).take(games), racers) & RANGE_BITS
        return target_among(ranges, self.options, seat)

    def rivals_had(self) -> list[int]:
        """In the first game, by seat: whom that racer has, or NOBODY. See `threats_to`."""
        options = self.options
        racers = self.squares[:1, options.racers]
        ranges = self.arena.view(pose_of(racers[0], self.facing[0]), racers) & RANGE_BITS
        had = []
        for seat, target in enumerate(nearest_racer(ranges).tolist()):
            is_armed = (self.rounds if seat in options.players else self.aim)[0, seat] > 0
            had.append(target if is_armed and options.is_rival[seat, target] else NOBODY)
        return had

    def threats_to(self, seat: int, by_players: bool = True) -> Array:
        """(games, seats) bool: who has this seat. A player needs only rounds, and a ship aim."""
        has_seat: Array = self.aim > 0
        for player in self.options.players if by_players else ():
            if player != seat:
                in_row = self.arena.view(self.pose(player), self.squares[:, seat, None])[:, 0]
                has_seat[:, player] = (in_row & RANGE_BITS > 0) & (self.rounds[:, player] > 0)
        has_seat[:, seat] = False
        if some(has_seat):
            for other, column in enumerate(has_seat.T):
                if len(games := column.nonzero()[0]):
                    column[games] = self.target(other, games) == seat
        return has_seat


class Record(NamedTuple):
    """Something that happened in some games of tactics. A value is one for all, or one for each."""

    kind: Kind
    games: Array  # in rising order, and never none
    seat: Array | int  # whose doing it was, or NOBODY
    square: Array
    facing: Array | int = 0
    victim: Array | int = NOBODY
    range: Array | int = 0
    by: Cause | None = None

    def of_game(self, game: int) -> "Record":
        kind, games, *values, by = self
        kept = (np.broadcast_to(each, games.shape)[games == game] for each in values)
        seat, square, facing, victim, distance = kept
        return Record(kind, np.zeros(1, int), seat, square, facing, victim, distance, by)


@dataclass
class Outcome:
    """What one seat's move did. Every array is (games,)."""

    action: Array
    bumped: Array
    fired: Array
    victim: Array  # the seat that was hit, or NOBODY
    destroyed: Array
    crate: Array  # which of the board's was taken, or NOWHERE
    took_gem: Array
    stole: Array
    chosen: Array  # the action to record, which tactics may have played as a wait
    records: Sequence[Record] = ()  # in tactics, in place of `victim`, `destroyed` and `stole`
    moving: Array | None = None  # in which games it was this seat's time to move, if not in all


class Move(NamedTuple):
    seat: int
    before: Board
    after: Board
    outcome: Outcome

    def of_game(self, game: int) -> "Move":
        games = np.array([game])
        arrays = {k: v[games] for k, v in vars(self.outcome).items() if isinstance(v, np.ndarray)}
        records = [each.of_game(game) for each in self.outcome.records if game in each.games]
        outcome = Outcome(**arrays, records=records)
        return Move(self.seat, self.before.only(games), self.after.only(games), outcome)

    def hits(self) -> list[Record]:
        """In either style. Each has its games, its kind, and whose doing it was to whom."""
        did = self.outcome
        if self.after.options.is_tactics:
            return [each for each in did.records if each.kind in (Kind.HIT, Kind.KILL)]
        is_hit = did.victim != NOBODY
        kinds = {Kind.HIT: is_hit & ~did.destroyed, Kind.KILL: did.destroyed}
        return [
            Record(kind, games, self.seat, games, victim=did.victim[games])
            for kind, happened in kinds.items()
            if len(games := happened.nonzero()[0])
        ]


def moves_of_game(moves: Sequence[Move], game: int) -> list[Move]:
    """One game's turn from a batch's, in which a seat may be listed several times."""
    is_own = (move.outcome.moving is None or move.outcome.moving[game] for move in moves)
    return [move.of_game(game) for move in compress(moves, is_own)]


def nearest_racer(ranges: Array) -> Array:
    """The seat with the least of (games, seats) uint8 ranges, where 0 is out of line, or NOBODY."""
    if not some(ranges):
        return np.full(len(ranges), NOBODY, np.int8)
    # Range and seat are packed in one number, so one minimum finds both. A range of 0 wraps to 255.
    ranked = (ranges - 1).astype(np.uint16) << 8 | np.arange(ranges.shape[1], dtype=np.uint16)
    least = ranked.min(axis=1)
    return nowhere_unless(least < 0xFF00, least.astype(np.int8))


def target_among(ranges: Array, options: Options, seat: int) -> Array:
    """The nearest racer down a seat's row, unless that is a team-mate."""
    nearest = nearest_racer(ranges)
    return nowhere_unless(options.is_rival[seat][nearest], nearest) if options.teams else nearest


def has_target(ranges: Array, options: Options, seat: int) -> Array:
    found: Array = (
        target_among(ranges, options, seat) >= 0 if options.teams else ranges.max(axis=1) > 0
    )
    return found
