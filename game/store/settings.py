"""settings.toml, which a person may edit."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import charset_normalizer
import msgspec
import tomli_w

from game.common.errors import RefusedError
from game.common.settings import Settings
from game.store.files import check_version, write_atomically

FORMAT = 1
MOST_BYTES = 2**20
_FIELDS = {field.name: field.type for field in msgspec.structs.fields(Settings)}


def load_settings(path: Path) -> tuple[Settings, list[str]]:
    """The settings, with defaults in place of bad values, and a message for each of those."""
    values: dict[str, Any] = {}
    problems: list[str] = []
    for key, value in _read_table(path).items():
        if key not in _FIELDS:
            problems.append(f"{path.name}: there is no setting called {key}")
            continue
        if key == "bindings" and isinstance(value, dict):
            value = {game: dict(_controls(game, table, problems)) for game, table in value.items()}
        try:
            values[key] = msgspec.convert(value, _FIELDS[key], strict=False)
        except msgspec.ValidationError:
            problems.append(f"{path.name}: {key} should be {_expected(key)}, so it has its default")
    return Settings(**values), problems


def save_changes(path: Path, changes: Iterable[tuple[Settings, Settings]]) -> None:
    """Each change is a before and an after. All else keeps what the file says, even a mistake."""
    table = {"format": FORMAT, **_read_table(path)}
    for before, after in changes:
        _carry_over(table, *map(msgspec.structs.asdict, (before, after)))
    write_atomically(path, tomli_w.dumps(table).encode())


def _carry_over(table: dict[str, Any], before: Mapping[str, Any], after: Mapping[str, Any]) -> None:
    for key in before.keys() - after.keys():
        table.pop(key, None)
    for key, value in after.items():
        if value == before.get(key):
            continue
        if isinstance(value, dict) and isinstance(table.get(key), dict):
            _carry_over(table[key], before.get(key, {}), value)
        else:
            table[key] = value


def _controls(game: str, table: Any, problems: list[str]) -> Iterator[tuple[str, list[str]]]:
    """One control needs no list round it, and a bad entry costs only itself."""
    if not isinstance(table, dict):
        problems.append(f"settings.toml: bindings.{game} should be a table")
        return
    for action, value in table.items():
        controls = value if isinstance(value, list) else [value]
        if all(isinstance(control, str) for control in controls):
            yield action, [control[:4].lower() + control[4:] for control in controls]
        else:
            problems.append(f"settings.toml: bindings.{game}.{action} should be a list of controls")


def limits(key: str) -> tuple[int, int]:
    meta = _FIELDS[key].__metadata__[0]
    return meta.ge, meta.le


def _read_table(path: Path) -> dict[str, Any]:
    if not path.exists():
        return {}
    if path.stat().st_size > MOST_BYTES:
        raise RefusedError(f"{path.name} is over the limit of 1 MiB, and is left alone")
    text = charset_normalizer.from_bytes(path.read_bytes()).best()
    if text is None:
        raise RefusedError(f"{path.name} is not text, and is left alone")
    try:
        table = dict(_plain_keys(tomllib.loads("\n".join(str(text).splitlines()))))
        version = msgspec.convert(table.pop("format", FORMAT), int, strict=False)
    except (ValueError, msgspec.ValidationError, RecursionError) as error:
        raise RefusedError(f"{path.name} cannot be read, and is left alone: {error}") from error
    check_version(path, version, FORMAT)
    return table


def _plain_keys(table: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        plain = dict(_plain_keys(value)) if isinstance(value, dict) else value
        yield key.lower().replace("-", "_"), plain


def _expected(key: str) -> str:
    if _FIELDS[key] is bool:
        return "true or false"
    if hasattr(_FIELDS[key], "__metadata__"):
        return "a whole number from {} to {}".format(*limits(key))
    return "a table for each game"
