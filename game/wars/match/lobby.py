"""A host's lobby: who sits where, and one match after another. It knows nothing of sockets."""

import secrets
from collections import deque
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from game.common.contract import Request
from game.common.dice import MAX_SEED, next_seed
from game.common.errors import RefusedError
from game.common.runs.rules import TURNS
from game.net.handshake import Join, Refused, Welcome
from game.wars import arenas, messages
from game.wars.match import names
from game.wars.match.bots import Bot, seated
from game.wars.match.match import Match, Member
from game.wars.match.recording import blank_history
from game.wars.match.world import start_world
from game.wars.rules.options import Options
from game.wars.rules.seats import GUEST, MOST_SEATS, PLAYER, SHIP, Seat
from game.wars.rules.terms import FOR_TACTICS, MAZE, ROOM, TACTICS

REMOVED = "The host has removed you from the game"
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


@dataclass(eq=False)
class Guest(Member):
    is_asked: bool = True
    name: str = ""
    knows_tactics: bool = False
    wins: int = 0  # which go with them to any seat
    token: str = field(default_factory=lambda: secrets.token_urlsafe(24))


class Lobby:
    def __init__(self, hosting: Hosting, screen: messages.Link | None = None) -> None:
        """With no screen, the pilot takes any seat that is not a guest's, a bot's or a ship's."""
        self.guests: list[Guest] = []
        self.match: Match | None = None  # the one in play, or the last until it is cleared away
        self.longest = TURNS.longest_replay  # turns
        self.own = Member(screen)
        self._revoked: deque[str] = deque(maxlen=1000)
        self._seed = secrets.randbelow(MAX_SEED) if hosting.seed is None else hosting.seed
        self._wins: dict[int, int] = {}  # by seat, of those that no guest has
        self._playing: list[Member] = []  # in that match
        self._bots = list(map(Bot, hosting.request.bots))
        self.change(hosting)

    @property
    def is_playing(self) -> bool:
        return bool(self.match and not self.match.ending)

    @property
    def free_seats(self) -> list[int]:
        taken = [guest.seats[0] for guest in self.guests]
        return [n for n, seat in enumerate(self._seats) if seat.role is GUEST and n not in taken]

    @property
    def about(self) -> str:
        options = self.hosting.request.options
        contest = f"tactics, {options.contest}" if options.is_tactics else options.contest
        pace = ", live" if options.is_live else ""
        return f"{contest.capitalize()}{pace}, {options.difficulty} ships"

    def change(self, hosting: Hosting) -> None:
        self.arena = arenas.arena_for(hosting.request.options, self._seed, hosting.request.level)[0]
        self.hosting = hosting
        self.name = names.distinct(hosting.name or "Host", [guest.name for guest in self.guests])
        if not self.is_playing:
            self._seat_everyone()
        self._show()

    def holder_of(self, token: str | None) -> Guest | None:
        given = (token or "").encode()
        holders = (g for g in self.guests if secrets.compare_digest(g.token.encode(), given))
        return next(holders, None)

    def admit(self, join: Join, link: messages.Link, now: float) -> Guest:
        """The password is for the caller to check."""
        if join.token in self._revoked:
            raise RefusedError(REMOVED)
        knows_tactics = TACTICS in join.styles
        has_been_tactics = bool(self.match and self.match.options.is_tactics and join.token)
        if (self.hosting.request.options.is_tactics or has_been_tactics) and not knows_tactics:
            raise RefusedError(TOO_OLD)
        if guest := self.holder_of(join.token):
            guest.send(Refused("Your seat was taken up from somewhere else"))
            guest.link = link
            guest.send(Welcome(guest.seats[0], guest.token))
        elif self.is_playing:
            raise RefusedError("The game has already started")
        else:
            guest = Guest(link, name=names.distinct(join.name or "", self._names().values()))
            self._give_a_seat(guest)
        guest.knows_tactics = knows_tactics
        if self.match and guest in self._playing:
            self.match.connect(guest, now)
            if self.match.ending:
                guest.send(self.match.ending)
        else:
            self._show()
        return guest

    def drop(self, guest: Guest) -> None:
        """Its seat is kept until the next game starts, if it has played in this one."""
        guest.link = None
        if self.match and guest in self._playing:
            self.match.disconnect(guest)
        elif guest in self.guests:
            self.guests.remove(guest)
            self._close_up()

    def remove(self, name: str) -> None:
        """By name, since a guest may have changed seats while the host was choosing."""
        for guest in [guest for guest in self.guests if guest.name == name]:
            self.guests.remove(guest)
            self._dismiss(guest, REMOVED)
            self._close_up()

    def start(self, now: float) -> None:
        """Ships take the seats that no guest has."""
        if self.is_playing:
            return
        self._clear()
        if self.hosting.request.options.is_tactics and not all(
            g.knows_tactics for g in self.guests
        ):
            self._seat_everyone()
        people = self._names()
        known_seed = None if self.hosting.seed is None else self._seed
        ships = iter(names.ship_names(people.values(), known_seed))
        options = self.hosting.request.options.with_seats(
            [
                seat._replace(role=SHIP, name=next(ships))
                if seat.role is SHIP or number in self.free_seats
                else seat._replace(name=people.get(number, ""))
                for number, seat in enumerate(self._seats)
            ]
        )
        if options.arena in (ROOM, *FOR_TACTICS) and not options.is_tactics:
            options = replace(options, arena=MAZE)  # older guests refuse a name that they lack
        wins = self._wins | {guest.seats[0]: guest.wins for guest in self.guests}
        self.match = Match(
            start_world(options, [self._seed], self.arena),
            seated(self._bots, options),
            self.hosting.turn_limit,
            blank_history([wins.get(seat, 0) for seat in range(len(self._seats))]),
        )
        self.match.longest = self.longest
        self._playing = [each for each in (self.own, *self.guests) if each.link and each.seats]
        self._guest_seats = {guest.seats[0]: guest for guest in self.guests}
        for member in self._playing:
            self.match.connect(member, now)
        self._show()

    def hand_in(self, member: Member, pane: int, move: messages.Move) -> None:
        """`pane` counts the member's own seats, so that only the lobby knows their numbers."""
        if self.match and self.is_playing and pane < len(member.seats):
            self.match.hand_in(member.seats[pane], move)

    def return_to_lobby(self) -> None:
        self._clear()
        self._show()

    def close(self) -> None:
        if self.match:
            self.match.end()
        for bot in self._bots:
            bot.close()

    def _clear(self) -> None:
        """Clears the last game away. Its replay gave its seed out, so the next has another."""
        if not self.match:
            return
        self.match.end()
        self._wins = dict(enumerate(self.match.history.wins))
        for seat, guest in self._guest_seats.items():
            guest.wins = self._wins.pop(seat)
        self.match = None
        self.guests = [guest for guest in self.guests if guest.link]
        is_secret = self.hosting.seed is None
        self._seed = secrets.randbelow(MAX_SEED) if is_secret else next_seed(self._seed)
        if not self.hosting.request.level:
            self.arena = arenas.arena_for(self.hosting.request.options, self._seed)[0]
        self._give_up_added_seats()

    def _close_up(self) -> None:
        self._give_up_added_seats()
        self._show()

    def _give_up_added_seats(self) -> None:
        if not self.match and tuple(self._seats) != self.hosting.request.options.seats:
            self._seat_everyone()

    def _seat_everyone(self) -> None:
        """The guests are seated in the order of their coming."""
        self._seats = list(self.hosting.request.options.seats)
        self.own.seats = tuple(n for n, seat in enumerate(self._seats) if seat.role is PLAYER)
        guests = self.guests
        self.guests = []
        for guest in guests:
            try:
                if self.hosting.request.options.is_tactics and not guest.knows_tactics:
                    raise RefusedError(TOO_OLD)
                self._give_a_seat(guest)
            except RefusedError as error:
                self._dismiss(guest, str(error))

    def _give_a_seat(self, guest: Guest) -> None:
        options = self.hosting.request.options
        has_room = len(self._seats) < min(MOST_SEATS, arenas.most_seats(self.arena))
        has_a_team = options.team_rule or not options.teams
        if self.hosting.grows and has_room and has_a_team and not self.free_seats:
            self._seats.append(Seat(GUEST))
        if not self.free_seats:
            raise RefusedError("The game is full")
        if guest.seats != (seats := (self.free_seats[0],)):
            guest.seats = seats
            guest.send(Welcome(seats[0], guest.token))
        self.guests.append(guest)

    def _dismiss(self, guest: Guest, reason: str) -> None:
        self._revoked.append(guest.token)
        guest.send(Refused(reason))
        guest.link = None
        if self.match:
            self.match.disconnect(guest)

    def _names(self) -> dict[int, str]:
        """By seat, of the people and the bots."""
        named = {guest.seats[0]: guest.name for guest in self.guests}
        for seat in self.hosting.request.options.bots:
            named[seat] = names.distinct(self._seats[seat].name, named.values())
        for index, seat in enumerate(self.own.seats if self.own.link else ()):
            name = f"Player {index + 1}" if index else self.name
            named[seat] = names.distinct(name, named.values())
        return named

    def _show(self) -> None:
        named = self._names()
        for member in (self.own, *self.guests):
            roster = messages.Roster(
                tuple(named.get(seat, "") for seat in range(len(self._seats))),
                tuple(seat.role for seat in self._seats),
                self.arena.marked_rows(),
                self.arena.title,
                self.about,
                is_behind_a_game=bool(self.match) and member in self._playing,
            )
            member.send(roster)
