"""Notices when the file of the level being played is saved."""

import zlib
from pathlib import Path

from game.common.errors import RefusedError

MOST_BYTES = 2**24  # more than any level has
NO_CHECKSUM = -1
LOOKS_EVERY = 0.2  # seconds


class LevelFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._last_seen = self._steady = self._stamp()
        self._accepted = self._contents = self._read()
        self._next_look, self._was_good = 0.0, True

    def has_changed(self, now: float) -> bool:
        """Only once it has looked the same twice, since an editor may empty it as it saves."""
        if now >= self._next_look:
            self._next_look, stamp = now + LOOKS_EVERY, self._stamp()
            if self._steady != stamp == self._last_seen:
                self._steady, self._contents = stamp, self._read()
                self._accepted = self._accepted if self._was_good else NO_CHECKSUM
            self._last_seen = stamp
        return self._contents != self._accepted

    def accept(self, is_good: bool) -> None:
        """A broken file counts as changed whenever it is saved, so that its error shows again."""
        self._accepted, self._was_good = self._contents, is_good

    def _read(self) -> int | None:
        """A checksum, so that a file that was only touched has not changed."""
        if not self._steady or self._steady[1] > MOST_BYTES:
            return None
        try:
            return zlib.crc32(self.path.read_bytes())
        except OSError:
            return None

    def _stamp(self) -> tuple[int, ...]:
        try:
            status = self.path.stat()
        except OSError:
            return ()
        return (status.st_mtime_ns, status.st_size) if self.path.is_file() else ()


def shortened(error: RefusedError, path: Path) -> str:
    """Returns the error's message without the file's folder, to fit on screen."""
    return str(error).replace(str(path), path.name, 1)
