"""Reads a level file in any of its three forms. docs/levels.md describes them."""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import charset_normalizer

from game.common.errors import RefusedError
from game.maze import routes
from game.maze.grid import Level
from game.maze.reading import blocks, letters, posts
from game.maze.reading.ends import choose_ends
from game.maze.reading.lines import MistakeError, lines_of, split_heading

MOST_BYTES = 8 * 2**20
FORMS = {"posts": posts, "blocks": blocks, "letters": letters}
# A maze looks like no language, so one character is sampled: the first of these that fits is used.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "cp1252"]
_CONTROL = re.compile(r"[\x00-\x06]")
BINARY = "it seems to be a binary file: save it as UTF-8 text"


class Reading(NamedTuple):
    level: Level
    form: str
    note: str  # says which ends were not marked, and so had to be chosen


def read_level(path: Path) -> Reading:
    """Raises RefusedError with the file's name, the place and the cause."""
    try:
        with path.open("rb") as file:
            return parse_level(file.read(MOST_BYTES + 1))
    except OSError as error:
        raise RefusedError(f"{path}: cannot read it: {error.strerror}") from error
    except MistakeError as error:
        raise RefusedError(f"{path}: {error}") from error


def parse_level(data: bytes) -> Reading:
    if len(data) > MOST_BYTES:
        raise MistakeError(f"it is over the limit of {MOST_BYTES >> 20} MiB")
    text = charset_normalizer.from_bytes(
        data, steps=1, chunk_size=1, threshold=100, cp_isolation=_ENCODINGS
    ).best()
    if text is None:
        raise MistakeError(BINARY)
    try:
        return _parse(str(text))
    except MistakeError as error:
        if _CONTROL.search(str(text)):
            raise MistakeError(f"{error} ({BINARY})") from error
        raise


def _parse(text: str) -> Reading:
    lines = lines_of(text)
    votes = Counter(
        next((name for name, form in FORMS.items() if form.ROW.search(line.text)), None)
        for line in lines[-40:]
    )
    name = max(FORMS, key=votes.__getitem__) if votes.keys() - {None} else "letters"
    form = FORMS[name]
    title, body = split_heading(lines, form.row_test(lines))
    drawing = form.draw(body)
    start, goals, note = choose_ends(drawing)
    level = Level(drawing.rows, start, goals, title)
    if routes.route_length(level) == routes.UNREACHED:
        raise MistakeError(f"{drawing.place_of(start)}: no route from this start to the goal")
    return Reading(level, name, note)
