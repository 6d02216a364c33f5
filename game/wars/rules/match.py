"""Who is playing, on which sides, and for what."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from game.common.batch import Array
from game.wars.rules import terms
from game.wars.rules.terms import HUNT, PLAYER, RACE, SHIP, USUAL_SEATS, USUAL_TARGET, Seats


@dataclass(frozen=True)
class Match:
    rules: str = RACE
    to: int = USUAL_TARGET  # the gems or kills that win
    seats: Seats = USUAL_SEATS
    teams: tuple[int, ...] | None = None  # by seat
    is_live: bool = False
    names: tuple[str, ...] = ()  # by seat, if any are chosen. A ship's temper goes with its name
    bots: tuple[int, ...] = ()  # seats. To the rules they are players

    def name_of(self, seat: int) -> str:
        return self.names[seat] if self.names else ""

    @cached_property
    def has_gem(self) -> bool:
        return self.rules != HUNT

    @cached_property
    def players(self) -> tuple[int, ...]:
        return tuple(seat for seat, kind in enumerate(self.seats) if kind == PLAYER)

    @cached_property
    def people(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.players if seat not in self.bots)

    @cached_property
    def ships(self) -> tuple[int, ...]:
        return tuple(seat for seat, kind in enumerate(self.seats) if kind == SHIP)

    @cached_property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        """By seat: that seat and its team-mates."""
        teams = self.teams or range(len(self.seats))
        return tuple(tuple(s for s, other in enumerate(teams) if other == team) for team in teams)

    @cached_property
    def is_rival(self) -> Array:
        """(seats, seats + 1) bool. The last column is NOBODY's, who is no one's rival."""
        seats = range(len(self.seats))
        return np.array([[*(s not in side for s in seats), False] for side in self.sides])

    @cached_property
    def most_box_gems(self) -> int:
        """In a race to five, stored games have the box that the winning gem gave."""
        is_usual = (self.rules, self.to) == (RACE, USUAL_TARGET)
        return USUAL_TARGET if is_usual else terms.MOST_BOX_GEMS

    def scores(self, gems: Array, kills: Array) -> Array:
        """(games, seats): what each seat's side has of whatever wins."""
        own = gems if self.has_gem else kills
        if not self.teams:
            return own
        return np.array([own[:, side].sum(axis=1) for side in self.sides]).T
