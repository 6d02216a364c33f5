"""A bot's file, and the limits that it runs under. Only a command line ever names one."""

import ast
import math
import symtable
import warnings
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from game.common.errors import RefusedError

MOST_BYTES = 2**24
_UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError)  # as Python


class Patience(NamedTuple):
    """An answer is late past `seconds` both of CPU and by the clock, or `at_most` by the clock."""

    seconds: float = math.inf
    at_most: float = math.inf


class Limits(NamedTuple):
    move: Patience = Patience(1, 10)
    start: Patience = Patience(30, 60)  # its imports may be large
    memory: float = math.inf  # bytes
    printing: float = math.inf  # bytes in a game
    is_debugged: bool = False


USUAL = Limits()
IN_A_LEAGUE = Limits(memory=2**30, printing=2**22)
DEBUGGED = Limits(Patience(), Patience(), is_debugged=True)


class BotFile(NamedTuple):
    """It carries its sources, so it can be played on a machine that lacks the files."""

    name: str
    path: str
    source: bytes
    helpers: dict[str, bytes]  # the modules beside it that it imports, by their paths from there
    limits: Limits


def read_bot(name: str, limits: Limits = USUAL) -> BotFile:
    """Checks its syntax, and runs none of it."""
    file = read_unchecked(name, limits)
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(file.source, name, "exec")
    except SyntaxError as error:
        raise RefusedError(f"{name}, line {error.lineno or 1}: {error.msg}") from error
    except _UNREADABLE as error:
        raise RefusedError(f"{name} cannot be read as Python: {error}") from error
    return file


def read_unchecked(name: str, limits: Limits) -> BotFile:
    path = Path(name).absolute()
    helpers: dict[str, bytes] = {}
    unsearched = [source := _read(path, name)]
    while unsearched:
        for module in _modules_in(path.parent, _imported_by(unsearched.pop())):
            if (key := module.relative_to(path.parent).as_posix()) not in helpers:
                helpers[key] = _read(module, key)
                unsearched.append(helpers[key])
    return BotFile(name, str(path), source, helpers, limits)


def is_helper(file: BotFile) -> bool:
    """Whether it parses and has no `Bot`."""
    with suppress(*_UNREADABLE), warnings.catch_warnings(action="ignore"):
        takes_all = any(
            isinstance(node, ast.alias) and node.name == "*"
            for node in ast.walk(ast.parse(file.source))
        )
        sources = (file.source, *(file.helpers.values() if takes_all else ()))
        tables = (symtable.symtable(each, "", "exec") for each in sources)  # type: ignore[arg-type]
        return not any("Bot" in table.get_identifiers() for table in tables)
    return False


def _read(path: Path, name: str) -> bytes:
    try:
        with path.open("rb") as file:
            source = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise RefusedError(f"cannot read {name}: {error.strerror}") from error
    if len(source) > MOST_BYTES:
        raise RefusedError(f"{name} is over the limit of {MOST_BYTES >> 20} MiB")
    return source


def _imported_by(source: bytes) -> set[str]:
    """The top-level modules and packages."""
    names: list[str] = []
    with suppress(*_UNREADABLE), warnings.catch_warnings(action="ignore"):
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                names += (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                names.append(node.module)
    return {name.partition(".")[0] for name in names}


def _modules_in(folder: Path, names: set[str]) -> Iterator[Path]:
    for name in sorted(names):
        found = (*folder.glob(f"{name}.py"), *sorted(folder.glob(f"{name}/**/*.py")))
        is_the_game = Path(__file__) in found  # as it is for a bot in the game's own folder
        yield from (path for path in found if path.is_file() and not is_the_game)
