"""The form that maze generators print: a block for a wall and a space for a corridor."""

import re
from collections.abc import Callable, Sequence

from game.maze.grid import Square
from game.maze.reading.lines import (
    WORD,
    Drawing,
    Line,
    MistakeError,
    check_size,
    commonest,
    marked,
    only,
    without_indent,
)

ROW = re.compile("[#█]")
_UNKNOWN = re.compile(r'[^#█ .SEFGsefg,;\t"]')
_LETTERS = str.maketrans("#█ .SEFG", "xxoooooo")


def row_test(lines: Sequence[Line]) -> Callable[[str], bool]:
    """Tells a first row, even one with a slip in it, from a title such as "# Level 1"."""
    width = commonest(len(line.text.strip()) for line in reversed(lines))

    def is_row(text: str) -> bool:
        text, solid = text.strip(), text.count("#") + text.count("█") + text.count(".")
        if not _UNKNOWN.search(text):
            return solid > 0 and not WORD.search(text)
        is_mostly_solid = solid >= len(re.sub(r'[\s,;"]', "", text[:10000])) * 0.6
        return is_mostly_solid and abs(len(text) - width) <= 2 and not WORD.search(text)

    return is_row


def draw(lines: Sequence[Line]) -> Drawing:
    for line in lines:
        if unknown := _UNKNOWN.search(line.text):
            raise line.unknown(unknown.start())
    lines = without_indent(lines)
    separator = next((mark for mark in ",;\t" if all(mark in line.text for line in lines)), None)
    if separator:
        rows, pitch = _cells(lines, separator), 2
    else:
        for line in lines:
            if stray := re.search(r'[,;\t"]', line.text):
                raise line.unknown(stray.start())
        pitch = 1 if any(line.text[1::2].strip() for line in lines) else 2  # as in "# # #"
        rows = [line.text[::pitch] for line in lines]
    width = max(map(len, rows))
    check_size(width, len(rows), lines[0])
    rows = [row.upper().ljust(width) for row in rows]  # an editor trims a gap in the right wall

    def place_of(square: Square) -> str:
        return lines[square[1]].place(square[0] * pitch)

    start = only(marked(rows, "S"), "start", place_of)
    letters = tuple(row.translate(_LETTERS).encode() for row in rows)
    return Drawing(letters, start, tuple(marked(rows, "EFG")), place_of)


def _cells(lines: Sequence[Line], separator: str) -> list[str]:
    """From a spreadsheet, where an empty cell is open."""
    rows = []
    for line in lines:
        text = line.text.replace('"', "").replace(" ", "").rstrip(separator)
        if text.count(separator) > 2000:
            check_size(text.count(separator) + 1, len(lines), line)
        if crowded := re.search(f"[^{separator}]{{2}}|(?!{separator})[,;\t]", text):
            raise MistakeError(f"{line.place(crowded.start())}: a cell that is not one square")
        rows.append("".join(cell or " " for cell in text.split(separator)))
    margin = min(len(row) - len(row.lstrip()) for row in rows)
    return [row[margin:] for row in rows]
