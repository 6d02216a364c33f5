"""What a player has done so far, besides their scores: stars, days played, and their record."""

from collections.abc import Iterable
from datetime import date
from itertools import count, takewhile
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

Count = Annotated[int, Meta(ge=0)]
Stars = tuple[bool, bool, bool]
NO_STARS: Stars = (False, False, False)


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
    days: dict[date, str] = {}  # in the order played: how each first attempt ended, or ""
    counted: list[str] = []  # the ids of the last few games, so that none counts twice
    last_utc_day: date | None = None  # later days are of the player's own calendar
    found: list[str] = []  # the names of what has been met or opened

    def __post_init__(self) -> None:
        if self.last_utc_day is None:  # as in a file from when every day was of UTC
            self.last_utc_day = next(reversed(self.days), date.min)

    def add(self, game: str, game_id: str, summary: str, deeds: Deeds) -> bool:
        """Returns whether the game counts, which a second result for one day does not."""
        if game_id in self.counted:
            return True
        if deeds.day and self.days.get(deeds.day):
            return False
        self.counted = [*self.counted[-20:], game_id]
        own = self.games.setdefault(game, Tally())
        own.wins, own.losses = own.wins + deeds.won, own.losses + (not deeds.won)
        for name in deeds.beaten:
            self.rivals.setdefault(name, Tally()).wins += 1
        for name in deeds.beaten_by:
            self.rivals.setdefault(name, Tally()).losses += 1
        if deeds.challenge:
            (a, b, c), (x, y, z) = self.stars_of(deeds.challenge), deeds.stars
            self.stars[deeds.challenge] = a or x, b or y, c or z
        if deeds.day:
            self.days[deeds.day] = summary
        return True

    def begin(self, day: date) -> None:
        if self.counts_on(day):
            self.days.pop(day, None)
            self.days[day] = ""

    def find(self, names: Iterable[str]) -> None:
        self.found = sorted({*self.found, *names})

    def stars_of(self, challenge: int) -> Stars:
        return self.stars.get(challenge, NO_STARS)

    def is_open(self, challenge: int) -> bool:
        """A win opens the next two."""
        return challenge == 1 or any(self.stars_of(challenge - back)[0] for back in range(3))

    def counts_on(self, today: date) -> bool:
        """Whether its attempt is still to be made. One made by a clock that was ahead is void."""
        if today not in self.days:
            return True
        # The clock was ahead if play went on afterwards from where it had been before.
        played = list(self.days)
        before, after = played[: (at := played.index(today))], played[at + 1 :]
        last = max((day for day in before if day < today), default=date.min)
        return any(last < day < today for day in after)

    def is_under_way(self, today: date) -> bool:
        """Whether a saved attempt at it can still count."""
        return today not in self.days or not (self.days[today] or self.counts_on(today))

    def streak(self, today: date) -> int:
        """The days running that were played. Today's may still be to come."""
        played = {day.toordinal() for day in self.days}
        # East of Greenwich, the last day of UTC may have been played on the player's next one.
        excused = (self.last_utc_day or date.min).toordinal() + 1
        now = today.toordinal()
        earlier = takewhile(lambda day: day in played or day == excused, count(now - 1, -1))
        later = takewhile(played.__contains__, count(now))
        return len(played.intersection([*earlier, *later]))
