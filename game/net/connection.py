"""The guest's socket: joins, passes messages on, and finds its way back after a drop."""

import asyncio
import os
import socket
import ssl
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from websockets import CloseCode, ConnectionClosed, InvalidHandshake, InvalidURI
from websockets.asyncio.client import ClientConnection, connect

from game.common.errors import RefusedError
from game.net import handshake
from game.net.addresses import url_of
from game.net.handshake import HostLeftError, Join, PasswordError, UnreachableError
from game.net.listener import HOST_LEFT, QUIET

MOST_BYTES = 2**20  # enough for the longest replay
SECONDS_TO_OPEN = 5
SECONDS_IF_TURNED_AWAY = 3  # for which it goes on trying to rejoin
SECONDS_IF_UNANSWERED = 30
RETRY_SECONDS = 0.4


class Cut:
    """The connection is lost, and is being tried again."""


class Connection:
    def __init__(
        self,
        address: str,
        join: Join,
        receive: Callable[[tuple[str, str | bytes] | Cut], Awaitable[None]],
    ) -> None:
        """`receive` is given each message with its type, and raises RefusedError at nonsense."""
        self._url = url_of(address)
        self._join = join
        self._receive = receive
        self._socket: ClientConnection | None = None
        self._outbox: asyncio.Queue[bytes] = asyncio.Queue()
        self._welcomed_at: float | None = None

    def send(self, message: bytes) -> None:
        if self._socket:
            self._outbox.put_nowait(message)

    async def run(self) -> None:
        """Runs until it is cancelled, or raises RefusedError to say why it is over."""
        clock = asyncio.get_running_loop().time
        lost_at = None
        while True:
            try:
                await self._stay()
            except (OSError, InvalidHandshake, InvalidURI, ConnectionClosed) as error:
                if self._welcomed_at is None:
                    raise UnreachableError(
                        f"Cannot join {self._url.removeprefix('ws://')}: {_cause(error)}"
                    ) from error
                # A connection that is cut as soon as it is made does not count as a return.
                if lost_at is None or (self._socket and clock() - self._welcomed_at > 1):
                    lost_at = clock()
                if self._socket:
                    await self._receive(Cut())
                is_turned_away = isinstance(
                    error, ConnectionError | ConnectionClosed | InvalidHandshake
                )
                if clock() - lost_at > (
                    SECONDS_IF_TURNED_AWAY if is_turned_away else SECONDS_IF_UNANSWERED
                ):
                    raise UnreachableError("The connection to the host is lost") from error
            self._socket = None
            await asyncio.sleep(RETRY_SECONDS)

    async def _stay(self) -> None:
        opening = connect(
            self._url,
            **({"ssl": _system_trust()} if self._url.startswith("wss:") else {}),
            proxy=None,
            compression=None,
            max_size=MOST_BYTES,
            open_timeout=SECONDS_TO_OPEN,
            ping_interval=1,
            ping_timeout=2.5,
            close_timeout=0.5,
            logger=QUIET,
        )
        async with opening as connection:
            await connection.send(handshake.encode(self._join), text=True)
            sending = asyncio.create_task(self._send_all(connection))
            try:
                await self._listen(connection)
            finally:
                sending.cancel()

    async def _listen(self, connection: ClientConnection) -> None:
        while True:
            try:
                async with asyncio.timeout(None if self._socket else 2 * SECONDS_TO_OPEN):
                    data = await connection.recv()
                kind = handshake.decode(data, handshake.Envelope).type
                if kind == "refused":
                    reason = handshake.decode(data, handshake.Refused).reason
                    break
                if kind == "welcome":
                    self._join.token = handshake.decode(data, handshake.Welcome).token
                    self._socket = connection
                    self._welcomed_at = connection.loop.time()
                await self._receive((kind, data))
            except ConnectionClosed as closed:
                if closed.rcvd and closed.rcvd.code == CloseCode.GOING_AWAY:
                    raise HostLeftError(HOST_LEFT) from closed
                raise
            except RefusedError as error:
                raise RefusedError(f"The host cannot be understood: {error}") from error
        is_password = reason in (handshake.NEEDS_PASSWORD, handshake.WRONG_PASSWORD)
        raise (PasswordError if is_password else RefusedError)(reason or "The host has refused you")

    async def _send_all(self, connection: ClientConnection) -> None:
        self._outbox = asyncio.Queue()  # keys pressed before a cut are stale
        with suppress(ConnectionClosed):
            while True:
                await connection.send(await self._outbox.get(), text=True)


def _system_trust() -> Any:
    """A packaged program's own OpenSSL does not know where this system keeps its certificates."""
    import truststore

    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def _cause(error: Exception) -> str:
    if isinstance(error, ssl.SSLCertVerificationError):
        return f"its certificate is not trusted ({error.verify_message})"
    if isinstance(error, ssl.SSLError):
        return "it does not speak TLS. Try ws:// in place of wss://"
    if isinstance(error, socket.gaierror):
        return "no machine has that name"
    if isinstance(error, ConnectionRefusedError) or "Multiple exceptions" in str(error):
        return "nobody is hosting there"
    if isinstance(error, TimeoutError):
        return "it does not answer. Is a firewall in the way?"
    if isinstance(error, OSError):
        return os.strerror(error.errno) if type(error) is OSError and error.errno else str(error)
    return "what answers there is not a host of this game"
