"""The setup of a game that friends can join, here or from the network, while it is being chosen."""

from dataclasses import replace
from itertools import zip_longest
from pathlib import Path

from game.common.contract import AnyGame
from game.common.errors import RefusedError
from game.common.lobby import UNUSED
from game.common.network import LONGEST_PASSWORD, MOST_SEATS, Hosting, Offer
from game.common.plan import Plan
from game.common.replay import Data
from game.shell import seat_look
from game.shell.level_file import shortened
from game.shell.menu import Item
from game.shell.page import Shell
from game.shell.pages.joining import name_item
from game.shell.pages.lobby import LobbyPage
from game.shell.pages.online import Attendance
from game.shell.pages.room import INVITATION
from game.shell.pages.typing import Typing


class HostPage(LobbyPage):
    is_always_on, offers_seeds = True, False

    def __init__(self, shell: Shell, game: AnyGame) -> None:
        assert game.network
        super().__init__(shell, game, game.network.setup)
        self._password = ""
        self._last_offer = self._offer()
        self._room = game.network.host(Hosting(grows=True), self._last_offer, shell.player)
        self.attendance = Attendance(self, game, self._room, self._room)
        self.title = f"Hosting at {self._room.address}"

    def items(self) -> list[Item]:
        start, *choices, guide, back = super().items()
        advice = "Without one, anyone who can reach this machine can join."
        password = Item("Password", self._type_password, self._password or "None", help=advice)
        return [
            start if start.clashes else replace(start, help=INVITATION),
            *self.attendance.removals(),
            name_item(self.shell, "", "Host"),
            *choices,
            password,
            guide,
            back,
        ]

    def cards(self) -> tuple[seat_look.Card, ...]:
        """The people here, with their devices, and then everyone else."""
        own, cards = [card for card in super().cards() if card.device], self.attendance.cards()
        named = (
            card._replace(device=local.device) for card, local in zip(cards, own, strict=False)
        )
        return (*named, *cards[len(own) :]) or tuple(own)

    def plan(self) -> Plan | None:
        """The room's, whose maze is carved from a seed that not even this page knows."""
        own, hosted = super().plan(), self._room.plan
        return hosted._replace(problem=own.problem) if own and hosted else own

    def update(self, now: float) -> None:
        if (offer := self._offer()) != self._last_offer:
            self._room.offer(offer)
            self._last_offer = offer
        self.attendance.update(now)
        if not self._room.play:
            super().update(now)

    def use_level(self, path: Path) -> bool:
        assert self.setup.plan_of
        try:
            self.setup.plan_of(replace(self.request(0), level=path), self.shell.store)
        except RefusedError as error:
            self.shell.notify(shortened(error, path))
        else:
            self._level = path
        return True

    def leave(self) -> None:
        self.attendance.close()

    def back(self) -> None:
        self.attendance.close_lobby()

    def _seat(self, chosen: Data) -> None:
        """The host keeps the first seat, and nobody here takes a guest's."""
        people = [chosen[key] for key in self._lobby.keys if chosen[key] != UNUSED]
        if len(people) + len(self.attendance.removals()) > MOST_SEATS:
            self.shell.notify("The game is full")
        else:
            self._chosen |= dict(zip_longest(self._lobby.keys, people, fillvalue=UNUSED))

    def _offer(self) -> Offer:
        name = self.shell.player.settings.name
        return Offer(self.request(0).options, self._level, name, self._password)

    def _type_password(self) -> None:
        def take(text: str) -> None:
            self._password = text

        advice = "Leave it empty for none."
        self.shell.open(
            Typing(self.shell, "Password", advice, self._password, LONGEST_PASSWORD, take)
        )

    def _begin(self) -> None:
        self._room.start()


def host(shell: Shell, game: AnyGame) -> None:
    try:
        shell.open(HostPage(shell, game))
    except RefusedError as error:
        shell.notify(str(error))
