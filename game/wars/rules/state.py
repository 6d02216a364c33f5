"""The board, and what a move did to it, for any number of games at once."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from game.common.batch import Array, Batch, some
from game.wars.rules.arena import RANGE_BITS, Arena, pose_of
from game.wars.rules.terms import NOBODY, RACERS, Seats, Tunables, nowhere_unless


@dataclass
class Board(Batch):
    arena: Arena
    seats: Seats
    tunables: Tunables
    seed: Array  # (games,) uint64
    turn: Array  # (games,) int32: the turn being played, from 1; it stops at the winning one
    winner: Array  # (games,) int8: a seat, or NOBODY
    squares: Array  # (games, things) int16: racers, crates and gem
    facing: Array  # (games, seats) int8
    rounds: Array  # (games, seats) int8
    shield: Array  # (games, seats) int8
    aim: Array  # (games, seats) int8: moves with no target until aim is lost; 0 is not aimed
    gems: Array  # (games, seats) int8
    kills: Array  # (games, seats) int32
    deaths: Array  # (games, seats) int32
    box_x: Array  # (games, seats) int8: the middle of each hint box
    box_y: Array  # (games, seats) int8

    def __len__(self) -> int:
        return len(self.seed)

    def pose(self, seat: int) -> Array:
        return pose_of(self.squares[:, seat], self.facing[:, seat])

    def ranges_to_racers(self, seat: int) -> Array:
        """(games, seats): squares down this seat's row to each racer, or 0 if it is not in it."""
        return self.arena.view(self.pose(seat), self.squares[:, RACERS]) & RANGE_BITS

    def target(self, seat: int, games: Array) -> Array:
        """The nearest racer down this seat's row in each of these games, or NOBODY."""
        racers = self.squares[:, RACERS].T.take(games, axis=1).T
        return nearest_racer(self.arena.view(self.pose(seat).take(games), racers) & RANGE_BITS)

    def ships_targeting(self, seat: int) -> Array:
        """(games, seats) bool: the ships that are aimed, with this seat as their target."""
        has_seat: Array = self.aim > 0
        has_seat[:, seat] = False
        if some(has_seat):
            for ship, column in enumerate(has_seat.T):
                if len(games := column.nonzero()[0]):
                    column[games] = self.target(ship, games) == seat
        return has_seat


@dataclass
class Outcome:
    """What one seat's move did. Every array is (games,)."""

    action: Array
    bumped: Array
    fired: Array
    victim: Array  # the seat that was hit, or NOBODY
    destroyed: Array
    took_rounds: Array
    took_shield: Array
    took_gem: Array


class Move(NamedTuple):
    seat: int
    before: Board
    after: Board
    outcome: Outcome


def nearest_racer(ranges: Array) -> Array:
    """The seat with the least of (games, seats) uint8 ranges, where 0 is out of line, or NOBODY."""
    if not some(ranges):
        return np.full(len(ranges), NOBODY, np.int8)
    # Range and seat are packed in one number, so one minimum finds both. A range of 0 wraps to 255.
    ranked = (ranges - 1).astype(np.uint16) << 8 | np.arange(ranges.shape[1], dtype=np.uint16)
    least = ranked.min(axis=1)
    return nowhere_unless(least < 0xFF00, least.astype(np.int8))
