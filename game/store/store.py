"""Everything that is kept. Nothing here stops play: what goes wrong becomes a message."""

import io
import os
from collections import deque
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
from PIL import Image

from game.common.errors import RefusedError
from game.common.player import Best, Records
from game.common.replay import Data, Replay
from game.common.runs.run import Result
from game.common.settings import Settings
from game.store import files, replays
from game.store.settings import load_settings, save_changes
from game.store.writer import Writer

SAVE_FORMAT = SCORES_FORMAT = 1
BEST_KEPT = 5  # on each board
REPLAYS_KEPT = 100  # besides those that hold a score
LOCK_SECONDS = 20

Contents = TypeVar("Contents")


class Save(msgspec.Struct, frozen=True):
    replay: Replay
    state: Data
    level_file: bytes = b""  # the path that its level came from, to go on watching it


class Score(msgspec.Struct, frozen=True):
    game: str
    board: str
    rank: tuple[int, ...]
    summary: str
    played: str
    replay: Annotated[str, msgspec.Meta(pattern=r"^[\w.-]+$")]  # a name in the folder of replays


class Scores(msgspec.Struct):
    scores: list[Score]


class Store(Records):
    def __init__(self, folders: files.Folders) -> None:
        self.messages: deque[str] = deque()  # for the player, each said once
        self.settings_path = folders.config / "settings.toml"
        self._data = folders.data
        self._scores_path = folders.data / "scores.json"
        self._writer = Writer()
        self._said: set[str] = set()
        self._changes: list[tuple[Settings, Settings]] = []
        self._failed: dict[Hashable, Callable[[], None]] = {}  # only the writer's thread uses it

    def finish(self) -> None:
        """Waits for every write, giving those that failed one more try."""
        self._writer.submit("retry", self._retry)
        self._writer.finish()

    def say(self, message: str) -> None:
        if message not in self._said:
            self._said.add(message)
            self.messages.append(message)

    def load_settings(self) -> Settings:
        with self._reporting("read"):
            settings, problems = load_settings(self.settings_path)
            for problem in problems:
                self.say(problem)
            return settings
        return Settings()

    def change_settings(self, before: Settings, after: Settings) -> None:
        self._changes.append((before, after))

        def write() -> None:
            unsaved = self._changes[:]
            save_changes(self.settings_path, unsaved)
            del self._changes[: len(unsaved)]

        self._write(self.settings_path, self.settings_path, write)

    def saved_games(self) -> list[str]:
        """The names of the games that have one in progress, the latest first."""
        self.finish()
        with self._reporting("read"):
            paths = sorted(self._data.glob("saves/*.json"), key=lambda path: -path.stat().st_mtime)
            return [path.stem for path in paths if self.load_game(path.stem)]
        return []

    def load_game(self, game: str) -> Save | None:
        with self._reporting("read"):
            save = self._read(self._save_path(game), Save, SAVE_FORMAT)
            if not save or save.replay.game == game:
                return save
            self.refuse_game(game, RefusedError("it names another game"))
        return None

    def refuse_game(self, game: str, cause: RefusedError) -> None:
        """Sets aside a save that was well formed, but that its game could not use."""
        path = self._save_path(game)
        with self._reporting("set aside"):
            self.say(files.set_aside(path, RefusedError(f"{path.name} is damaged ({cause})")))

    def save_game(self, save: Save) -> None:
        path = self._save_path(save.replay.game)

        def write() -> None:
            self._read(path, Save, SAVE_FORMAT)  # a damaged or newer one must not be written over
            files.write_atomically(path, files.encode(save, SAVE_FORMAT))

        self._write(path, path, write)

    def forget_game(self, game: str) -> None:
        path = self._save_path(game)

        def write() -> None:
            if self._read(path, Save, SAVE_FORMAT):
                path.unlink(missing_ok=True)

        self._write(path, path, write)

    def finish_game(self, replay: Replay, result: Result) -> None:
        """Keeps its replay and score, and only then lets go of its save."""
        now = datetime.now(UTC)
        played = now.isoformat(timespec="seconds")
        replay = msgspec.structs.replace(replay, played=played, summary=result.summary)
        name = f"{now:%Y%m%d-%H%M%S-%f}-{os.urandom(2).hex()}-{replay.game}{replays.SUFFIX}"
        path, save_path = self._data / "replays" / name, self._save_path(replay.game)

        def write() -> None:
            from filelock import FileLock  # here, so that it does not delay the first frame

            replays.write_replay(path, replay)
            score = Score(replay.game, result.board, result.rank, result.summary, played, name)
            with FileLock(self._data / "scores.lock", LOCK_SECONDS):
                self._add_scores([score] if result.competes else [])
            save = self._read(save_path, Save, SAVE_FORMAT)
            if save and replay.checksums.startswith(save.replay.checksums):  # not another copy's
                save_path.unlink(missing_ok=True)

        self._writer.submit(save_path, lambda: self._give_up_on(save_path))
        self._write(name, path, write)

    def scores(self) -> list[Score]:
        self.finish()
        with self._reporting("read"):
            return self._read_scores()
        return []

    def best(self, game: str, board: str) -> Best | None:
        scores = (score for score in self.scores() if (score.game, score.board) == (game, board))
        best = min(scores, key=lambda score: score.rank, default=None)
        return Best(best.rank, partial(self.load_replay, best.replay)) if best else None

    def replay_names(self) -> list[str]:
        """The latest first."""
        paths = self._data.glob(f"replays/*{replays.SUFFIX}")
        return sorted((path.name for path in paths), reverse=True)

    def load_replay(self, name: str) -> Replay | None:
        path = self._data / "replays" / name
        with self._reporting("read"):
            try:
                return replays.read_replay(path)
            except files.DamagedError as error:
                self.say(files.set_aside(path, error))
        return None

    def record(self, path: Path, replay: Replay) -> None:
        self._write(path, path, lambda: replays.write_replay(path, replay))

    def save_screenshot(self, picture: Image.Image) -> None:
        path = self._data / "screenshots" / f"{datetime.now():%Y%m%d-%H%M%S-%f}.png"

        def write() -> None:
            encoded = io.BytesIO()
            picture.save(encoded, "PNG")
            files.write_atomically(path, encoded.getvalue())
            self.say(f"Saved {path}")

        self._write(path, path, write)

    def _save_path(self, game: str) -> Path:
        return self._data / "saves" / f"{game}.json"

    def _read_scores(self) -> list[Score]:
        table = self._read(self._scores_path, Scores, SCORES_FORMAT)
        return table.scores if table else []

    def _add_scores(self, new: list[Score]) -> None:
        boards: dict[tuple[str, str], list[Score]] = {}
        for score in sorted(
            dict.fromkeys([*self._read_scores(), *new]), key=lambda score: score.rank
        ):
            boards.setdefault((score.game, score.board), []).append(score)
        kept = [score for board in sorted(boards) for score in boards[board][:BEST_KEPT]]
        files.write_atomically(self._scores_path, files.encode(Scores(kept), SCORES_FORMAT))
        if any(self._data.glob("scores.json.damaged-*")):
            return  # there is no telling which replays held its records
        for name in set(self.replay_names()[REPLAYS_KEPT:]) - {score.replay for score in kept}:
            if self.load_replay(name):  # so not damaged, and not from a newer version
                (self._data / "replays" / name).unlink(missing_ok=True)

    def _read(self, path: Path, kind: type[Contents], version: int) -> Contents | None:
        if not path.exists():
            return None
        try:
            return files.decode(path, files.read_limited(path), kind, version)
        except files.DamagedError as error:
            self.say(files.set_aside(path, error))
            return None

    def _write(self, key: Hashable, path: Path, write: Callable[[], None]) -> None:
        """A write that the disk refuses is tried again before each later one, and on finishing."""

        def attempt() -> None:
            with self._reporting("save"):
                self._failed[key] = attempt
                path.parent.mkdir(parents=True, exist_ok=True)
                write()
                del self._failed[key]

        def job() -> None:
            self._give_up_on(key)
            self._retry()
            attempt()

        self._writer.submit(key, job)

    def _give_up_on(self, key: Hashable) -> None:
        self._failed.pop(key, None)

    def _retry(self) -> None:
        for attempt in list(self._failed.values()):
            attempt()

    @contextmanager
    def _reporting(self, verb: str) -> Iterator[None]:
        try:
            yield
        except RefusedError as error:
            self.say(str(error))
        except OSError as error:
            name = Path(error.filename).name if error.filename else "a file"
            self.say(f"Cannot {verb} {name}: {error.strerror or error}")
