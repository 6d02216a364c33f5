"""A host's lobby: who sits where, and one game after another. It knows nothing of sockets."""

import secrets
from collections import deque

from msgspec.structs import replace

from game.common.dice import MAX_SEED, next_seed
from game.common.errors import RefusedError
from game.common.network import Hosting, Offer
from game.common.runs.rules import TURNS
from game.wars import arenas
from game.wars.network import messages, names
from game.wars.network.contest import Contest
from game.wars.network.members import Link, Member
from game.wars.options import GUEST, HALVES, PAIRS, SEAT_COUNTS, Options
from game.wars.playing.bench import Bench
from game.wars.playing.race import arena_for, start_race
from game.wars.rules.terms import LIVE, PLAYER, SHIP

REMOVED = "The host has removed you from the game"


class Table:
    def __init__(self, hosting: Hosting, offer: Offer, screen: Link | None = None) -> None:
        """With no screen, the pilot takes any seat that is not a guest's or a ship's."""
        self.guests: list[Member] = []
        self.contest: Contest | None = None
        self.ending: messages.End | None = None  # of that contest, once it is over
        self.longest = TURNS.longest_replay  # turns
        self._hosting, self._own = hosting, Member("", screen, is_guest=False)
        self._revoked: deque[str] = deque(maxlen=1000)
        self._seed = secrets.randbelow(MAX_SEED) if hosting.seed is None else hosting.seed
        self._wins: dict[tuple[Member | None, int], int] = {}
        self._players: list[Member] = []  # those of that contest
        self._bench = Bench(offer.bots)
        self.change(offer)

    @property
    def is_playing(self) -> bool:
        return bool(self.contest and not self.ending)

    @property
    def name(self) -> str:
        return self._own.name

    @property
    def free_seats(self) -> list[int]:
        taken = [seat for guest in self.guests for seat in guest.seats]
        return [s for s, kind in enumerate(self._kinds) if kind == GUEST and s not in taken]

    @property
    def about(self) -> str:
        options = self.offer.options
        pace = ", live" * (options.pace == LIVE)
        return f"{options.rules.title()} to {options.to}{pace}, {options.difficulty} ships"

    def change(self, offer: Offer) -> None:
        self.arena = arena_for(offer.options, self._seed, offer.level)[0]
        self.offer = offer
        self._own.name = names.distinct(offer.name or "Host", [guest.name for guest in self.guests])
        self._seat_everyone()
        self._show_lobby()

    def holder_of(self, token: str | None) -> Member | None:
        given = (token or "").encode()
        return next(
            (g for g in self.guests if secrets.compare_digest(g.token.encode(), given)), None
        )

    def admit(self, join: messages.Join, link: Link, now: float) -> Member:
        """The password is for the caller to check."""
        if join.token in self._revoked:
            raise RefusedError(REMOVED)
        if guest := self.holder_of(join.token):
            if guest.link:
                guest.link.dismiss("Your seat was taken up from somewhere else")
            guest.link = link
            guest.send(messages.Welcome(guest.seats[0], guest.token))
        elif self.is_playing:
            raise RefusedError("The game has already started")
        else:
            taken = [*self._names().values()]
            self._give_a_seat(guest := Member(names.distinct(join.name or "", taken), link))
        if self.contest and self.is_playing:
            self.contest.seat(guest, now)
        elif self.contest and self.ending and guest in self._players:
            self.contest.seat(guest, now)
            guest.send(self.ending)
        else:
            self._show_lobby()
        return guest

    def drop(self, guest: Member) -> None:
        """Its seat is kept until the next game starts, if it has played in this one."""
        guest.link = None
        if self.contest and guest in self._players:
            self.contest.unseat(guest)
        elif guest in self.guests:
            self.guests.remove(guest)
            self._close_up()

    def remove(self, seat: int) -> None:
        for guest in [guest for guest in self.guests if seat in guest.seats]:
            self.guests.remove(guest)
            self._dismiss(guest, REMOVED)
            self._close_up()

    def start(self, now: float) -> None:
        """Ships take the seats that no guest has."""
        if self.is_playing:
            return
        self._clear()
        people = self._names()
        ships = iter(
            names.ship_names(people.values(), None if self._hosting.seed is None else self._seed)
        )
        kinds = [SHIP if seat in self.free_seats else kind for seat, kind in enumerate(self._kinds)]
        named = [next(ships) if k == SHIP else people.get(s, "") for s, k in enumerate(kinds)]
        options: Options = replace(self.offer.options, seats=",".join(kinds), names=tuple(named))
        race = self._bench.seat(start_race(options, [self._seed], self.arena))
        self._players = [
            member for member in (self._own, *self.guests) if member.link and member.seats
        ]
        wins = [self._wins.get(holder, 0) for holder in self._holders()]
        self._holders_in_play = self._holders()
        self.contest = Contest(options, race, self._hosting.turn_limit, wins)
        for member in self._players:
            self.contest.seat(member, now)
        self._show_lobby()

    def move(self, seat: int, move: messages.Move, now: float) -> None:
        if self.contest and self.is_playing:
            self.contest.move(seat, move, now)
            self._end_if_over()

    def update(self, now: float) -> None:
        if self.contest and self.is_playing:
            self.contest.update(now)
            self._end_if_over()

    def end(self) -> None:
        """Ends the game, if need be unfinished, and gives everyone its replay."""
        if self.contest and self.is_playing:
            self.ending = self.contest.ending()
            self._wins = dict(
                zip(self._holders_in_play, self.contest.referee.history.wins, strict=True)
            )
            for member in self._players:
                member.send(self.ending)

    def return_to_lobby(self) -> None:
        self.end()
        self._clear()
        self._close_up()

    def _end_if_over(self) -> None:
        assert self.contest
        if self.contest.referee.tape.result or self.contest.turn > self.longest:
            self.end()

    def _clear(self) -> None:
        """Clears the last game away. Its replay gave its seed out, so the next has another."""
        if self.contest:
            self.contest = self.ending = None
            self.guests = [guest for guest in self.guests if guest.link]
            is_secret = self._hosting.seed is None
            self._seed = secrets.randbelow(MAX_SEED) if is_secret else next_seed(self._seed)
            if not self.offer.level:
                self.arena = arena_for(self.offer.options, self._seed)[0]
            self._give_up_added_seats()

    def _close_up(self) -> None:
        self._give_up_added_seats()
        self._show_lobby()

    def _give_up_added_seats(self) -> None:
        if not self.contest and len(self._kinds) > len(self.offer.options.kinds):
            self._seat_everyone()

    def _seat_everyone(self) -> None:
        """The guests are seated in the order of their coming."""
        self._kinds = list(self.offer.options.kinds)
        self._own.seats = tuple(seat for seat, kind in enumerate(self._kinds) if kind == PLAYER)
        guests, self.guests = self.guests, []
        for guest in guests:
            try:
                self._give_a_seat(guest)
            except RefusedError as error:
                self._dismiss(guest, str(error))

    def _give_a_seat(self, guest: Member) -> None:
        seats, teams = len(self._kinds) + 1, self.offer.options.teams
        has_room = seats in SEAT_COUNTS and self.arena.squares >= seats * arenas.OPEN_FOR_A_SEAT
        if (
            not self.free_seats
            and self._hosting.grows
            and has_room
            and teams in (None, HALVES, PAIRS)
        ):
            self._kinds.append(GUEST)
        if not self.free_seats:
            raise RefusedError("The game is full")
        earlier, guest.seats = guest.seats, (self.free_seats[0],)
        self.guests.append(guest)
        if guest.seats != earlier:
            guest.send(messages.Welcome(guest.seats[0], guest.token))

    def _dismiss(self, guest: Member, reason: str) -> None:
        self._revoked.append(guest.token)
        if guest.link:
            guest.link.dismiss(reason)
        guest.link = None
        if self.contest:
            self.contest.unseat(guest)

    def _names(self) -> dict[int, str]:
        """By seat, of the people."""
        named = {guest.seats[0]: guest.name for guest in self.guests}
        match = self.offer.options.match
        for seat in match.bots:
            named[seat] = names.distinct(match.name_of(seat), named.values())
        for index, seat in enumerate(self._own.seats if self._own.link else ()):
            name = f"Player {index + 1}" if index else self._own.name
            named[seat] = names.distinct(name, named.values())
        return named

    def _holders(self) -> list[tuple[Member | None, int]]:
        """By seat, whose wins it counts: a guest's go with them to another seat."""
        guests = {guest.seats[0]: guest for guest in self.guests}
        return [(guests[s], 0) if s in guests else (None, s) for s in range(len(self._kinds))]

    def _show_lobby(self) -> None:
        named = self._names()
        people = tuple(named.get(seat, "") for seat in range(len(self._kinds)))
        lobby = messages.Lobby(
            people, tuple(self._kinds), self.arena.rows(), self.arena.title, self.about
        )
        for member in (self._own, *self.guests):
            member.send(
                replace(lobby, is_behind_a_game=bool(self.contest) and member in self._players)
            )
