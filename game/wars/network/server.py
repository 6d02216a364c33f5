"""Runs a lobby for guests on the network: does what they and the host ask, and keeps its clock."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from game.common.errors import RefusedError
from game.net import addresses
from game.net.handshake import Join, Refused
from game.net.listener import Connection, Listener
from game.wars import messages
from game.wars.match import names, roster
from game.wars.match.lobby import Lobby
from game.wars.match.people import Party
from game.wars.network import wire

LONGEST_SLEEP = 0.05
SLEEP_IN_THE_LOBBY = 1.0  # With nobody there, it sleeps until somebody comes.
SLEEP_WITH_BOTS = 0.004  # whose answers come from other threads, and wake nothing


class Server:
    """Only `run` touches the lobby, one job at a time, so a fault in any of them stops it."""

    def __init__(self, lobby: Lobby, listening: socket.socket) -> None:
        self.lobby = lobby
        self.jobs: asyncio.Queue[Callable[[float], object]] = asyncio.Queue()  # given the time
        self.addresses = addresses.addresses_of(listening)  # which follow the network
        self._listening = listening
        self._guests: dict[Connection, tuple[Party, messages.Link]] = {}

    async def run(self, is_done: Callable[[float], bool] = lambda now: False) -> None:
        """Runs until `is_done(now)`, or until it is cancelled."""
        clock = asyncio.get_running_loop().time
        listener = Listener(self._hear, self._password_for)
        async with listener.serve(self._listening):
            announcing = asyncio.create_task(self._announce())
            try:
                while not is_done(clock()):
                    if job := await self._next_job(clock()):
                        job(clock())
                    self.lobby.update(clock())
            finally:
                self.lobby.close()
                listener.close()
                announcing.cancel()
                await asyncio.wait([announcing])

    async def _next_job(self, now: float) -> Callable[[float], object] | None:
        seconds = LONGEST_SLEEP
        if (match := self.lobby.match) and not (match.ending or match.is_paused):
            seconds = SLEEP_WITH_BOTS if match.options.bots else seconds
            seconds = min(match.pacing.ends - now, seconds)
        idle = SLEEP_IN_THE_LOBBY if self.lobby.company.guests else None
        with suppress(TimeoutError):
            async with asyncio.timeout(idle if self.lobby.is_idle else seconds):
                return await self.jobs.get()
        return None

    def _password_for(self, join: Join) -> str:
        return "" if self.lobby.company.holder_of(join.token) else self.lobby.hosting.password

    def _hear(self, connection: Connection, heard: Join | str | bytes | None) -> None:
        self.jobs.put_nowait(partial(self._obey, connection, heard))

    def _obey(self, connection: Connection, heard: Join | str | bytes | None, now: float) -> None:
        guest, link = self._guests.get(connection, (None, None))
        has_its_seat = guest is not None and guest.link is link
        try:
            if isinstance(heard, Join):
                link = partial(_post, connection)
                self._guests[connection] = self.lobby.admit(heard, link, now), link
            elif heard is None:
                self._guests.pop(connection, None)
                if guest and has_its_seat:
                    self.lobby.drop(guest)
            elif guest and has_its_seat and (order := wire.order_from(heard)):
                self.lobby.obey(guest, order, now)
        except RefusedError as error:
            connection.dismiss(str(error))

    async def _announce(self) -> None:
        if not addresses.is_on_loopback(self._listening):
            await addresses.following_the_network(self._announce_here)

    async def _announce_here(self) -> None:
        self.addresses = addresses.addresses_of(self._listening)
        if reachable := addresses.reachable_at(self._listening):
            from game.net import discovery  # which takes too long to load for a frame

            def notice() -> discovery.Notice:
                company, hosting = self.lobby.company, self.lobby.hosting
                name = names.distinct(hosting.name or "Host", ())
                about = roster.about(company.options, hosting.series)
                is_closed = self.lobby.is_playing
                return discovery.Notice(name, about, bool(hosting.password), is_closed)

            port = self._listening.getsockname()[1]
            await discovery.announce(wire.SERVICE, notice, reachable, port)


def _post(connection: Connection, message: messages.Message) -> None:
    if isinstance(message, Refused):
        connection.dismiss(message.reason)
    else:
        connection.post(wire.encode(message), isinstance(message, messages.YourMove))
