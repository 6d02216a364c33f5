"""Our own form: a letter for each square."""

import re
from collections.abc import Callable, Sequence
from itertools import islice

from game.maze.grid import Square
from game.maze.reading.lines import (
    SEPARATORS,
    Drawing,
    Line,
    MistakeError,
    check_size,
    commonest,
    marked,
    only,
)

LETTERS = "ocxbsf"
ROW = re.compile(f"^[{LETTERS}{LETTERS.upper()}{SEPARATORS}]++$")
_UNKNOWN = re.compile(f"[^{LETTERS}{LETTERS.upper()}{SEPARATORS}]")
_SQUARE = re.compile(f"[^{SEPARATORS}]")
_NO_SEPARATORS = str.maketrans("", "", SEPARATORS)
_ENDS_ARE_OPEN = bytes.maketrans(b"sf", b"oo")


def row_test(lines: Sequence[Line]) -> Callable[[str], bool]:
    """Tells a first row, even one with a slip in it, from a title such as "Box" or "Socks"."""
    width = commonest(len(_squares(line.text)) for line in reversed(lines))
    is_spaced = _has_separators(lines[-1].text)

    def is_row(text: str) -> bool:
        row = _squares(text)
        known = sum(map(row.count, LETTERS))
        if known == len(row) == width and _has_separators(text) == is_spaced:
            return True
        if len(row) >= 3 and row.count("x") > len(row) / 2:
            return True
        is_prose = text.strip()[:3].istitle() and text.strip()[:3].isalpha() and not text.isupper()
        is_alike = abs(len(row) - width) <= 1 and _has_separators(text) == is_spaced
        return is_alike and not is_prose and known >= 0.6 * len(row)

    return is_row


def draw(lines: Sequence[Line]) -> Drawing:
    for line in lines:
        if unknown := _UNKNOWN.search(line.text):
            raise line.unknown(unknown.start())
    rows = [_squares(line.text) for line in lines]

    def place_of(square: Square) -> str:
        line = lines[square[1]]
        return line.place(next(islice(_SQUARE.finditer(line.text), square[0], None)).start())

    width = commonest(map(len, rows))
    check_size(width, len(rows), lines[0])
    for line, row in zip(lines, rows, strict=True):
        if len(row) != width:
            raise MistakeError(
                f"line {line.number} has {len(row)} squares, not {width}:"
                f" it ends at column {len(line.text.rstrip(SEPARATORS))}"
            )
    start = only(marked(rows, "s"), "start", place_of)
    finish = only(marked(rows, "f"), "finish", place_of)
    if not (start and finish):
        missing = "finish (f)" if start else "start (s)"
        raise MistakeError(f"lines {lines[0].number} to {lines[-1].number} have no {missing}")
    return Drawing(
        tuple(row.encode().translate(_ENDS_ARE_OPEN) for row in rows), start, (finish,), place_of
    )


def _squares(text: str) -> str:
    return text.translate(_NO_SEPARATORS).lower()


def _has_separators(text: str) -> bool:
    return len(text.strip(SEPARATORS)) > len(_squares(text))
