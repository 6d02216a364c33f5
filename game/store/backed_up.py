"""A file that took many evenings to fill, and so has a spare copy to come back from."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Generic

from game.store import files
from game.store.disk import Disk

FORMAT = 1


class BackedUp(Generic[files.Contents]):
    def __init__(self, disk: Disk, path: Path, kind: type[files.Contents]) -> None:
        self.path, self._backup = path, path.with_name(f"{path.name}.backup")
        self._disk, self._kind = disk, kind

    def read(self) -> files.Contents:
        """Raises NewerError or OSError. A damaged file is set aside for its last good copy."""
        try:
            data = files.read_limited(self.path)
            contents = files.decode(self.path, data, self._kind, FORMAT)
        except FileNotFoundError:
            return self._kind()
        except files.DamagedError as error:
            message = files.set_aside(self.path, error)
            with suppress(FileNotFoundError):
                files.patiently(partial(self._backup.replace, self.path))
                message += ", and its last good copy has taken its place"
            self._disk.say(message)
            return self.read()
        self._back_up(data)  # here too, since an older release may have written the file
        return contents

    def read_or_blank(self) -> files.Contents:
        """For showing, and never for writing back. The player is told if it cannot be read."""
        with self._disk.reporting("read"):
            return self.read()
        return self._kind()

    def write(self, contents: files.Contents) -> None:
        files.write_atomically(self.path, data := files.encode(contents, FORMAT))
        self._back_up(data)

    def _back_up(self, data: bytes) -> None:
        """A disk that refuses it costs only the copy, and the next read tries again."""
        with suppress(OSError):
            if not self._backup.exists() or self._backup.read_bytes() != data:
                files.write_atomically(self._backup, data)
