"""Our own form: a letter for each square."""

import re
from collections.abc import Sequence
from itertools import islice

from game.maze.grid import Square
from game.maze.reading.lines import (
    SEPARATORS,
    Drawing,
    Like,
    Line,
    MistakeError,
    RowTest,
    check_size,
    commonest,
    marked,
    only,
    refuse_any,
    refuse_second_maze,
)

LETTERS = "ocxbsf"
UNDERSTOOD = "open o, crate c, wall x, fence b, start s, finish f"
ROW = re.compile(f"^[{LETTERS}{LETTERS.upper()}{SEPARATORS}]++$")
_UNKNOWN = re.compile(f"[^{LETTERS}{LETTERS.upper()}{SEPARATORS}]")
_SQUARE = re.compile(f"[^{SEPARATORS}]")
_TWO_IN_A_CELL = re.compile(r"\w\w")
_EMPTY_CELL = re.compile(r"\w([,;\t])\1")
_NO_SEPARATORS = str.maketrans("", "", SEPARATORS)
_ENDS_ARE_OPEN = bytes.maketrans(b"sf", b"oo")


def claims(lines: Sequence[Line]) -> bool:
    """Whether these rows are letters, and not blocks that have X for a wall."""
    used = set().union(*(line.text.lower() for line in lines))
    if used.isdisjoint("sf") or not used.isdisjoint("apeg@"):
        return False
    is_even = len({len(_squares(line.text)) for line in lines}) == 1
    return "o" in used or (is_even and used.isdisjoint(".-0*"))


def row_test(rows: Sequence[Line]) -> RowTest:
    """Tells an outer row, even one with a slip in it, from a title such as "Box" or "Socks"."""
    width = commonest(len(_squares(line.text)) for line in reversed(rows))
    is_spaced = commonest(_has_separators(line.text) for line in reversed(rows))

    def likeness(line: Line, inward: Line) -> Like:
        text = line.text
        row, is_spaced_alike = _squares(text), _has_separators(text) == is_spaced
        unknown = len(row) - sum(map(row.count, LETTERS))
        if len(row) == width and is_spaced_alike and unknown <= 1:
            return (
                Like.A_SLIP
                if unknown and text.strip().istitle() and text.strip().isalpha()
                else Like.A_ROW
            )
        if row.count("x") > len(row) / 2 or (
            not unknown and line.number > inward.number and len(row) == width
        ):
            return Like.A_SLIP
        if len(row) == width and is_spaced_alike and unknown <= 0.4 * width and row.count("o") > 2:
            return Like.A_SLIP
        is_near = not unknown or (abs(len(row) - width) <= 1 and unknown <= 0.4 * len(row))
        is_prose = text.strip()[:2].istitle() and text.strip()[:2].isalpha()
        return Like.A_SLIP if is_near and is_spaced_alike and not is_prose else Like.A_HEADING

    return likeness


def draw(lines: Sequence[Line]) -> Drawing:
    refuse_any(_UNKNOWN, lines, UNDERSTOOD)
    rows = [_squares(line.text) for line in lines]
    refuse_second_maze(lines, rows, "x")

    def place_of(square: Square) -> str:
        line = lines[square[1]]
        return line.place(next(islice(_SQUARE.finditer(line.text), square[0], None)).start())

    width = commonest(map(len, rows))
    check_size(width, len(rows), f"line {lines[0].number}")
    for line, row in zip(lines, rows, strict=True):
        if re.search("[,;]", line.text) and (crowded := _TWO_IN_A_CELL.search(line.text)):
            raise MistakeError(f"{line.place(crowded.start())}: a cell with more than one letter")
        if len(row) < width and (hole := _EMPTY_CELL.search(line.text.rstrip(SEPARATORS))):
            raise MistakeError(f"{line.place(hole.end() - 1)}: an empty cell")
        if len(row) != width:
            raise MistakeError(
                f"line {line.number} has {len(row)} squares, not {width}:"
                f" it ends at column {len(line.text.rstrip(SEPARATORS))}"
                + ". If it is a title, put a blank line under it"
                * (line is lines[0])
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
