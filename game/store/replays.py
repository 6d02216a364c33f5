"""Replay files: JSON, compressed with gzip."""

import gzip
import zlib
from pathlib import Path

from game.common.replay import CHECKSUM_BYTES, Replay
from game.store import files

FORMAT = 2
SUFFIX = ".replay"


def write_replay(path: Path, replay: Replay) -> None:
    files.write_atomically(path, gzip.compress(files.encode(replay, FORMAT), mtime=0))


def read_replay(path: Path) -> Replay:
    try:
        with gzip.open(path) as file:
            data = files.within_limit(path, file.read(files.MOST_BYTES + 1))
    except EOFError as error:
        raise files.DamagedError(f"{path.name} is damaged (it is cut short)") from error
    except (gzip.BadGzipFile, zlib.error) as error:
        raise files.DamagedError(f"{path.name} is not a replay, or is damaged ({error})") from error
    replay = files.decode(path, data, Replay, FORMAT)
    if len(replay.checksums) % CHECKSUM_BYTES:
        raise files.DamagedError(f"{path.name} is damaged (its checksums are cut short)")
    return replay
