"""The form that maze generators print: a block for a wall and a space for a corridor."""

import re
from collections.abc import Sequence

from game.maze.grid import SIDES, Square
from game.maze.reading.lines import (
    LONGEST_LINE,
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
    without_indent,
)

ROW = re.compile("[#█]")
_UNKNOWN = re.compile(r'[^#█ .SEFGsefg,;\t"]')
_WORD = re.compile(r" (?![SEFGsefg] )\w+( |$)")
_SEPARATOR = re.compile(r'[,;\t"]')
_LETTERS = str.maketrans("#█ .SEFG", "xxoooooo")
Cut = tuple[str, Sequence[int]]  # a row's squares, and where each is in its line


def row_test(lines: Sequence[Line]) -> RowTest:
    """Tells a first row, even one with a slip in it, from a banner or a title like "# Level 1"."""
    width = commonest(len(line.text.strip()) for line in reversed(lines))

    def likeness(text: str) -> Like:
        text = text.strip()
        if len(text) == width and not _UNKNOWN.search(text) and not text.isalpha():
            return Like.A_ROW
        part = re.sub(r'[\s,;"]', "", text[:width])
        is_mostly_solid = sum(map(part.count, "#█.")) > len(part) / 2
        is_wide = 0.7 * width < len(text) and (
            len(text) <= width + 2 or not _UNKNOWN.search(text[:width])
        )
        return (
            Like.A_SLIP
            if is_mostly_solid and is_wide and not _WORD.search(text[:width])
            else Like.A_HEADING
        )

    return likeness


def draw(lines: Sequence[Line]) -> Drawing:
    refuse_any(_UNKNOWN, lines)
    marks = (m for m in ",;\t" if sum(m in line.text.strip() for line in lines) > len(lines) / 2)
    separator = next(marks, None)
    cut = (
        [_cells(line, separator) for line in lines]
        if separator
        else _columns(without_indent(lines))
    )
    margin = min(len(row) - len(row.lstrip()) for row, _ in cut)
    rows = [row[margin:].rstrip().upper() for row, _ in cut]
    width = max(map(len, rows))
    check_size(width, len(rows), lines[0])

    def place_of(square: Square) -> str:
        columns = cut[square[1]][1]
        return lines[square[1]].place(columns[min(margin + square[0], len(columns) - 1)])

    usual = len(rows[0])
    if width > usual == len(rows[-1]) == commonest(map(len, rows)):
        long_row = next(y for y, row in enumerate(rows) if len(row) > usual)
        raise MistakeError(f"{place_of((usual, long_row))}: this row is longer than the others")
    rows = [row.ljust(width) for row in rows]  # an editor trims a gap in the right wall
    start = only(marked(rows, "S"), "start", place_of)
    letters = tuple(row.translate(_LETTERS).encode() for row in rows)
    return Drawing(letters, start, tuple(marked(rows, "EFG")), place_of)


def _columns(lines: Sequence[Line]) -> list[Cut]:
    """Squares may have the same number of spaces between each pair, as in "# # #"."""
    refuse_any(_SEPARATOR, lines)

    def is_spaced_by(pitch: int) -> bool:
        return not any(line.text[gap::pitch].strip() for line in lines for gap in range(1, pitch))

    pitch = next(filter(is_spaced_by, (3, 2, 1)))
    return [(line.text[::pitch], range(line.margin, LONGEST_LINE, pitch)) for line in lines]


def _cells(line: Line, separator: str) -> Cut:
    """From a spreadsheet, where an empty cell is open."""
    squares, columns, column = [], [], 0
    for cell in line.text.split(separator)[: 2 * SIDES[-1]]:
        square = cell.strip(' "') or " "
        columns.append(column + max(cell.find(square), 0))
        if len(square) > 1 or square in ",;\t":
            raise MistakeError(f"{line.place(columns[-1])}: a cell that is not one square")
        squares.append(square)
        column += len(cell) + 1
    return "".join(squares), columns
