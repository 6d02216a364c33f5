"""One of a lobby's games: its match, with those who fly in it and those who watch."""

import math
from collections.abc import Sequence

from game.wars import messages
from game.wars.match.awards import deeds_in
from game.wars.match.match import Match, Member
from game.wars.match.people import Party
from game.wars.match.watchers import Watchers
from game.wars.rules.seats import GUEST
from game.wars.rules.state import Move
from game.wars.rules.terms import NOBODY

SECONDS_TO_FALL = 2.0  # for which a screen stays with its own wreck


class HostedGame:
    def __init__(self, match: Match, parties: Sequence[Party], now: float) -> None:
        """It keeps their seats as they are now, whatever the lobby does with them later."""
        self.match, self.began = match, now
        self.watchers = Watchers(match)
        self.members = {
            party: Member(
                None, party.seats, is_asked=match.options.seats[party.seats[0]].role is GUEST
            )
            for party in parties
        }
        self.people = {
            s: p for each in parties for s, p in zip(each.seats, each.people, strict=True)
        }
        self._out_at: dict[Party, float] = {}
        match.claimed |= self.people.keys()
        match.on_turn = self._take_turn

    def has(self, party: Party) -> bool:
        return party in self.members or party in self.watchers

    def connect(self, party: Party, now: float) -> None:
        self.watchers.remove(party)
        if member := self.members.get(party):
            member.link = party.send
            self.match.connect(member, now)
            if self.match.ending:
                party.send(self.match.ending)
        elif party.can_watch and not self.match.ending:
            self.watchers.add(party, min(self.people, default=0))

    def disconnect(self, party: Party) -> None:
        self.watchers.remove(party)
        if member := self.members.get(party):
            self.match.disconnect(member)

    def hand_in(self, party: Party, move: messages.Move) -> None:
        """A move's pane counts the party's own seats, so that it can move no other."""
        member = self.members.get(party)
        if member and move.pane < len(member.seats) and not self.match.ending:
            self.match.hand_in(member.seats[move.pane], move)

    def update(self, now: float, allows_watchers: bool) -> None:
        self.match.update(now)
        if allows_watchers and not self.match.ending and (out := self.match.out):
            for party, member in self.members.items():
                if party.link and member.link and party.can_watch and out.issuperset(member.seats):
                    self._watch_once_fallen(party, member, now)
        self.watchers.update(now)

    def end(self) -> None:
        self.match.end()
        self.watchers.update(math.inf)

    def _watch_once_fallen(self, party: Party, member: Member, now: float) -> None:
        """From the seat of whoever destroyed it, where that is still flying."""
        if now >= self._out_at.setdefault(party, now) + SECONDS_TO_FALL:
            board = self.match.board
            killer = int(board.hit_by[0, member.seats[0]])
            is_flying = killer != NOBODY and board.shield[0, killer]
            member.link, member.is_asked = None, False
            self.watchers.add(party, killer if is_flying else int(board.shield[0].argmax()))

    def _take_turn(self, moves: Sequence[Move]) -> None:
        self.watchers.take_turn(moves)
        for seat, deed in deeds_in(moves):
            if seat in self.people and seat not in self.match.stood_in:
                self.people[seat].deeds[deed] += 1
