"""The games on the local network, the way to one that is elsewhere, and a guest's ticket."""

import math
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from engine.input.events import Event, Press
from game.common.contract import AnyGame
from game.common.errors import RefusedError
from game.common.replay import Data
from game.common.seating import DEVICES, HALVES
from game.common.text import LONGEST_NAME, plain
from game.net import addresses
from game.net.handshake import (
    LONGEST_PASSWORD,
    PROTOCOL,
    Join,
    PasswordError,
    UnreachableError,
    another_version,
)
from game.net.worker import Worker
from game.shell.menu import Item, Menu
from game.shell.page import Shell
from game.shell.pages.seating import SeatingPage
from game.shell.pages.setup import START
from game.shell.pages.typing import Typing
from game.store.tickets import Ticket
from game.wars.menus.lobby import LobbyPage
from game.wars.messages import Ready
from game.wars.network.rooms import GuestRoom
from game.wars.network.wire import SERVICE
from game.wars.rules.seats import MOST_PEOPLE

if TYPE_CHECKING:
    from game.net.discovery import Listed

LONGEST_ADDRESS = 200
RENEWS_EVERY = 600  # seconds, so that a ticket in use never goes stale
SECONDS_FOR_A_SEAT = 2  # for the host to give one


class JoinPage(Menu):
    title = "Join a game"
    is_always_on = True

    def __init__(self, shell: Shell, game: AnyGame, join: Join) -> None:
        """`join` may have a name and a password from the command line."""
        super().__init__(shell)
        self._game = game
        self._join = join
        self._typed = ""
        self._listed: list[Listed] = []
        self._advice = ""
        self._worker = Worker(addresses.following_the_network(self._browse))
        self.uncovered()

    def uncovered(self) -> None:
        super().uncovered()
        self._seats = self.shell.store.tickets.addresses()

    def items(self) -> list[Item]:
        games = [self._item_for(game) for game in self._listed if game.address not in self._seats]
        back = "Take up the seat that you had."
        return [
            *(Item("Rejoin", partial(self._go, at), plain(at), help=back) for at in self._seats),
            *(games or [Item("Looking for games…", help=self._advice)]),
            Item("Type an address", self._type_address, help="The host’s screen shows it."),
            self._name_item(),
            self.back_item(),
        ]

    def leave(self) -> None:
        self._worker.stop(waits=False)

    async def _browse(self) -> None:
        from game.net import discovery  # which takes too long to load for a frame

        self._listed, self._advice = [], "A game appears here when a friend chooses Host."
        try:
            await discovery.browse(SERVICE, partial(setattr, self, "_listed"))
        except discovery.NO_NETWORK:
            self._advice = "This machine cannot look for games. Type the host’s address."

    def _item_for(self, game: "Listed") -> Item:
        notice = game.notice
        label, go = f"{notice.name}’s game", partial(self._go, game.address)
        if game.protocol != PROTOCOL:
            advice = f"{another_version(game.protocol, PROTOCOL)}."
            return Item(label, go, "another version", help=advice, clashes=True)
        state = "needs a password" if notice.has_password else game.address
        state = "already started" if notice.has_started else state
        return Item(label, go, state, help=f"{notice.about}, at {game.address}.")

    def _name_item(self) -> Item:
        """A name that was given on the command line cannot be changed here."""
        shell, given = self.shell, self._join.name
        name, advice = given or shell.player.settings.name, "The others see it beside your ship."
        page = partial(
            Typing,
            shell,
            "Your name",
            advice,
            name,
            LONGEST_NAME,
            lambda text: shell.change(name=text),
        )
        change = None if given else lambda: shell.open(page())
        return Item("Your name", change, plain(name or "Guest"), help=advice)

    def _type_address(self) -> None:
        advice = "A name or a number, such as 192.168.1.5, or a ws:// URL."
        title = "The host’s address"
        self.shell.open(Typing(self.shell, title, advice, self._typed, LONGEST_ADDRESS, self._go))

    def _go(self, address: str) -> None:
        self._typed = address
        if address:
            self.shell.try_to_open(partial(GuestPage, self.shell, self._game, address, self._join))


