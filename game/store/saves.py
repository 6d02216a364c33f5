"""The games in progress. Each has a file of its own, so that no game replaces another."""

import os
import time
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec

from game.common.errors import RefusedError
from game.common.replay import Data, Replay
from game.store import files
from game.store.backed_up import BackedUp
from game.store.disk import Disk
from game.store.scores import Scores

FORMAT = 2
KEPT = 5  # of each game


class Save(msgspec.Struct, frozen=True):
    replay: Replay
    state: Data
    level_file: bytes = b""  # the path that its level came from, to go on watching it
    game_id: Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{0,8}\Z")] = ""
    order: Annotated[int, msgspec.Meta(ge=0)] = 0  # the latest save has the highest


def new_game_id() -> str:
    return os.urandom(4).hex()


@dataclass(eq=False)
class Slot:
    """Where one game is saved. It holds its file only until another copy writes there."""

    path: Path | None = None
    data: bytes = b""  # as it last read or wrote them
    game_id: str = field(default_factory=new_game_id)  # so that its result counts only once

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


Evict = Callable[[list[Saved]], tuple[Saved, str]]  # chooses one, and what to tell the player


class Saves:
    def __init__(self, disk: Disk, folder: Path, scores: BackedUp[Scores]) -> None:
        self._disk, self._folder, self._scores = disk, folder, scores
        self._order = 0  # the highest so far

    def of(self, *games: str) -> list[Saved]:
        """These games' saves, the latest first."""
        self._disk.finish()
        return self._read_all(games)

    def put(self, slot: Slot, save: Save, evict: Evict, is_kept: bool = False) -> None:
        """One that `is_kept` has a file apart, so it takes no other's place and none takes its."""

        def write() -> None:
            held, game = slot.held_path(), save.replay.game
            # If another copy has played on from its file, there are now two games.
            game_id = new_game_id() if slot.path and not held else slot.game_id
            path, loss = held or self._folder / f"{game}.kept-{game_id}.json", ""
            if not (held or is_kept):
                path, loss = self._free_path(game, evict)
            self._order = max(self._order + 1, time.time_ns() // 1000)  # a clock may be set back
            stamped = msgspec.structs.replace(save, game_id=game_id, order=self._order)
            files.write_atomically(path, data := files.encode(stamped, FORMAT))
            slot.path, slot.data, slot.game_id = path, data, game_id
            if loss:
                self._disk.messages.append(loss)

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

    def _free_path(self, game: str, evict: Evict) -> tuple[Path, str]:
        """With a notice, if it is another game's. A file that cannot be read is never chosen."""
        saves = [each for each in self._read_all([game]) if each.slot.path in self._paths(game)]
        if unused := next((path for path in self._paths(game) if not path.exists()), None):
            return unused, ""
        if not saves:
            raise RefusedError(f"No save of {game} can be replaced, so this game is not kept")
        spare, loss = evict(saves)
        assert spare.slot.path
        return spare.slot.path, loss

    def _read_all(self, games: Iterable[str]) -> list[Saved]:
        scores = self._scores.read_or_blank()
        found = (
            self._read(game, path, scores)
            for game in games
            for path in (*self._paths(game), *self._folder.glob(f"{game}.kept-????????.json"))
        )
        saves = sorted(filter(None, found), key=lambda saved: saved.save.order, reverse=True)
        self._order = max([self._order, *(saved.save.order for saved in saves)])
        return saves

    def _read(self, game: str, path: Path, scores: Scores) -> Saved | None:
        with self._disk.reporting("read"), suppress(FileNotFoundError):
            status = path.stat()
            try:
                data = files.read_limited(path)
                save = files.decode(path, data, Save, FORMAT)
                if save.replay.game != game:
                    raise files.DamagedError(f"{path.name} is damaged (it names another game)")
            except files.DamagedError as error:
                self._disk.say(files.set_aside(path, error))
                return None
            slot = Slot(path, data, save.game_id or f"{zlib.crc32(data):08x}")
            if scores.has_finished(slot.game_id):  # a kill came between its score and its removal
                slot.release()
                return None
            save = msgspec.structs.replace(save, order=save.order or status.st_mtime_ns // 1000)
            return Saved(save, slot, datetime.fromtimestamp(status.st_mtime, UTC))
        return None
