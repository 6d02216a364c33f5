"""A bot's file. Only a command line ever names one."""

import warnings
from pathlib import Path
from typing import NamedTuple

from game.common.errors import RefusedError

MOST_BYTES = 2**24


class BotFile(NamedTuple):
    """It carries its source, so it can be played on a machine that lacks the file."""

    name: str  # as it was typed
    path: str
    source: bytes


def read_bot(name: str) -> BotFile:
    """Checks its syntax, and runs none of it."""
    try:
        with (path := Path(name).absolute()).open("rb") as file:
            source = file.read(MOST_BYTES + 1)
        if len(source) > MOST_BYTES:
            raise RefusedError(f"{name} is over the limit of {MOST_BYTES >> 20} MiB")
        with warnings.catch_warnings(action="ignore"):
            compile(source, name, "exec")
    except OSError as error:
        raise RefusedError(f"cannot read {name}: {error.strerror}") from error
    except SyntaxError as error:
        raise RefusedError(f"{name}, line {error.lineno or 1}: {error.msg}") from error
    except (ValueError, RecursionError, MemoryError) as error:
        raise RefusedError(f"{name} cannot be read as Python: {error}") from error
    return BotFile(name, str(path), source)
