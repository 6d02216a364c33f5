"""settings.toml, which a person may edit."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

import msgspec

from engine.input.names import controls_called
from game.common.decoding import text_of
from game.common.errors import RefusedError
from game.common.settings import Settings
from game.store.files import check_version, write_atomically

FORMAT = 1
MOST_BYTES = 2**20
MOST_MISTAKES = 5  # lines that are passed over before the whole file is refused
_FIELDS = {field.name: field.type for field in msgspec.structs.fields(Settings)}


def load_settings(path: Path) -> tuple[Settings, list[str]]:
    """The settings, with defaults in place of bad values, and a message for each of those."""
    values: dict[str, Any] = {}
    problems: list[str] = []
    for key, value in _parse(path, _read_text(path), problems).items():
        if key not in _FIELDS:
            problems.append(f"{path.name}: there is no setting called {key}")
            continue
        if key == "bindings" and isinstance(value, dict):
            value = {game: dict(_controls(game, table, problems)) for game, table in value.items()}
        if get_origin(_FIELDS[key]) is Literal and isinstance(value, str):
            value = value.strip().lower()
        try:
            values[key] = msgspec.convert(value, _FIELDS[key], strict=False)
        except msgspec.ValidationError:
            problems.append(f"{path.name}: {key} should be {_expected(key)}, so it has its default")
    return Settings(**values), problems


def save_changes(path: Path, changes: Iterable[tuple[Settings, Settings]]) -> None:
    """Each change is a before and an after. All else keeps what the file says, even a mistake."""
    import tomlkit  # which keeps comments, but is too slow to load for the first frame

    text, mistakes = _read_text(path), list[str]()
    _parse(path, text, mistakes)
    if mistakes:
        raise RefusedError(mistakes[0])
    document = tomlkit.parse(text)
    if "format" not in map(_plain, document):
        document["format"] = FORMAT
    for before, after in changes:
        _carry_over(document, *map(msgspec.structs.asdict, (before, after)))
    write_atomically(path, tomlkit.dumps(document).encode())


def _carry_over(table: dict[str, Any], before: Mapping[str, Any], after: Mapping[str, Any]) -> None:
    typed = {_plain(key): key for key in table}
    for key in (before.keys() - after.keys()) & typed.keys():
        del table[typed[key]]
    for key, value in after.items():
        if value == before.get(key):
            continue
        if isinstance(value, dict) and key in typed and isinstance(table[typed[key]], dict):
            _carry_over(table[typed[key]], before.get(key, {}), value)
        else:
            table[typed.get(key, key)] = value


def _controls(game: str, table: Any, problems: list[str]) -> Iterator[tuple[str, list[str]]]:
    """One control needs no list round it, and a bad entry costs only itself."""
    if not isinstance(table, dict):
        problems.append(f"settings.toml: bindings.{game} should be a table")
        return
    for action, value in table.items():
        place = f"settings.toml: bindings.{game}.{action}"
        names = value if isinstance(value, list) else [value]
        if not all(isinstance(name, str) for name in names):
            problems.append(f"{place} should be a list of controls")
            continue
        meant = {name: controls_called(name) for name in names}
        for name in (name for name, controls in meant.items() if not controls):
            problems.append(f"{place} has {name!r}, which is not a name like 'key:F' or 'pad:a'")
        if not names or any(meant.values()):  # if none is known, the action keeps its usual ones
            yield action, [control for name in meant for control in meant[name] or [name]]


def limits(key: str) -> tuple[int, int]:
    meta = _FIELDS[key].__metadata__[0]
    return meta.ge, meta.le


def _read_text(path: Path) -> str:
    if not path.exists():
        return ""
    if path.stat().st_size > MOST_BYTES:
        raise RefusedError(f"{path.name} is over the limit of 1 MiB, and is left alone")
    text = text_of(path.read_bytes())
    if text is None:
        raise RefusedError(f"{path.name} is not text, and is left alone")
    return "".join(f"{line}\n" for line in text.replace("\0", "").splitlines())


def _parse(path: Path, text: str, mistakes: list[str]) -> dict[str, Any]:
    """A line whose value cannot be read is added to the mistakes, and the rest still count."""
    try:
        table = dict(_plain_keys(tomllib.loads(text)))
        version = msgspec.convert(table.pop("format", FORMAT), int, strict=False)
    except (ValueError, msgspec.ValidationError, RecursionError) as error:
        lines, place = text.split("\n"), re.search(r"at line (\d+)", str(error))
        line = lines[int(place[1]) - 1].strip() if place else ""
        if not place or "=" not in line or len(mistakes) == MOST_MISTAKES:
            shown = f": {line[:60]}" * bool(line)
            raise RefusedError(
                f"{path.name} cannot be read, and is left alone: {error}{shown}"
            ) from error
        mistakes.append(
            f"{path.name}, line {place[1]}: cannot read {line[:60]!r}. {_remedy(line, error)}."
            " Until then, no change of options is kept"
        )
        lines[int(place[1]) - 1] = ""
        return _parse(path, "\n".join(lines), mistakes)
    check_version(path, version, FORMAT)
    return table


def _remedy(line: str, error: Exception) -> str:
    if "overwrite" in str(error):
        return "It is set twice, so remove one"
    if re.search(r"=\s*(true|false|yes|no|on|off)\b", line, re.I):
        return "Write true or false, in lower case"
    return 'Write a number, true, false, or text in straight quotes, as in "key:F"'


def _plain(key: str) -> str:
    return key.lower().replace("-", "_")


def _plain_keys(table: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        yield _plain(key), dict(_plain_keys(value)) if isinstance(value, dict) else value


def _expected(key: str) -> str:
    if _FIELDS[key] is bool:
        return "true or false"
    if _FIELDS[key] is str:
        return "text in quotes"
    if get_origin(_FIELDS[key]) is Literal:
        return " or ".join(f'"{choice}"' for choice in get_args(_FIELDS[key]))
    if hasattr(_FIELDS[key], "__metadata__"):
        return "a whole number from {} to {}".format(*limits(key))
    return "a table for each game"
