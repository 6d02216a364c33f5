"""A match that is played over many rounds."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from game.common.errors import RefusedError
from game.common.replay import Data
from game.common.runs.rules import checked

Wins = tuple[int, ...]  # for each of the rivals


@dataclass(frozen=True)
class Series:
    """A game that has one saves {"wins": ...}, and not the round in progress."""

    rivals: tuple[str, ...]  # the names of all who can win a round
    wins_needed: int

    def wins_from(self, saved: Data) -> Wins:
        stored = saved.get("wins", [0] * len(self.rivals))
        wins = checked(stored, tuple[Annotated[int, Meta(ge=0)], ...], "match")
        if len(wins) != len(self.rivals) or max(wins) > self.wins_needed:
            raise RefusedError("a value in its match is wrong")
        return wins

    def count_text(self, wins: int) -> str:
        return "*" if wins == self.wins_needed else str(wins)
