"""The games in progress. Each has a file of its own, so that no game replaces another."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

import msgspec

from game.common.errors import RefusedError
from game.common.replay import Data, Replay
from game.store import files
from game.store.disk import Disk

FORMAT = 2
KEPT = 5  # of each game


class Save(msgspec.Struct, frozen=True):
    replay: Replay
    state: Data
    level_file: bytes = b""  # the path that its level came from, to go on watching it


@dataclass(eq=False)
class Slot:
    """Where one game is saved. It holds its file only until another copy writes there."""

    path: Path | None = None
    data: bytes = b""  # as it last read or wrote them

    def held_path(self) -> Path | None:
        with suppress(FileNotFoundError):
            if self.path and self.path.read_bytes() == self.data:
                return self.path
        return None

    def release(self) -> None:
        if path := self.held_path():
            files.patiently(lambda: path.unlink(missing_ok=True))


class Saved(NamedTuple):
    save: Save
    slot: Slot
    when: datetime


class Saves:
    def __init__(self, disk: Disk, folder: Path) -> None:
        self._disk, self._folder = disk, folder

    def of(self, *games: str) -> list[Saved]:
        """These games' saves, the latest first."""
        self._disk.finish()
        return self._read_all(games)

    def put(self, slot: Slot, save: Save) -> None:
        def write() -> None:
            path = slot.held_path() or self._free_path(save.replay.game)
            files.write_atomically(path, data := files.encode(save, FORMAT))
            slot.path, slot.data = path, data

        self._disk.write(slot, self._folder, write)

    def forget(self, slot: Slot) -> None:
        self._disk.write(slot, self._folder, slot.release)

    def set_aside(self, slot: Slot, cause: object) -> None:
        """For a save that is well formed, but that its game cannot use."""
        with self._disk.reporting("set aside"):
            if path := slot.held_path():
                damage = RefusedError(f"{path.name} is damaged ({cause})")
                self._disk.say(files.set_aside(path, damage))

    def _paths(self, game: str) -> list[Path]:
        slots = (f"{game}.slot{number}" for number in range(2, KEPT + 1))
        return [self._folder / f"{name}.json" for name in (game, *slots)]

    def _free_path(self, game: str) -> Path:
        """An unused one, or else the oldest. A file that cannot be read is never written over."""
        saves = self._read_all([game])
        unused = (path for path in self._paths(game) if not path.exists())
        if path := next(unused, saves[-1].slot.path if saves else None):
            return path
        raise RefusedError(f"No save of {game} can be replaced, so this game is not kept")

    def _read_all(self, games: Iterable[str]) -> list[Saved]:
        saves = (self._read(game, path) for game in games for path in self._paths(game))
        return sorted(filter(None, saves), key=lambda saved: saved.when, reverse=True)

    def _read(self, game: str, path: Path) -> Saved | None:
        with self._disk.reporting("read"), suppress(FileNotFoundError):
            when = datetime.fromtimestamp(path.stat().st_mtime, UTC)
            try:
                data = files.read_limited(path)
                save = files.decode(path, data, Save, FORMAT)
                if save.replay.game != game:
                    raise files.DamagedError(f"{path.name} is damaged (it names another game)")
                return Saved(save, Slot(path, data), when)
            except files.DamagedError as error:
                self._disk.say(files.set_aside(path, error))
        return None
