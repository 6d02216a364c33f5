"""What a player has done so far, besides their scores: stars, days played, and their record."""

from datetime import date, timedelta
from itertools import count, takewhile
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

Count = Annotated[int, Meta(ge=0)]
Stars = tuple[bool, bool, bool]
NO_STARS: Stars = (False, False, False)
DAY = timedelta(days=1)
# A day played up to this far ahead means that the clock was set back. Beyond, it was wrong then.
SET_BACK = timedelta(days=30)


class Deeds(NamedTuple):
    """What one game adds to a player's progress."""

    won: bool = False
    beaten: tuple[str, ...] = ()  # rivals, by name
    beaten_by: tuple[str, ...] = ()
    challenge: int = 0
    stars: Stars = NO_STARS
    day: date | None = None  # if it was the first attempt at that day's game


class Tally(Struct):
    wins: Count = 0
    losses: Count = 0


class Progress(Struct):
    games: dict[str, Tally] = {}
    rivals: dict[str, Tally] = {}
    stars: dict[int, Stars] = {}  # by challenge
    days: dict[date, str] = {}  # how each first attempt ended, or "" if it has not
    counted: list[str] = []  # the last few replays, so that a write tried again counts none twice

    def add(self, game: str, replay: str, summary: str, deeds: Deeds) -> None:
        if replay in self.counted:
            return
        self.counted = [*self.counted[-20:], replay]
        own = self.games.setdefault(game, Tally())
        own.wins, own.losses = own.wins + deeds.won, own.losses + (not deeds.won)
        for name in deeds.beaten:
            self.rivals.setdefault(name, Tally()).wins += 1
        for name in deeds.beaten_by:
            self.rivals.setdefault(name, Tally()).losses += 1
        if deeds.challenge:
            (a, b, c), (x, y, z) = self.stars_of(deeds.challenge), deeds.stars
            self.stars[deeds.challenge] = a or x, b or y, c or z
        if deeds.day and not self.days.get(deeds.day):
            self.days[deeds.day] = summary

    def stars_of(self, challenge: int) -> Stars:
        return self.stars.get(challenge, NO_STARS)

    def is_open(self, challenge: int) -> bool:
        """A win opens the next two."""
        return challenge == 1 or any(self.stars_of(challenge - back)[0] for back in range(3))

    def counts_on(self, today: date) -> bool:
        """Whether an attempt at today's game would be the first, and not a gap filled in later."""
        return self._latest(today) < today

    def streak(self, today: date) -> int:
        """The days running that were played. Today's may still be to come."""
        latest = self._latest(today)
        days = (latest - DAY * back for back in count()) if today - latest <= DAY else ()
        return len(list(takewhile(self.days.__contains__, days)))

    def _latest(self, today: date) -> date:
        return max((day for day in self.days if day - today <= SET_BACK), default=date.min)
