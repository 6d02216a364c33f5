"""Everything that is kept: settings, saves, scores, replays and screenshots."""

import io
import os
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Annotated

import msgspec
from PIL import Image

from game.common.player import Best, Records
from game.common.replay import Replay
from game.common.runs.run import Result
from game.common.settings import Settings
from game.store import files, replays
from game.store.disk import Disk
from game.store.saves import Saves, Slot
from game.store.settings import load_settings, save_changes
from game.store.tickets import Tickets

SCORES_FORMAT = 1
BEST_KEPT = 5  # on each board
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
        self._changes: list[tuple[Settings, Settings]] = []

    def remove_drafts(self) -> None:
        """Clears up after copies that were killed as they wrote."""
        for path in (self.settings_path, self._scores_path):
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
            from filelock import FileLock  # here, so that it does not delay the first frame

            replays.write_replay(path, replay)
            score = Score(replay.game, result.board, result.rank, result.summary, played, name)
            with FileLock(self._data / "scores.lock", LOCK_SECONDS):
                self._add_scores([score] if result.competes else [])
            if slot:
                slot.release()

        self.cancel(slot)
        self.write(name, path.parent, write)

    def scores(self) -> list[Score]:
        self.finish()
        with self.reporting("read"):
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

    def _read_scores(self) -> list[Score]:
        path = self._scores_path
        try:
            return files.decode(path, files.read_limited(path), Scores, SCORES_FORMAT).scores
        except files.DamagedError as error:
            self.say(files.set_aside(path, error))
        except FileNotFoundError:
            pass
        return []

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
