"""A TCP relay on loopback that delays what it passes on, and can cut every connection."""

import asyncio
import random
import socket
from contextlib import suppress

from game.net.worker import Worker


class Relay:
    def __init__(self, port: int, round_trip: float, jitter: float = 0) -> None:
        """Each way takes half the round trip, and up to `jitter` seconds more."""
        self._port, self._delay, self._jitter = port, round_trip / 2, jitter
        self._writers: list[asyncio.StreamWriter] = []
        self._dice = random.Random(0)
        listening = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{listening.getsockname()[1]}"
        self._worker = Worker(self._serve(listening))

    def cut(self) -> None:
        while self._writers:
            self._worker.call(self._writers.pop().transport.abort)

    async def _serve(self, listening: socket.socket) -> None:
        await (await asyncio.start_server(self._join, sock=listening)).serve_forever()

    async def _join(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        writer.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        with suppress(OSError):
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._port)
            self._writers += writer, far_writer
            await asyncio.gather(
                self._pass_on(reader, far_writer), self._pass_on(far_reader, writer)
            )

    async def _pass_on(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        loop, due = asyncio.get_running_loop(), 0.0
        while data := await reader.read(2**16):
            # It stays in order, as TCP does.
            due = max(loop.time() + self._delay + self._dice.uniform(0, self._jitter), due + 1e-6)
            loop.call_at(due, lambda data=data: writer.is_closing() or writer.write(data))
        loop.call_at(due + 1e-3, writer.close)
