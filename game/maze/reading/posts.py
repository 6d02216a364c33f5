"""The form of micromouse contests: rows of posts, with thin walls between them."""

import re
from collections.abc import Iterator, Sequence

from game.maze.grid import Square
from game.maze.reading.alphabet import GOALS, STARTS
from game.maze.reading.lines import (
    Drawing,
    Like,
    Line,
    MistakeError,
    RowTest,
    check_size,
    commonest,
    drawing_of,
    refuse_any,
    refuse_second_maze,
    without_indent,
)

ROW = re.compile(r"[oO+]-|-[oO+]|^\s*+[|+]")
_POST = re.compile("[oO+]")
WALL = re.compile("[oO+]--|--[oO+]")
UNDERSTOOD = f"post o +, wall - |, open space, start {' '.join(STARTS)}, goal {' '.join(GOALS)}"
_MARK = re.compile(f"[{STARTS}{GOALS}]", re.I | re.A)
_UNKNOWN = re.compile(rf"[^o+\-| {STARTS}{GOALS}]", re.I | re.A)
_WORD = re.compile(r"[^\W\d_]{3}")
_MARKS = str.maketrans(STARTS + GOALS, "S" * len(STARTS) + "E" * len(GOALS))
_WALLS = str.maketrans("+-|", "###")


def row_test(rows: Sequence[Line]) -> RowTest:
    """Tells an outer row, even one with a slip in it, from a title or its underline."""
    width = commonest(len(row.text.strip()) for row in reversed(rows) if row.text.strip())

    def likeness(line: Line, inward: Line) -> Like:
        text = line.text.strip()
        unknown = len(_UNKNOWN.findall(text))
        is_framed = len(text) == width and text[0] in "oO+|" and text[-1] in "oO+|"
        is_last = line.number > inward.number and not unknown and re.search("[oO+|]", text)
        if (is_framed or is_last) and not _WORD.search(text):
            return Like.A_ROW
        has_wall = _POST.search(text) and "--" in text and not _WORD.search(text)
        return Like.A_SLIP if has_wall and unknown <= 0.3 * len(text) else Like.A_HEADING

    return likeness


def draw(lines: Sequence[Line]) -> Drawing:
    lines = without_indent(lines)
    refuse_any(_UNKNOWN, lines, UNDERSTOOD)
    gaps = (gap for line in lines[:40] for gap in _POST.split(line.text[:200])[1:-1])
    spans = sorted(len(gap) + 1 for gap in gaps if gap)
    pitch = commonest(spans) if spans else 4
    walls = [f"-{line.text[1::pitch]}-" if _POST.search(line.text) else "" for line in lines]
    refuse_second_maze(lines, walls, "-")
    lines = list(_with_empty_rows(lines))
    cells = (commonest(len(line.text) for line in lines[::2]) + pitch - 2) // pitch
    check_size(2 * cells + 1, len(lines), f"line {lines[0].number}")
    if len(lines) % 2 == 0:
        raise MistakeError(f"line {lines[-1].number}: the row of posts below this is missing")
    rows = [_squares(line, pitch, cells, y % 2 == 0) for y, line in enumerate(lines)]

    def place_of(square: Square) -> str:
        x, y = square
        first = x // 2 * pitch + x % 2
        mark = _MARK.search(lines[y].text[first : first + pitch - 1])
        return lines[y].place(first + (mark.start() if mark else 0))

    return drawing_of([row.translate(_WALLS) for row in rows], place_of)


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
    text, squares = line.text.upper().translate(_MARKS).ljust(length), []
    for first in range(0, length, pitch):
        if text[first] not in ("O+-| " if has_posts else "| SE"):
            raise _misplaced(line, first)
        squares.append("+" if has_posts else text[first])
        between = text[first + 1 : first + pitch]
        if has_posts and between == "-" * (pitch - 1):
            squares.append("-")
        elif (mark := between.strip()) in ("", "S", "E"):
            squares.append(mark or " ")
        else:
            raise _misplaced(line, first + 1 + between.rindex(mark[-1]))
    return "".join(squares[:-1])


def _misplaced(line: Line, index: int) -> MistakeError:
    return MistakeError(f"{line.place(index)}: {line.text[index]} is out of line with the posts")
