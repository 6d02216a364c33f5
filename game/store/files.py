"""What every stored file shares: a format version, atomic writes, and never being thrown away."""

import codecs
import os
import time
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import msgspec
import platformdirs

from game.common.errors import RefusedError

Contents = TypeVar("Contents", bound=msgspec.Struct)
MOST_BYTES = 64 * 2**20
MOST_VALUES = 5_000_000  # each takes far more memory than it does bytes
RETRIES, RETRY_SECONDS = 20, 0.05
DRAFT_SECONDS = 5  # an older draft is not one that another copy is still writing


class DamagedError(RefusedError):
    pass


class NewerError(RefusedError):
    pass


class Folders(NamedTuple):
    config: Path
    data: Path


class _Stamp(msgspec.Struct):
    format: int


def folders() -> Folders:
    if home := os.environ.get("MAZEWARS_HOME"):
        return Folders(Path(home), Path(home))
    usual = platformdirs.PlatformDirs("mazewars", appauthor=False)
    return Folders(usual.user_config_path, usual.user_data_path)


def patiently(change: Callable[[], object]) -> None:
    """Windows refuses to replace or remove a file that a virus scanner has open for a moment."""
    for _ in range(RETRIES):
        with suppress(PermissionError):
            change()
            return
        time.sleep(RETRY_SECONDS)
    change()


def write_atomically(path: Path, data: bytes) -> None:
    """Whatever interrupts this, the path holds either all of the old data or all of the new."""
    if path.exists() and not path.is_file():
        path.write_bytes(data)  # a pipe or a device cannot be replaced
        return
    target = path.resolve()
    for earlier in _drafts_in(target.parent).pop(target.name, ()):
        _remove_if_stale(earlier)
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        patiently(partial(draft.replace, target))
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise OSError(error.errno, error.strerror, str(path)) from error


def remove_drafts(folder: Path, name: str = "*") -> None:
    """Removes what `write_atomically` leaves behind if it is killed."""
    with suppress(OSError):
        for draft in folder.glob(f".{name}.[0-9]*.tmp"):
            _remove_if_stale(draft)


@lru_cache(maxsize=16)
def _drafts_in(folder: Path) -> dict[str, list[Path]]:
    """By their targets' names. It looks once, or filling a folder would take quadratic time."""
    drafts: dict[str, list[Path]] = {}
    with suppress(OSError):
        for draft in folder.glob(".*.[0-9]*.tmp"):
            drafts.setdefault(draft.name[1:].rsplit(".", 2)[0], []).append(draft)
    return drafts


def _remove_if_stale(draft: Path) -> None:
    with suppress(OSError):
        if time.time() - draft.stat().st_mtime > DRAFT_SECONDS:
            draft.unlink()


def read_limited(path: Path) -> bytes:
    with path.open("rb") as file:
        return within_limit(path, file.read(MOST_BYTES + 1))


def within_limit(path: Path, data: bytes) -> bytes:
    if len(data) > MOST_BYTES:
        raise DamagedError(f"{path.name} is over the limit of {MOST_BYTES >> 20} MiB")
    return data


def check_version(path: Path, found: int, known: int) -> None:
    if found > known:
        raise NewerError(
            f"{path.name} is from a newer Maze Wars (format {found}), and is left alone"
        )


def encode(contents: msgspec.Struct, version: int) -> bytes:
    fields: dict[str, Any] = msgspec.structs.asdict(contents)
    return msgspec.json.encode({"format": version, **fields})


def decode(path: Path, data: bytes, kind: type[Contents], version: int) -> Contents:
    data = data.removeprefix(codecs.BOM_UTF8)
    if len(data) > MOST_VALUES and sum(map(data.count, b",:[{")) > MOST_VALUES:
        raise DamagedError(f"{path.name} is over the limit of {MOST_VALUES:,} values")
    try:
        check_version(path, msgspec.json.decode(data, type=_Stamp).format, version)
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise DamagedError(f"{path.name} is damaged ({error})") from error


def set_aside(path: Path, cause: RefusedError) -> str:
    """Renames a damaged file, and returns what to tell the player."""
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    aside = next(name for name in names if not name.exists())
    patiently(partial(path.rename, aside))
    return f"{cause}. It is kept as {aside.name}"
