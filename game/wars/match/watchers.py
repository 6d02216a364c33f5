"""Shows a match to those who are not flying in it, some turns late."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

from game.wars import messages
from game.wars.knowledge.reporting import Reporter, follow_all
from game.wars.knowledge.tactics_reporting import reporter_for
from game.wars.match.match import Match, start_of
from game.wars.match.people import Party
from game.wars.rules.state import Move

SECONDS_TO_CHANGE = 0.25  # between one racer and the next, since each change sends the arena


@dataclass
class Watcher:
    wants: int  # to follow this seat
    follows: int | None = None
    changed_at: float = -math.inf
    waiting: messages.Waiting | None = None  # as it was last told
    has_ending: bool = False


class Watchers:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._board = match.board  # as they know it
        self._unseen: deque[Sequence[Move]] = deque()  # the turns since
        self._has_begun = False  # the opening itself is kept back, like any other turn
        self._reporters: dict[int, Reporter] = {}  # by seat, shared by all who follow it
        self._watchers: dict[Party, Watcher] = {}

    def __contains__(self, party: Party) -> bool:
        return party in self._watchers

    def add(self, party: Party, seat: int) -> None:
        self._watchers[party] = Watcher(seat)

    def remove(self, party: Party) -> None:
        self._watchers.pop(party, None)

    def follow(self, party: Party, seat: int) -> None:
        if party in self._watchers and seat < len(self._match.options.seats):
            self._watchers[party].wants = seat

    def take_turn(self, moves: Sequence[Move]) -> None:
        self._unseen.append(moves)
        self._has_begun |= len(self._unseen) >= messages.WATCHING_DELAY
        if len(self._unseen) > messages.WATCHING_DELAY:
            self._show_a_turn()

    def update(self, now: float) -> None:
        """Once the game is over it has no secrets, so they catch up."""
        ending = self._match.ending
        waiting = messages.Waiting(0, (), self._match.away, 0)
        for party, watcher in self._watchers.items() if self._has_begun or ending else ():
            is_due = now >= watcher.changed_at + SECONDS_TO_CHANGE and not watcher.has_ending
            if watcher.wants != watcher.follows and is_due:
                self._begin(party, watcher, now)
            if watcher.waiting != waiting:
                watcher.waiting = waiting
                party.send(waiting)
        while ending and self._unseen:
            self._show_a_turn()
        for party, watcher in self._watchers.items() if ending else ():
            if ending and not watcher.has_ending:
                watcher.has_ending = True
                party.send(ending)

    def _begin(self, party: Party, watcher: Watcher, now: float) -> None:
        seat = watcher.follows = watcher.wants
        watcher.changed_at, watcher.waiting = now, None
        reporter = reporter_for(self._board, seat)
        self._reporters.setdefault(seat, reporter)
        party.send(start_of(self._board, seat)._replace(is_watching=True))
        party.send(messages.Reports([reporter.report]))

    def _show_a_turn(self) -> None:
        moves = self._unseen.popleft()
        before, self._board = self._board, moves[-1].after
        followed = {watcher.follows for watcher in self._watchers.values()}
        self._reporters = {s: each for s, each in self._reporters.items() if s in followed}
        if self._reporters:
            follow_all(list(self._reporters.values()), moves)
        for party, watcher in self._watchers.items():
            if watcher.follows is not None:
                party.send(messages.Reports([self._reporters[watcher.follows].report]))
                if not before.shield[0, watcher.follows]:  # so it is out, and has been for a turn
                    watcher.wants = int(self._board.shield[0].argmax())