class GuestPage(LobbyPage):
    """The lobby, with a ticket that brings its seat back and a way to ask for the password."""

    _is_adding = False  # so the next free device that is pressed takes a seat
    _added_at = _kept_at = -math.inf

    def __init__(self, shell: Shell, game: AnyGame, address: str, join: Join) -> None:
        address = addresses.shortest(address)
        self._join = join
        self._stub = shell.store.tickets.stub_for(address)
        self._old_token = self._stub.token
        name = join.name or shell.player.settings.name
        join = replace(join, name=name or None, token=self._stub.token or None)
        super().__init__(shell, game, GuestRoom(address, join, shell.player))

    def first_item(self) -> Item:
        room, here = self.room, self.people_here
        if here:
            advice = "The host starts the game. Say when you have picked what you want."
            is_ready = here[0].is_ready
            label = "Waiting for the host to start…" if is_ready else "I am ready"
            advice = "Choose this again if you are not ready after all." if is_ready else advice
            return Item(label, partial(room.send, Ready(not is_ready)), help=advice)
        if not (room.welcome and room.roster):
            return Item("Connecting…")
        if room.welcome.seat is not None:
            return Item("Waiting for the host to start…")
        advice = "You see each round three turns late."
        advice += " You take a ship’s seat as soon as one is to be had." * (
            self._join.plays is not False
        )
        return Item("You are watching", help=advice)

    def people_items(self) -> list[Item]:
        advice = "They press a button on another pad, or a key in the free half of the keyboard."
        label = "Press a button to join…" if self._is_adding else "Add a player here"
        has_room = self.people_here and len(self.picks) < MOST_PEOPLE
        return [
            *super().people_items(),
            *[Item(label, self._add_someone, help=advice)] * bool(has_room),
        ]

    def takes_people(self) -> bool:
        return self._is_adding

    def seat(self, changes: Data) -> None:
        self._is_adding, self._added_at = False, self._now
        super().seat(changes)

    def handle(self, event: Event, now: float) -> None:
        is_start = isinstance(event, Press) and event.control in START
        if is_start and self.people_here and not self._is_adding:
            self._choose(self.first_item())
        elif is_start or not (self._is_adding or len(self.picks) > 1):
            super().handle(event, now)
        elif not self.use_own_button(event):
            SeatingPage.handle(self, event, now)

    def _add_someone(self) -> None:
        """Someone alone has had every device, and now keeps the one that they last used."""
        self._is_adding = not self._is_adding
        if len(self.picks) == 1:
            used = (self.device_of(event) for event in reversed(self.shell.recent))
            device = next((each for each in used if each in DEVICES), HALVES[1])
            self.use_devices([device])
            self.choose(0, device=device)

    def update(self, now: float) -> None:
        super().update(now)
        welcome = self.room.welcome
        is_seated = welcome and welcome.seat is not None and not self.room.error
        if not (welcome and is_seated):
            return
        is_new = welcome.token != self._stub.token
        self.has_played |= welcome.token == self._old_token
        if is_new or now >= self._kept_at + RENEWS_EVERY:
            self._kept_at = now
            self._stub.keep(Ticket(self.room.address, welcome.token))
        if is_new and self.picks:  # which a host forgets if the connection is cut before any game
            self.send_picks(self.picks)
        own = self.room.roster.own if self.room.roster else ()
        if own and len(own) < len(self.picks) and now >= self._added_at + SECONDS_FOR_A_SEAT:
            self.shell.notify("There is no seat for another player")
            self.use_devices([pick.device for pick in own])
            self.send_picks(list(own))

    def leave(self) -> None:
        """The ticket is kept for as long as the seat may be."""
        super().leave()
        is_refused = not isinstance(self.room.error, UnreachableError | None)
        if self._stub.token and (self.has_played or not self.room.welcome) and not is_refused:
            self._stub.release()
        else:
            self._stub.discard()

    def closed_by(self, error: RefusedError) -> None:
        def try_again(password: str) -> None:
            join = replace(self._join, password=password)
            self.shell.open(page := GuestPage(self.shell, self.game, self.room.address, join))
            page.recording = self.recording

        if isinstance(error, PasswordError):
            advice = "That password is wrong." if self._join.password else "Ask the host for it."
            self.shell.open(Typing(self.shell, "Password", advice, "", LONGEST_PASSWORD, try_again))
        else:
            super().closed_by(error)
