"""Everything that is kept: settings, saves, scores, progress, replays and screenshots."""

import io
from collections.abc import Callable, Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import UTC, date, datetime
from functools import partial
from pathlib import Path

import msgspec
from PIL import Image

from game.common.player import Best, Records
from game.common.progress import Progress
from game.common.replay import Replay
from game.common.runs.run import Result
from game.common.settings import Settings
from game.store import files, replays
from game.store.backed_up import BackedUp
from game.store.disk import Disk
from game.store.saves import Saves, Slot
from game.store.scores import Score, Scores
from game.store.settings import load_settings, save_changes
from game.store.tickets import Tickets

LOCK_SECONDS = 20


class Store(Disk, Records):
    def __init__(self, folders: files.Folders) -> None:
        super().__init__()
        self._scores = BackedUp(self, folders.data / "scores.json", Scores)
        self._progress = BackedUp(self, folders.data / "progress.json", Progress)
        self.saves = Saves(self, folders.data / "saves", self._scores)
        self.tickets = Tickets(folders.data / "tickets")
        self.settings_path = folders.config / "settings.toml"
        self._data = folders.data
        self._changes: list[tuple[Settings, Settings]] = []

    def remove_drafts(self) -> None:
        """Clears up after copies that were killed as they wrote."""
        for path in (self.settings_path, self._scores.path, self._progress.path):
            files.remove_drafts(path.parent, f"{path.name}*")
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
        """Keeps its replay, deeds and score, each only once, and then lets go of its save."""
        now, slot = datetime.now(UTC), slot or Slot()
        played = now.isoformat(timespec="seconds")
        replay = msgspec.structs.replace(replay, played=played, summary=result.summary)
        folder = self._data / "replays"

        def write() -> None:
            name = f"{now:%Y%m%d-%H%M%S-%f}-{slot.game_id}-{replay.game}{replays.SUFFIX}"
            replays.write_replay(folder / name, replay)
            score = Score(replay.game, result.board, result.rank, result.summary, played, name)
            counts = True
            with self._locked():
                with self._unless_newer():
                    counts = self._add_deeds(replay.game, slot.game_id, result)
                with self._unless_newer():
                    self._add_score(slot.game_id, score, counts and result.competes)
            slot.release()

        self.cancel(slot)
        self.write(write, folder, write)

    def scores(self) -> list[Score]:
        self.finish()
        return self._scores.read_or_blank().scores

    def table(self, game: str, board: str) -> list[Best]:
        scores = (score for score in self.scores() if (score.game, score.board) == (game, board))
        ranked = sorted(scores, key=lambda score: score.rank)
        return [Best(s.rank, partial(self.load_replay, s.replay), s.summary) for s in ranked]

    def progress(self) -> Progress:
        self.finish()
        return self._progress.read_or_blank()

    def begin_day(self, day: date) -> None:
        """From its first move, an attempt at a day's game has been used."""
        self._change_progress(day, lambda progress: progress.begin(day))

    def add_finds(self, names: frozenset[str]) -> None:
        self._change_progress(names, lambda progress: progress.find(names))

    def _change_progress(self, key: Hashable, change: Callable[[Progress], object]) -> None:
        def write() -> None:
            with self._locked(), self._unless_newer():
                change(progress := self._progress.read())
                self._progress.write(progress)

        self.write(key, self._data, write)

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
    def _unless_newer(self) -> Iterator[None]:
        """A file from a newer version costs only what would have gone into that file."""
        try:
            yield
        except files.NewerError as error:
            self.say(str(error))

    def _add_deeds(self, game: str, game_id: str, result: Result) -> bool:
        """Returns whether the game counts."""
        if not result.deeds:
            return True
        progress = self._progress.read()
        if counts := progress.add(game, game_id, result.summary, result.deeds):
            self._progress.write(progress)
        else:
            self.say("Another window has finished that day’s game already, so this does not count")
        return counts

    def _add_score(self, game_id: str, score: Score, competes: bool) -> None:
        if not (scores := self._scores.read()).has_finished(game_id):
            scores.add(score, competes)
            self._scores.write(scores)
        if any(self._data.glob("scores.json.damaged-*")):
            return  # there is no telling which replays held its records
        for name in scores.spare_among(self.replay_names()):
            if self.load_replay(name):  # so not damaged, and not from a newer version
                (self._data / "replays" / name).unlink(missing_ok=True)
