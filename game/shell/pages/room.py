"""A lobby on the network whose options are settled: a guest's, or one that a command opened."""

from collections.abc import Callable
from pathlib import Path

from engine.hud.hud import Hud
from game.common.contract import AnyGame
from game.common.network import HostedRoom, Joining, Room
from game.common.plan import Plan
from game.shell import seat_look
from game.shell.menu import Item, Menu
from game.shell.menu_look import MenuLayout
from game.shell.page import Shell
from game.shell.pages.online import Attendance
from game.shell.pages.options import OptionsMenu
from game.store.tickets import Ticket

INVITATION = "Friends choose Join. Ships take the seats that are still free."


class RoomPage(Menu):
    headroom, is_always_on, width = seat_look.HEIGHT, True, 520

    def __init__(self, shell: Shell, game: AnyGame, room: Room, host: HostedRoom | None) -> None:
        super().__init__(shell)
        self.title = f"Hosting at {room.address}"
        self.attendance = Attendance(self, game, room, host)

    def items(self) -> list[Item]:
        shell, host = self.shell, self.attendance.host
        waiting = "Waiting for the host to start…" if self.attendance.room.token else "Connecting…"
        return [
            Item("Start", host.start, help=INVITATION) if host else Item(waiting),
            *self.attendance.removals(),
            Item("Options", lambda: shell.open(OptionsMenu(shell))),
            Item("Leave", self.back),
        ]

    def update(self, now: float) -> None:
        self.attendance.update(now)
        room = self.attendance.room
        if room.farewell and room.play and room.play.is_over:
            room.play.is_last = True  # its result stays up until the player leaves
        elif farewell := room.farewell:
            self.shell.return_to(self)
            self.shell.close()
            if not room.needs_password:
                self.shell.notify(farewell)
        else:
            super().update(now)

    def back(self) -> None:
        self.attendance.close_lobby()

    def layout(self, count: int) -> MenuLayout:
        """As tall as the plan beside it."""
        return super().layout(max(count, 8))._replace(rows=min(count, super().layout(count).rows))

    def plan(self) -> Plan | None:
        return self.attendance.room.plan

    def paint_behind(self, hud: Hud, layout: MenuLayout) -> None:
        super().paint_behind(hud, layout)
        if cards := self.attendance.cards():
            hud.show(seat_look.paint_seats, self.shell.screen, layout, cards)

    def use_level(self, path: Path) -> bool:
        self.shell.notify("This game’s arena is settled")
        return True

    def leave(self) -> None:
        self.attendance.close()


class GuestPage(RoomPage):
    def __init__(
        self,
        shell: Shell,
        game: AnyGame,
        joining: Joining,
        ask_password: Callable[[Joining], object],
    ) -> None:
        assert game.network
        joining = joining._replace(address=game.network.address_of(joining.address))
        self._joining, self._ask_password = joining, ask_password
        self._stub = shell.store.tickets.stub_for(joining.address)
        room = game.network.join(joining._replace(token=self._stub.token), shell.player)
        super().__init__(shell, game, room, None)

    def update(self, now: float) -> None:
        super().update(now)
        room, address = self.attendance.room, self._joining.address
        self.title = f"The game at {address}"
        if room.needs_password:
            self._ask_password(self._joining)
        elif room.token and room.token != self._stub.token and not room.farewell:
            self._stub.keep(Ticket(address, room.token))

    def leave(self) -> None:
        """The ticket is kept for as long as the seat may be."""
        super().leave()
        room = self.attendance.room
        if (room.play or not room.token) and not room.is_final:
            self._stub.release()
        else:
            self._stub.discard()
