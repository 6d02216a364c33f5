"""The games on the local network, and the way to one that is elsewhere."""

from functools import partial

from game.common.contract import AnyGame
from game.common.errors import RefusedError
from game.common.network import LONGEST_PASSWORD, Joining, Listed
from game.common.text import LONGEST_NAME, plain
from game.shell.menu import Item, Menu
from game.shell.page import Shell
from game.shell.pages.room import GuestPage
from game.shell.pages.typing import Typing

LONGEST_ADDRESS = 200


class JoinPage(Menu):
    title, is_always_on = "Join a game", True

    def __init__(self, shell: Shell, game: AnyGame, joining: Joining) -> None:
        """`joining` may have a name and a password from the command line."""
        assert game.network
        super().__init__(shell)
        self._game, self._joining, self._browser = game, joining, game.network.browse()
        self.uncovered()

    def uncovered(self) -> None:
        super().uncovered()
        self._seats = self.shell.store.tickets.addresses()

    def items(self) -> list[Item]:
        games = [game for game in self._browser.games() if game.address not in self._seats]
        looking = self._browser.problem or "A game appears here when a friend chooses Host."
        back = "Take up the seat that you had."
        return [
            *(Item("Rejoin", partial(self._join, at), plain(at), help=back) for at in self._seats),
            *(map(self._item_for, games) if games else [Item("Looking for games…", help=looking)]),
            Item("Type an address", self._type_address, help="The host’s screen shows it."),
            name_item(self.shell, self._joining.name, "Guest"),
            self.back_item(),
        ]

    def leave(self) -> None:
        self._browser.close()

    def _item_for(self, game: Listed) -> Item:
        detail = game.problem or ("needs a password" if game.has_password else game.address)
        choose = partial(self._join, game.address)
        about = f"{game.about}, at {game.address}."
        return Item(f"{game.name}’s game", choose, detail, help=about, clashes=bool(game.problem))

    def _type_address(self) -> None:
        advice, last = (
            "A name or a number, such as 192.168.1.5, or a ws:// URL.",
            self._joining.address,
        )
        self.shell.open(
            Typing(self.shell, "The host’s address", advice, last, LONGEST_ADDRESS, self._join)
        )

    def _join(self, address: str) -> None:
        self._joining = self._joining._replace(address=address)
        if address:
            join(self.shell, self._game, self._joining)


def guest_page(shell: Shell, game: AnyGame, joining: Joining) -> GuestPage:
    def ask_password(refused: Joining) -> None:
        def take(password: str) -> None:
            join(shell, game, refused._replace(password=password))

        advice = "That password is wrong." if refused.password else "Ask the host for it."
        shell.open(Typing(shell, "Password", advice, "", LONGEST_PASSWORD, take))

    named = joining._replace(name=joining.name or shell.player.settings.name)
    return GuestPage(shell, game, named, ask_password)


def join(shell: Shell, game: AnyGame, joining: Joining) -> None:
    try:
        shell.open(guest_page(shell, game, joining))
    except RefusedError as error:
        shell.notify(str(error))


def name_item(shell: Shell, given: str, otherwise: str) -> Item:
    """A name that was given on the command line cannot be changed here."""
    name, advice = given or shell.player.settings.name, "The others see it beside your ship."
    keep = partial(
        Typing, shell, "Your name", advice, name, LONGEST_NAME, lambda text: shell.change(name=text)
    )
    return Item(
        "Your name",
        None if given else lambda: shell.open(keep()),
        plain(name or otherwise),
        help=advice,
    )
