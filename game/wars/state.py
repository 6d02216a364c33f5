"""The board, and what a move did to it, for any number of games at once."""

from dataclasses import dataclass

import numpy as np

from game.common.batch import Array, Batch
from game.wars.hall import RANGE_BITS, Hall, pose_of
from game.wars.terms import RACERS, SEATS, SHIPS, Tunables, nowhere_unless

_SEATS = np.arange(SEATS, dtype=np.uint8)


@dataclass
class Board(Batch):
    hall: Hall
    tunables: Tunables
    seed: Array  # (games,) uint64
    turn: Array  # (games,) int32: the turn being played, from 1; it stops at the winning one
    winner: Array  # (games,) int8: a seat, or NOBODY
    squares: Array  # (games, things) int16: racers, crates and gem
    facing: Array  # (games, seats) int8
    rounds: Array  # (games, seats) int8
    shield: Array  # (games, seats) int8
    aim: Array  # (games, seats) int8: moves without a target that would clear it; 0 is not aimed
    gems: Array  # (games, seats) int8
    kills: Array  # (games, seats) int32
    deaths: Array  # (games, seats) int32
    box_x: Array  # (games, seats) int8: the middle of each hint box
    box_y: Array  # (games, seats) int8

    def __len__(self) -> int:
        return len(self.seed)

    def pose(self, seat: int) -> Array:
        return pose_of(self.squares[:, seat], self.facing[:, seat])

    def target(self, seat: int, games: Array | None = None) -> Array:
        """The nearest racer down this seat's row, or NOBODY: in every game, or in just these."""
        racers, poses = self.squares[:, RACERS], self.pose(seat)
        if games is not None:
            racers, poses = racers.T.take(games, axis=1).T, poses.take(games)
        return nearest_racer(self.hall.view(poses, racers) & RANGE_BITS)

    def games_where_ship_has(self, ship: int, seat: int) -> Array:
        """The games in which the ship is aimed, with this seat as its target."""
        games = (self.aim[:, ship] > 0).nonzero()[0]
        return games.compress(self.target(ship, games) == seat) if len(games) else games

    def ships_that_have(self, seat: int) -> Array:
        """(games, seats) bool."""
        has_seat = np.zeros_like(self.aim, bool)
        for ship in SHIPS:
            has_seat[self.games_where_ship_has(ship, seat), ship] = True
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


def nearest_racer(ranges: Array) -> Array:
    """The seat with the least of (games, seats) uint8 ranges, where 0 is out of line, or NOBODY."""
    # With the seat in the two low bits, one minimum finds both. A range of 0 wraps to the top.
    ranked = ((ranges - 1) * 4 + _SEATS).min(axis=1)
    in_line = ranked < 252
    return nowhere_unless(in_line, (ranked & 3).view(np.int8))
