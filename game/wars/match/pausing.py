"""Who may pause a lobby's game, and for how long."""

import math

from game.wars.match.people import Party

SECONDS_BETWEEN = 10  # from the end of a pause until a guest can have another
SECONDS_WITH_NO_HOST = 60


class Pausing:
    """Where no host can end a pause, each seated guest has one in a game, and it ends by itself."""

    def __init__(self, host: Party) -> None:
        self.asker: Party | None = None
        self._host = host
        self._began = self._ended = -math.inf
        self._have_asked: set[Party] = set()

    def ask(self, party: Party, is_seated: bool, now: float) -> None:
        has_one_left = self._host.link or (is_seated and party not in self._have_asked)
        may_ask = party is self._host or (has_one_left and now >= self._ended + SECONDS_BETWEEN)
        if may_ask and not self.asker:
            self.asker, self._began = party, now
            self._have_asked.add(party)

    def end(self, party: Party, now: float) -> None:
        if self.asker and party in (self.asker, self._host):
            self.asker, self._ended = None, now

    def update(self, now: float) -> None:
        is_overdue = not self._host.link and now >= self._began + SECONDS_WITH_NO_HOST
        if self.asker and (is_overdue or not self.asker.link):
            self.end(self.asker, now)
