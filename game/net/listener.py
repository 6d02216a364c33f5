"""The host's sockets: lets guests in, holds them to the limits, and waits for none of them."""

import asyncio
import logging
import secrets
import socket
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from typing import Any, cast
from weakref import WeakValueDictionary

from websockets import CloseCode, ConnectionClosed, Frame, Opcode, Request, Response, State
from websockets.asyncio import server

from game.common.errors import RefusedError
from game.net import handshake
from game.net.handshake import NEEDS_PASSWORD, PROTOCOL, WRONG_PASSWORD, Join

MOST_BYTES = 4096  # in a guest's message
MOST_A_SECOND = 50  # messages, besides answers that were asked for
SECONDS_TO_JOIN = 5
MOST_CONNECTIONS = 32
MOST_UNSENT = 2**20  # bytes: a guest that is further behind has stopped reading
WRONG_PASSWORD_SECONDS = 1
CLOSING_SECONDS = 1
HOST_LEFT = "The host has left"

# websockets logs a traceback for each stranger's broken handshake, which is no fault of ours.
QUIET = logging.Logger("network", logging.CRITICAL)


class Connection(server.ServerConnection):
    """Its limits hold from the first byte, and count pings and fragments as messages."""

    def __init__(self, *args: Any, listener: "Listener", **settings: Any) -> None:
        super().__init__(*args, **settings)
        self.has_joined = self.is_dismissed = False
        self._listener = listener
        self._answers_owed = 0
        self._arrivals: deque[float] = deque(maxlen=MOST_A_SECOND + 1)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        # asyncio does this only for its own sockets. Without it a second message waits 40 ms.
        transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self._timer = self.loop.call_later(SECONDS_TO_JOIN, self._time_out)
        self._listener.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._timer.cancel()
        self._listener.connections.pop(self, None)

    def process_event(self, event: Any) -> None:
        if isinstance(event, Frame) and not self.is_dismissed:
            if self._answers_owed and event.opcode in (Opcode.TEXT, Opcode.BINARY):
                self._answers_owed -= 1
            else:
                self._arrivals.append(now := self.loop.time())
                if len(self._arrivals) > MOST_A_SECOND and now - self._arrivals[0] < 1:
                    self.dismiss(f"A guest may send {MOST_A_SECOND} messages a second at most")
                    self.transport.pause_reading()
        if not (self.is_dismissed and isinstance(event, Frame)):
            super().process_event(event)

    def post(self, message: bytes, wants_an_answer: bool = False) -> None:
        self._answers_owed += wants_an_answer
        if self.transport.get_write_buffer_size() > MOST_UNSENT:
            self.transport.abort()
        elif not self.transport.is_closing():
            server.broadcast([self], message.decode())

    def dismiss(self, reason: str, code: CloseCode = CloseCode.POLICY_VIOLATION) -> None:
        if not self.is_dismissed:
            self.is_dismissed = True
            if code == CloseCode.POLICY_VIOLATION:
                self.post(handshake.encode(handshake.Refused(reason)))
            self._timer.cancel()
            self._timer = self.loop.call_later(CLOSING_SECONDS, self.transport.abort)
            self._closing = self.loop.create_task(
                self.close(code, reason.encode()[:120].decode(errors="ignore"))
            )

    def _time_out(self) -> None:
        if self.state is State.CONNECTING:
            self.transport.abort()
        elif not self.has_joined:
            self.dismiss(f"A guest has {SECONDS_TO_JOIN} seconds to join")


class Listener:
    def __init__(
        self,
        hear: Callable[[Connection, Join | str | bytes | None], None],
        password_for: Callable[[Join], str],
    ) -> None:
        """`hear` is given a guest's join, each later message, and None when it has gone.

        It should only take note of them, since the library would swallow any error of its.
        """
        self.connections: dict[Connection, None] = {}  # the oldest first
        self._hear = hear
        self._password_for = password_for
        self._guessing: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()  # by address

    def serve(self, listening: socket.socket) -> Any:
        return server.serve(
            self._attend,
            sock=listening,
            create_connection=cast(type[Connection], partial(Connection, listener=self)),
            process_request=_refuse_browsers,
            compression=None,
            max_size=MOST_BYTES,
            ping_interval=2,
            ping_timeout=10,
            close_timeout=CLOSING_SECONDS,
            server_header=None,
            logger=QUIET,
        )

    def add(self, connection: Connection) -> None:
        self.connections[connection] = None
        if len(self.connections) > MOST_CONNECTIONS:
            oldest = next(
                each for each in self.connections if not each.has_joined or each.is_dismissed
            )
            del self.connections[oldest]
            oldest.transport.abort()

    def close(self) -> None:
        for connection in list(self.connections):
            if connection.state is State.CONNECTING:
                connection.transport.abort()
            else:
                connection.dismiss(HOST_LEFT, CloseCode.GOING_AWAY)

    async def _attend(self, opened: server.ServerConnection) -> None:
        connection = cast(Connection, opened)
        try:
            with suppress(ConnectionClosed):
                self._hear(connection, await self._admit(connection))
                async for data in connection:
                    self._hear(connection, data)
        except RefusedError as error:
            connection.dismiss(str(error))
        finally:
            self._hear(connection, None)
        await connection.wait_closed()

    async def _admit(self, connection: Connection) -> Join:
        data = await connection.recv()
        envelope = handshake.decode(data, handshake.Envelope)
        if envelope.type != "join":
            raise RefusedError("A guest must join first")
        if envelope.protocol != PROTOCOL:  # whose other fields may mean anything
            raise RefusedError(handshake.another_version(PROTOCOL, envelope.protocol))
        join = handshake.decode(data, Join)
        if password := self._password_for(join):
            await self._check_password(connection, join.password or "", password)
        if connection.is_dismissed or connection.state is not State.OPEN:
            raise RefusedError("The connection has closed")
        connection.has_joined = True
        return join

    async def _check_password(self, connection: Connection, given: str, password: str) -> None:
        """An address has one guess at a time, so more connections give it no more guesses."""
        if not given:
            raise RefusedError(NEEDS_PASSWORD)
        async with self._guessing.setdefault(connection.remote_address[0], asyncio.Lock()):
            is_right = secrets.compare_digest(given.encode(), password.encode())
            if not is_right and connection.state is State.OPEN:
                await asyncio.sleep(WRONG_PASSWORD_SECONDS)
        if not is_right:
            raise RefusedError(WRONG_PASSWORD)


def _refuse_browsers(connection: server.ServerConnection, request: Request) -> Response | None:
    """Otherwise any web page that the host opens could reach the game."""
    if "Origin" not in request.headers:
        return None
    return connection.respond(HTTPStatus.FORBIDDEN, "A browser's Origin is refused\n")
