"""A league's folder: its replays, its page, and the journal from which it goes on if it is killed.

The journal's first line says which league it is of. Each further line is a share's outcomes.
"""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import BinaryIO

import msgspec
from filelock import FileLock, Timeout

from game.common.errors import RefusedError
from game.common.replay import Data
from game.store import files
from game.store.replays import SUFFIX, write_replay
from game.wars.league.entrants import Entrant
from game.wars.league.playing import League, Outcome, Played

FORMAT = 1
JOURNAL, PAGE, LOCK = "league.jsonl", "league.html", ".league.lock"


class Heading(msgspec.Struct):
    entrants: dict[str, str]  # by name: a digest of its sources
    unloaded: list[str]  # the names of those that could not be loaded
    settings: Data


def replay_name(outcome: Outcome) -> str:
    return f"game-{outcome.number:04}-seed-{outcome.seed}{SUFFIX}"


def keep_replay(folder: Path, played: Played) -> None:
    if played.replay:
        write_replay(folder / replay_name(played.outcome), played.replay)


class Folder:
    def __init__(self, path: Path, league: League, journal: BinaryIO) -> None:
        self._path, self._league, self._journal = path, league, journal
        heading = files.encode(_heading_of(league), FORMAT)
        journal.seek(0)
        if first := journal.readline(files.MOST_BYTES):
            ours, found = (
                files.decode(path / JOURNAL, h, Heading, FORMAT) for h in (heading, first)
            )
            if difference := _difference(ours, found):
                raise RefusedError(
                    f"{path} holds another league: {difference}. Give another --out, or empty it"
                )
        else:
            self._add(first := heading + b"\n")
        self._start = len(first)

    def finished_shares(self) -> Iterator[list[Outcome]]:
        """A line that a kill cut short is dropped with all after it, to be played again."""
        self._journal.seek(end := self._start)
        for games, line in zip(self._league.schedule.shares(), self._journal, strict=False):
            try:
                outcomes = msgspec.json.decode(line, type=list[Outcome])
            except (msgspec.DecodeError, UnicodeDecodeError):
                break
            if [o.game for o in outcomes] != games or not line.endswith(b"\n"):
                break
            end += len(line)
            yield outcomes
        self._journal.truncate(end)

    def outcomes(self) -> Iterator[Outcome]:
        return chain.from_iterable(self.finished_shares())

    def keep(self, share: Sequence[Played]) -> None:
        for played in share:
            keep_replay(self._path, played)
            if lines := [line for own in played.printed.values() for line in own]:
                log = (self._path / replay_name(played.outcome)).with_suffix(".log")
                log.write_text("\n".join(lines) + "\n", "utf-8")
        self._add(msgspec.json.encode([played.outcome for played in share]) + b"\n")

    def keep_page(self, page: str) -> Path:
        files.write_atomically(self._path / PAGE, page.encode())
        return self._path / PAGE

    def _add(self, line: bytes) -> None:
        self._journal.write(line)
        self._journal.flush()


@contextmanager
def opened(path: Path, league: League) -> Iterator[Folder]:
    path.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(path / LOCK, timeout=0), (path / JOURNAL).open("a+b") as journal:
            yield Folder(path, league, journal)
    except Timeout as error:
        raise RefusedError(f"another league is being played into {path}") from error


def _heading_of(league: League) -> Heading:
    schedule, setting = league.schedule, league.setting
    settings: Data = {"games": schedule.games, "table": schedule.table, "seed": schedule.seed}
    settings |= {"level": setting.level and setting.level[0]} | setting.options.as_data()
    settings |= {"debug": not setting.keeps_printing}
    unloaded = [each.name for each in league.entrants if each.failure]
    return Heading({each.name: _digest_of(each) for each in league.entrants}, unloaded, settings)


def _digest_of(entrant: Entrant) -> str:
    player = entrant.player
    sources = player if isinstance(player, str) else (player.source, player.helpers)
    return hashlib.sha256(msgspec.json.encode(sources, order="sorted")).hexdigest()


def _difference(ours: Heading, found: Heading) -> str:
    for name in sorted(ours.entrants.keys() ^ found.entrants.keys()):
        return f"{name} is {'not' if name in ours.entrants else 'also'} in it"
    if list(ours.entrants) != list(found.entrants):
        return "its entrants were given in another order"
    for name, digest in found.entrants.items():
        if digest != ours.entrants[name]:
            return f"{name} has changed since"
    for key, value in found.settings.items():  # a later version may have more
        if value != ours.settings.get(key):
            return f"its --{key.replace('_', '-')} was different"
    for name in sorted({*ours.unloaded} ^ {*found.unloaded}):
        then, now = ("could", "cannot") if name in ours.unloaded else ("could not", "can")
        return f"{name} {then} be loaded then, and {now} now"
    return ""
