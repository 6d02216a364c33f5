"""The games on the local network, the way to one that is elsewhere, and a guest's ticket."""

from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from game.common.contract import AnyGame
from game.common.errors import RefusedError
from game.common.text import plain
from game.net import addresses
from game.net.handshake import LONGEST_PASSWORD, Join, PasswordError, UnreachableError
from game.net.worker import Worker
from game.shell.menu import Item, Menu
from game.shell.page import Shell
from game.shell.pages.typing import Typing
from game.store.tickets import Ticket
from game.wars.menus.lobby import LobbyPage, name_item
from game.wars.network.rooms import GuestRoom, Room
from game.wars.network.wire import SERVICE

if TYPE_CHECKING:
    from game.net.discovery import Listed

LONGEST_ADDRESS = 200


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
        self._advice = "A game appears here when a friend chooses Host."
        self._worker = Worker(self._browse())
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
            name_item(self.shell, self._join.name or "", "Guest"),
            self.back_item(),
        ]

    def leave(self) -> None:
        self._worker.stop(waits=False)

    async def _browse(self) -> None:
        from game.net import discovery  # which takes too long to load for a frame

        try:
            await discovery.browse(SERVICE, partial(setattr, self, "_listed"))
        except discovery.NO_NETWORK:
            self._advice = "This machine cannot look for games. Type the host’s address."

    def _item_for(self, game: "Listed") -> Item:
        notice = game.notice
        problem = "already started" if notice.has_started else ""
        problem = problem if game.is_this_version else "another version"
        return Item(
            f"{notice.name}’s game",
            partial(self._go, game.address),
            problem or ("needs a password" if notice.has_password else game.address),
            help=f"{notice.about}, at {game.address}.",
            clashes=bool(problem),
        )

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

    room: Room

    def __init__(self, shell: Shell, game: AnyGame, address: str, join: Join) -> None:
        address = addresses.shortest(address)
        self._join = join
        self._stub = shell.store.tickets.stub_for(address)
        name = join.name or shell.player.settings.name
        join = replace(join, name=name or None, token=self._stub.token or None)
        super().__init__(shell, game, GuestRoom(address, join, shell.player))

    def update(self, now: float) -> None:
        super().update(now)
        welcome = self.room.welcome
        if welcome and welcome.token != self._stub.token and not self.room.error:
            self._stub.keep(Ticket(self.room.address, welcome.token))

    def leave(self) -> None:
        """The ticket is kept for as long as the seat may be."""
        super().leave()
        is_refused = not isinstance(self.room.error, UnreachableError | None)
        if (self.room.is_playing or not self.room.welcome) and not is_refused:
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
