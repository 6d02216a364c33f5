"""The tokens that bring a guest back to its seat, even after its program is restarted."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import msgspec

from game.common.errors import RefusedError
from game.store import files

FORMAT = 1
KEPT_SECONDS = 3 * 3600


class Ticket(msgspec.Struct, frozen=True):
    address: str
    token: str


class Stub:
    """One copy's hold on a ticket, so that a second copy on this machine is a second guest.

    A disk that refuses it costs only the way back after a restart.
    """

    def __init__(self, path: Path) -> None:
        from filelock import FileLock

        self.token, self._path = "", path
        self._lock = FileLock(path.with_suffix(".lock"), timeout=0)

    def take(self) -> bool:
        with suppress(OSError):  # of which a lock's time-out is one
            self._lock.acquire()
        return self._lock.is_locked

    def keep(self, ticket: Ticket) -> None:
        self.token = ticket.token
        with suppress(OSError):
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.take()
            files.write_atomically(self._path, files.encode(ticket, FORMAT))

    def release(self) -> None:
        self._lock.release(force=True)

    def discard(self) -> None:
        self.release()
        for path in (self._path, self._path.with_suffix(".lock")):
            with suppress(OSError):
                path.unlink()


class Tickets:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def addresses(self) -> list[str]:
        """Where a seat may be waiting."""
        found = []
        for stub, ticket in self._free():
            stub.release()
            found.append(ticket.address)
        return sorted(set(found))

    def stub_for(self, address: str) -> Stub:
        """One that has a token for that address, or else a blank one."""
        for stub, ticket in self._free():
            if ticket.address == address:
                stub.token = ticket.token
                return stub
            stub.release()
        return Stub(self._folder / f"{os.urandom(6).hex()}.json")

    def _free(self) -> Iterator[tuple[Stub, Ticket]]:
        for path in sorted(self._folder.glob("*.json")):
            if (stub := Stub(path)).take():
                try:
                    ticket = files.decode(path, files.read_limited(path), Ticket, FORMAT)
                    is_stale = time.time() - path.stat().st_mtime > KEPT_SECONDS
                except (OSError, RefusedError):
                    is_stale = True
                if is_stale:
                    stub.discard()
                else:
                    yield stub, ticket
