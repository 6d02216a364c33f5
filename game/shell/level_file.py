"""Notices when the file of the level being played is saved."""

from pathlib import Path

from game.common.errors import RefusedError

LOOKS_EVERY = 0.2  # seconds


class LevelFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._last_seen = self._steady = self._accepted = self._stamp()
        self._next_look = 0.0

    def has_changed(self, now: float) -> bool:
        """Only once it has looked the same twice, since an editor may empty it as it saves."""
        if now >= self._next_look:
            self._next_look, stamp = now + LOOKS_EVERY, self._stamp()
            if stamp == self._last_seen:
                self._steady = stamp
            self._last_seen = stamp
        return self._steady != self._accepted

    def accept(self) -> None:
        self._accepted = self._steady

    def _stamp(self) -> tuple[int, ...]:
        try:
            status = self.path.stat()
        except OSError:
            return ()
        return (status.st_mtime_ns, status.st_size) if self.path.is_file() else ()


def shortened(error: RefusedError, path: Path) -> str:
    """Returns the error's message without the file's folder, to fit on screen."""
    return str(error).replace(str(path), path.name, 1)
