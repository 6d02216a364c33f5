"""Seats that people take by pressing a button, and the match that their rounds add up to."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import Annotated

from msgspec import Meta

from game.common.errors import RefusedError
from game.common.replay import Data
from game.common.runs.rules import checked

COMPUTER, UNUSED = "computer", "unused"  # what a seat holds when it is not a person's device
Wins = tuple[int, ...]  # for each of a lobby's rivals


@dataclass(frozen=True)
class Lobby:
    """A game's seats and match. Such a game saves {"wins": ...}, and not the round in progress."""

    seats: tuple[str, ...]  # the keys of the choices that each give a seat its device
    rivals: tuple[str, ...]  # the names of all who can win a round
    wins_needed: int
    reset_key: str

    def seating(self, chosen: Mapping[str, object], opener: str) -> Data:
        """Gives the first seat to the device that opened the lobby, and frees people's others."""
        first, *others = self.seats
        return {first: opener} | {s: COMPUTER if chosen[s] == COMPUTER else UNUSED for s in others}

    def free_seat(self, chosen: Mapping[str, object]) -> str | None:
        return next((seat for seat in self.seats[1:] if chosen[seat] == UNUSED), None)

    def problem(self, chosen: Mapping[str, object]) -> str:
        """Says why these seats cannot play, or returns "" if they can."""
        if all(chosen[seat] == UNUSED for seat in self.seats):
            return f"Nobody is playing: give {' or '.join(self.seats)} a control"
        for first, second in combinations(self.seats, 2):
            if chosen[first] == chosen[second] not in (COMPUTER, UNUSED):
                clash = f"{first.title()} and {second} cannot both use {chosen[first]}"
                return f"{clash}: give one of them another control"
        return ""

    def wins_from(self, saved: Data) -> Wins:
        stored = saved.get("wins", [0] * len(self.rivals))
        wins = checked(stored, tuple[Annotated[int, Meta(ge=0)], ...], "match")
        if len(wins) != len(self.rivals) or max(wins) > self.wins_needed:
            raise RefusedError("a value in its match is wrong")
        return wins

    def count_text(self, wins: int) -> str:
        return "*" if wins == self.wins_needed else str(wins)
