"""Everything that is kept: settings, saves, scores, progress, replays and screenshots."""

import io
import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import UTC, date, datetime
from functools import partial
from pathlib import Path
from typing import Annotated

import msgspec
from PIL import Image

from game.common.player import BEST_KEPT, Best, Records
from game.common.progress import Progress
from game.common.replay import Replay
from game.common.runs.run import Result
from game.common.settings import Settings
from game.store import files, replays
from game.store.disk import Disk
from game.store.saves import Saves, Slot
from game.store.settings import load_settings, save_changes
from game.store.tickets import Tickets

SCORES_FORMAT = 1
REPLAYS_KEPT = 100  # besides those that hold a score
LOCK_SECONDS = 20


class Score(msgspec.Struct, frozen=True):
    game: str
    board: str
    rank: tuple[int, ...]
    summary: str
    played: str
    replay: Annotated[str, msgspec.Meta(pattern=r"^[\w.-]+$")]  # a name in the folder of replays


class Scores(msgspec.Struct):
    scores: list[Score]


class Store(Disk, Records):
    def __init__(self, folders: files.Folders) -> None:
        super().__init__()
        self.saves = Saves(self, folders.data / "saves")
        self.tickets = Tickets(folders.data / "tickets")
        self.settings_path = folders.config / "settings.toml"
        self._data = folders.data
        self._scores_path = folders.data / "scores.json"
        self._progress_path = folders.data / "progress.json"
        self._changes: list[tuple[Settings, Settings]] = []

    def remove_drafts(self) -> None:
        """Clears up after copies that were killed as they wrote."""
        for path in (self.settings_path, self._scores_path, self._progress_path):
            files.remove_drafts(path.parent, path.name)
        for name in ("saves", "replays", "screenshots", "reports"):
            files.remove_drafts(self._data / name)

    def load_settings(self) -> Settings:
        with self.reporting("read"):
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

        self.write(self.settings_path, self.settings_path.parent, write)

    def finish_game(self, replay: Replay, result: Result, slot: Slot | None = None) -> None:
        """Keeps its replay and score, and only then lets go of its save."""
        now = datetime.now(UTC)
        played = now.isoformat(timespec="seconds")
        replay = msgspec.structs.replace(replay, played=played, summary=result.summary)
        name = f"{now:%Y%m%d-%H%M%S-%f}-{os.urandom(2).hex()}-{replay.game}{replays.SUFFIX}"
        path = self._data / "replays" / name

        def write() -> None:
            replays.write_replay(path, replay)
            score = Score(replay.game, result.board, result.rank, result.summary, played, name)
            with self._locked():
                self._add_scores([score] if result.competes else [])
                if result.deeds:
                    with self._changing_progress() as progress:
                        progress.add(replay.game, name, result.summary, result.deeds)
            if slot:
                slot.release()

        self.cancel(slot)
        self.write(name, path.parent, write)

    def scores(self) -> list[Score]:
        self.finish()
        with self.reporting("read"):
            return self._read_scores()
        return []

    def table(self, game: str, board: str) -> list[Best]:
        scores = (score for score in self.scores() if (score.game, score.board) == (game, board))
        ranked = sorted(scores, key=lambda score: score.rank)
        return [Best(s.rank, partial(self.load_replay, s.replay), s.summary) for s in ranked]

    def progress(self) -> Progress:
        self.finish()
        with self.reporting("read"):
            return self._read(self._progress_path, Progress, Progress())
        return Progress()

    def begin_day(self, day: date) -> None:
        """From its first move, an attempt at a day's game has been used."""

        def write() -> None:
            with self._locked(), self._changing_progress() as progress:
                progress.days.setdefault(day, "")

        self.write(day, self._data, write)

    def replay_names(self) -> list[str]:
        """The latest first."""
        paths = self._data.glob(f"replays/*{replays.SUFFIX}")
        return sorted((path.name for path in paths), reverse=True)

    def load_replay(self, name: str) -> Replay | None:
        path = self._data / "replays" / name
        with self.reporting("read"):
            try:
                return replays.read_replay(path)
            except files.DamagedError as error:
                self.say(files.set_aside(path, error))
        return None

    def record(self, path: Path, replay: Replay) -> None:
        self.write(path, path.parent, lambda: replays.write_replay(path, replay))

    def save_screenshot(self, picture: Image.Image) -> None:
        path = self._data / "screenshots" / f"{datetime.now():%Y%m%d-%H%M%S-%f}.png"

        def write() -> None:
            encoded = io.BytesIO()
            picture.save(encoded, "PNG")
            files.write_atomically(path, encoded.getvalue())
            self.say(f"Saved {path}")

        self.write(path, path.parent, write)

    def _locked(self) -> AbstractContextManager[object]:
        from filelock import FileLock  # here, so that it does not delay the first frame

        return FileLock(self._data / "scores.lock", LOCK_SECONDS)

    @contextmanager
    def _changing_progress(self) -> Iterator[Progress]:
        yield (progress := self._read(self._progress_path, Progress, Progress()))
        files.write_atomically(self._progress_path, files.encode(progress, SCORES_FORMAT))

    def _read_scores(self) -> list[Score]:
        return self._read(self._scores_path, Scores, Scores([])).scores

    def _read(
        self, path: Path, kind: type[files.Contents], blank: files.Contents
    ) -> files.Contents:
        try:
            return files.decode(path, files.read_limited(path), kind, SCORES_FORMAT)
        except files.DamagedError as error:
            self.say(files.set_aside(path, error))
        except FileNotFoundError:
            pass
        return blank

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
