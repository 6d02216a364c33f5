"""Everyone in a lobby: who is let in, and where each will sit in the next game."""

import secrets
from collections import deque
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from msgspec import structs

from game.common.contract import Request
from game.common.errors import RefusedError
from game.common.seating import DEVICES
from game.net.handshake import Join, Refused, Welcome
from game.wars import arenas, messages
from game.wars.match import names
from game.wars.match.people import Party, Person
from game.wars.match.playlist import Round
from game.wars.match.seating import give_seats, line_up
from game.wars.rules.arena import Arena
from game.wars.rules.options import Options
from game.wars.rules.seats import GUEST, MOST_PEOPLE, PLAYER, SHIP
from game.wars.rules.terms import TACTICS

MOST_WATCHERS = 16
MOST_REMEMBERED = 16  # of those who have gone, and have no seat
REMOVED = "The host has removed you from the game"
FULL = "The game is full"
NO_WATCHERS = "The host allows no watchers"
TOO_OLD = (
    "This game is in the tactics style, which your Maze Wars is too old for. Update it to join"
)


class Hosting(NamedTuple):
    """What a host has chosen. It can change between games."""

    request: Request[Options]  # whose seed is not used
    name: str = ""
    password: str = ""
    turn_limit: float = 10  # seconds, or 0 for none
    seed: int | None = None  # of the first game. None draws a secret one for each
    grows: bool = False  # whether a guest who finds it full is given another seat
    series: int = 0  # the wins that take it, or 0 for single games
    playlist: tuple[Round, ...] = ()
    shuffles: bool = False
    allows_watchers: bool = True
    can_change_style: bool = False  # so a guest that is too old may wait for that


