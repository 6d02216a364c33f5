"""The form of micromouse contests: rows of posts, with thin walls between them."""

import re
from collections.abc import Callable, Iterator, Sequence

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

ROW = re.compile(r"[oO+]-|-[oO+]|^\s*+[|+]")
_POST = re.compile("[oO+]")
_UNKNOWN = re.compile(r"[^oO+\-| SGsg]")
_LETTERS = str.maketrans("+-| SG", "xxxooo")


def row_test(lines: Sequence[Line]) -> Callable[[str], bool]:
    """Tells a first row, even one with a slip in it, from a title or its underline."""

    def is_row(text: str) -> bool:
        text = text[:10000].replace(" ", "")
        known = len(text) - len(_UNKNOWN.findall(text))
        has_posts = bool(_POST.search(text)) and (known == len(text) or not WORD.search(text))
        return (
            has_posts and known >= 0.7 * len(text) and ("--" in text or len(set(text) - {"-"}) == 1)
        )

    return is_row


def draw(lines: Sequence[Line]) -> Drawing:
    lines = without_indent(lines)
    for line in lines:
        if unknown := _UNKNOWN.search(line.text):
            raise line.unknown(unknown.start())
    spans = [len(span) + 1 for span in _POST.split(lines[0].text[:200])[1:-1] if span]
    pitch = commonest(spans) if spans else 4
    lines = list(_with_empty_rows(lines))
    cells = (commonest(len(line.text) for line in lines[::2]) + pitch - 2) // pitch
    check_size(2 * cells + 1, len(lines), lines[0])
    if len(lines) % 2 == 0:
        raise MistakeError(f"line {lines[-1].number}: the row of posts below this is missing")
    rows = [_squares(line, pitch, cells, y % 2 == 0) for y, line in enumerate(lines)]

    def place_of(square: Square) -> str:
        x, y = square
        first = x // 2 * pitch + x % 2
        mark = re.search("[SGsg]", lines[y].text[first : first + pitch - 1])
        return lines[y].place(first + (mark.start() if mark else 0))

    start = only(marked(rows, "S"), "start", place_of)
    letters = tuple(row.translate(_LETTERS).encode() for row in rows)
    return Drawing(letters, start, tuple(marked(rows, "G")), place_of)


def _with_empty_rows(lines: Sequence[Line]) -> Iterator[Line]:
    """A row of cells with no wall in it is a blank line, and those have been left out."""
    last = None
    for line in lines:
        if last and bool(_POST.search(last.text)) == bool(_POST.search(line.text)):
            if line.number == last.number + 1 or not _POST.search(line.text):
                kind = "cells" if _POST.search(line.text) else "posts"
                raise MistakeError(f"line {line.number}: the row of {kind} above this is missing")
            yield Line(last.number + 1, "")
        yield (last := line)


def _squares(line: Line, pitch: int, cells: int, has_posts: bool) -> str:
    """One character for each square."""
    length = cells * pitch + 1
    if len(line.text) > length:
        raise MistakeError(f"{line.place(length)}: this row is longer than the others")
    text, squares = line.text.upper().ljust(length), []
    for first in range(0, length, pitch):
        if text[first] not in ("O+-| " if has_posts else "| SG"):
            raise _misplaced(line, first)
        squares.append("+" if has_posts else text[first])
        between = text[first + 1 : first + pitch]
        if has_posts and between == "-" * (pitch - 1):
            squares.append("-")
        elif (mark := between.strip()) in ("", "S", "G"):
            squares.append(mark or " ")
        else:
            raise _misplaced(line, first + 1 + between.rindex(mark[-1]))
    return "".join(squares[:-1])


def _misplaced(line: Line, index: int) -> MistakeError:
    return MistakeError(f"{line.place(index)}: {line.text[index]} is out of line with the posts")
