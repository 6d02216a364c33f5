"""A board of tactics, and the questions that its rules ask of it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from game.common.batch import Array, some
from game.wars.rules.hulls import CAMPING, MINES_EACH, Hull
from game.wars.rules.state import Board, Record, nearest_racer
from game.wars.rules.tactics.muzzles import rows_of
from game.wars.rules.terms import BEHIND, Kind, nowhere_unless


@dataclass
class TacticsBoard(Board):
    """A ship with `aim` is locked, and a racer that `has_fired` is hot.

    One that is out for good has no shield, and its square is where it fell. Every array is
    (games, seats) unless it says otherwise.
    """

    parry_in: Array  # int8: moves until its parry is ready
    parry_up: Array  # int8: turns for which it lasts
    still_for: Array  # int8: turns on this square, up to CAMPING
    gear: Array  # int8
    was_hot: Array  # bool: as this turn began
    has_fallen: Array  # bool: in this turn
    shelling: Array  # int16: the square that a bomber is locked on
    moved_by: Array  # int8: the player who has hooked or pushed a locked ship, or NOBODY
    hits_dealt: Array  # int32: on rivals
    hits_taken: Array  # int32
    drums: Array  # (games, drums) int16: NOWHERE once it has burst
    mines: Array  # (games, players × MINES_EACH) int16: each player's, the latest first
    # These two have no columns outside a stage.
    stunned: Array  # int8: the moves that it will lose
    arriving: Array  # (games, 1) int16: the square on which a ship lands as this turn ends

    def can_choose(self, seat: int) -> bool:
        if not self.options.rule_set.is_stage:
            return True
        is_bound = (self.aim[:, seat] > 0) | (self.stunned[:, seat] > 0)
        return bool(some((self.shield[:, seat] > 0) & ~is_bound))

    def racers(self) -> Array:
        """(games, seats): their squares, or NOWHERE for those that are out."""
        return nowhere_unless(self.shield > 0, self.squares[:, self.options.racers])

    def blockers(self, games: Array | None = None) -> Array:
        """(seats + drums, games): the squares of all that blocks a step or a bolt."""
        parts = self.shield.T, self.squares.T[self.options.racers], self.drums.T
        shields, squares, drums = parts if games is None else (p.take(games, axis=1) for p in parts)
        racers = nowhere_unless(shields > 0, squares)
        return np.concatenate([racers, drums]) if len(drums) else racers

    def first_in_row(self, games: Array, poses: Array) -> tuple[Array, Array]:
        """Which of the blockers each pose has first in its row, or NOBODY, and at what range."""
        ranges = self.arena.ranges(poses, self.blockers(games))
        first = nearest_racer(ranges.T)
        return first, ranges[first, np.arange(len(games))]

    def forms(self, seat: int, games: Array) -> list[tuple[Hull, Array]]:
        """A seat's hull with the games in which it has it. Only a boss has two."""
        hull = self.options.seat_hulls[seat]
        if not hull.wounded:
            return [(hull, games)]
        is_wounded = hull.is_wounded(self.shield[games, seat])
        forms = (hull, games[~is_wounded]), (hull.wounded, games[is_wounded])
        return [form for form in forms if len(form[1])]

    def rows(self, seat: int, all_games: Array) -> Iterator[tuple[Array, Array]]:
        """Each row that this seat's attack would cover: the games that have it, and its poses."""
        for hull, games in self.forms(seat, all_games):
            for _, poses, is_open in rows_of(self.arena, hull, self.pose(seat).take(games)):
                if is_open is None:
                    yield games, poses
                elif some(is_open):
                    yield games[is_open], poses[is_open]

    def mines_of(self, seat: int) -> slice:
        first = self.options.players.index(seat) * MINES_EACH
        return slice(first, first + MINES_EACH)

    def turns_bolts(self, games: Array, seat: int, flying: Array) -> Array:
        """Whether a bolt that is flying that way would glance off this racer's front."""
        is_in_front = self.facing[games, seat] == (flying + BEHIND) & 3
        is_open = self.has_fired[games, seat] | self.was_hot[games, seat]
        is_open |= self.still_for[games, seat] >= CAMPING
        glances: Array = is_in_front & ~is_open & self.options.seat_hulls[seat].is_armoured
        return glances


class Play(NamedTuple):
    """A move that is being played: the new board, which its rules change, and what has happened."""

    board: TacticsBoard
    records: list[Record]

    def note(self, kind: Kind, games: Array, *values: Any, **more: Any) -> None:
        """Takes the rest of a `Record`."""
        if len(games):
            self.records.append(Record(kind, games, *values, **more))

    def note_racer(self, kind: Kind, games: Array, seat: int, **more: Any) -> None:
        """For something that happens where a racer now is."""
        if len(games):
            board = self.board
            square, facing = board.squares[:, seat].take(games), board.facing[:, seat].take(games)
            self.note(kind, games, seat, square, facing, **more)