class Company:
    options: Options  # of the next game, but that its free seats are not yet ships'
    arena: Arena

    def __init__(self, hosting: Hosting, screen: messages.Link | None) -> None:
        self.hosting = hosting
        self.own = Party(screen)
        self.guests: list[Party] = []  # watchers among them, in the order of their coming
        self._revoked: deque[str] = deque(maxlen=1000)
        self._ship_names = names.ship_names(hosting.seed)

    @property
    def parties(self) -> list[Party]:
        return [self.own, *self.guests]

    @property
    def people(self) -> dict[int, Person]:
        """By seat."""
        return {
            s: p for each in self.parties for s, p in zip(each.seats, each.people, strict=False)
        }

    @property
    def everyone(self) -> list[Person]:
        return [person for party in self.parties for person in (*party.people, *party.gone)]

    @property
    def free_seats(self) -> list[int]:
        people, seats = self.people, enumerate(self.options.seats)
        return [n for n, seat in seats if seat.role is GUEST and n not in people]

    @property
    def watchers(self) -> list[Party]:
        return [guest for guest in self.guests if guest.link and not guest.seats]

    @property
    def too_old(self) -> list[Party]:
        here = (guest for guest in self.guests if guest.link or guest.seats)
        return [guest for guest in here if self.options.is_tactics and not guest.knows_tactics]

    @property
    def problem(self) -> str:
        """Why the next game cannot start, or ""."""
        try:
            arenas.check_room(self.arena, len(self.options.seats))
        except RefusedError as error:
            return f"Too small: {error}."[-200:]
        return ""

    def holder_of(self, token: str | None) -> Party | None:
        given = (token or "").encode()
        holders = (g for g in self.guests if secrets.compare_digest(g.token.encode(), given))
        return next(holders, None)

    def named(self, name: str) -> tuple[Party, Person] | None:
        """By name, since a guest may have changed seats while the host was choosing."""
        return next(((e, p) for e in self.parties for p in e.people if p.name == name), None)

    def plan(self, options: Options, seed: int, level: Arena | None) -> None:
        """Takes the options of the next game, and the arena of a level, if it has one."""
        grows = self.hosting.grows or self.hosting.playlist

        @lru_cache(maxsize=2)
        def arena_of_side(hall: int) -> Arena:
            return level or arenas.arena_for(replace(options, hall=hall), seed)[0]

        def room_for(seats: int) -> tuple[int, Arena]:
            hall = arenas.side_for(options, seats) if grows else options.hall
            return hall, arena_of_side(hall)

        self._planned, self._room_for = _with_bots_told_apart(options), room_for

    def seat_everyone(self, arriving: Party | None = None) -> None:
        """And tells each guest whose seat has changed, but for one that is yet to be let in."""
        before = {guest: guest.seats[:1] for guest in self.guests if guest is not arriving}
        self._seat()
        for guest, seat in before.items():
            if guest in self.watchers and not (guest.can_watch and self.hosting.allows_watchers):
                self.dismiss(guest, NO_WATCHERS if guest.can_watch else FULL)
            elif guest.seats[:1] != seat:
                self._welcome(guest)

    def admit(self, join: Join, link: messages.Link, is_late: bool, is_in_lobby: bool) -> Party:
        """The password is for the caller to check."""
        if join.token in self._revoked:
            raise RefusedError(REMOVED)
        may_wait = self.hosting.can_change_style and is_in_lobby
        if self.options.is_tactics and TACTICS not in join.styles and not may_wait:
            raise RefusedError(TOO_OLD)
        known = self.holder_of(join.token)
        guest = known or Party(link)
        if not known:
            could_have_sat = bool(self.free_seats) and not is_late
            plays = not could_have_sat if join.plays is None else join.plays
            guest.wants_seats = plays or not join.watch
            guest.take_up([messages.Pick(join.name or "")], self._names_but(guest))
        earlier, guest.link, guest.can_watch = guest.link if known else None, link, join.watch
        self.guests += [] if known else [guest]
        if not is_late:
            self.seat_everyone(arriving=guest)
        if not guest.seats and (reason := self._why_not_watch(join, is_late)):
            guest.link = earlier
            self.guests = [each for each in self.guests if known or each is not guest]
            raise RefusedError(reason)
        if earlier:
            earlier(Refused("Your seat was taken up from somewhere else"))
        guest.knows_tactics = TACTICS in join.styles
        guest.is_ready, guest.is_a_window = join.ready, not join.ready
        self._welcome(guest)
        return guest

    def drop(self, guest: Party) -> None:
        """One that has played is remembered, with its wins."""
        guest.link = None
        gone = [each for each in self.guests if not (each.link or each.keeps_seats)]
        remembered = [each for each in gone if each.has_played][-MOST_REMEMBERED:]
        self.guests = [each for each in self.guests if each not in gone or each in remembered]

    def dismiss(self, guest: Party, reason: str) -> None:
        self.guests.remove(guest)
        self._revoked.append(guest.token)
        guest.send(Refused(reason))
        guest.link = None

    def with_ships(self) -> Options:
        """Ships take the seats that are still free, and have the same names all evening."""
        people, free = self.people, self.free_seats
        ships = names.unlike([person.name for person in people.values()], self._ship_names)
        seats = [
            seat._replace(role=SHIP, name=next(ships))
            if seat.role is SHIP or number in free
            else seat._replace(name=people[number].name if number in people else seat.name)
            for number, seat in enumerate(self.options.seats)
        ]
        return self.options.with_seats(seats)

    def _seat(self) -> None:
        planned, own = self._planned, self.own
        own.seats = tuple(n for n, s in enumerate(planned.seats) if s.role is PLAYER and own.link)
        own.take_up(self._own_picks(), self._names_but(own))
        earlier = self.everyone
        for guest in (guest for guest in self.guests if guest.picks):
            guest.take_up(guest.picks, self._names_but(guest))
            guest.picks = ()

        def has_room(seats: int) -> bool:
            return seats <= arenas.most_seats(self._room_for(seats)[1])

        seats = give_seats(planned, self.guests, self.hosting.grows, has_room)
        for guest in self.guests:
            newest_last = sorted(guest.people, key=lambda person: person not in earlier)
            guest.people = [p for p in guest.people if p in newest_last[: len(guest.seats) or None]]
        options = line_up(planned, seats, self.people)
        hall, self.arena = self._room_for(len(options.seats))
        self.options = replace(options, hall=hall)

    def _own_picks(self) -> list[messages.Pick]:
        """Those with no name are numbered by seat until they have played, and then keep it."""
        own = self.own
        # Picks and seats change one after the other, so a leaver stays until their seat has gone.
        devices = [pick.device for pick in own.picks]
        leaving = [p.pick for p in own.people if p.pick.device not in ("", *devices)]
        picks = [*own.picks, *leaving, *[messages.Pick()] * MOST_PEOPLE][: len(own.seats)]
        known = {p.pick.device: p.name for p in (*own.people, *own.gone) if own.has_played}
        known.pop("", None)
        usual = [f"Player {n + 1}" for n in range(len(DEVICES) + MOST_PEOPLE)]
        if not (known or any(pick.name for pick in picks[1:])):  # or the host is in another seat
            usual[0] = self.hosting.name or "Host"
        free = (name for name in usual if name not in known.values())
        named = ((pick, known.get(pick.device) or next(free)) for pick in picks)
        return [structs.replace(pick, name=pick.name or name) for pick, name in named]

    def _names_but(self, party: Party) -> list[str]:
        people = [
            person.name for person in self.everyone if person not in (*party.people, *party.gone)
        ]
        return [*people, *(self._planned.seats[seat].name for seat in self._planned.bots)]

    def _welcome(self, guest: Party) -> None:
        guest.send(Welcome(next(iter(guest.seats), None), guest.token))

    def _why_not_watch(self, join: Join, is_late: bool) -> str:
        cause = "The game has already started" if is_late else FULL
        if not join.watch:
            return cause
        if not self.hosting.allows_watchers:
            return f"{cause}. {NO_WATCHERS}" if join.plays else NO_WATCHERS
        is_crowded = len(self.watchers) > MOST_WATCHERS
        return f"{MOST_WATCHERS} are watching already, which is the most" if is_crowded else ""


def _with_bots_told_apart(options: Options) -> Options:
    seats = list(options.seats)
    for count, number in enumerate(options.bots):
        taken = [seats[earlier].name for earlier in options.bots[:count]]
        seats[number] = seats[number]._replace(name=names.distinct(seats[number].name, taken))
    return options.with_seats(seats)
