"""Separates a maze from the text above and below it, and finds its title."""

import re
from collections.abc import Sequence
from itertools import pairwise

from game.maze.grid import LONGEST_TITLE, SIDES
from game.maze.reading.lines import Like, Line, RowTest, second_maze

_NO_TITLE = re.compile(
    r"sep=.?|(size|rows|width)?[\d\s,;:=x×*]*\d((by|height|cols|columns)[\d\s:=]+)?", re.I
)


def split_off_text(
    lines: list[Line], rows: Sequence[Line], likeness: RowTest
) -> tuple[list[Line], list[Line]]:
    """Returns the lines above the maze, and its own. `rows` are a sample of its own."""
    spacing = min((b.number - a.number for a, b in pairwise(rows)), default=1)

    def is_row(line: Line, inward: Line) -> bool:
        like, adjoins = likeness(line, inward), abs(inward.number - line.number) <= spacing
        return like is Like.A_ROW or (like is Like.A_SLIP and adjoins)

    # If nothing is like a row, all of it is kept, and the first mistake is reported.
    first = next((at for at, pair in enumerate(pairwise(lines)) if is_row(*pair)), 0)
    ends = (at for at in range(len(lines) - 1, first, -1) if is_row(lines[at], lines[at - 1]))
    maze = lines[first : next(ends, len(lines)) + 1]
    for at in range(SIDES[0], len(maze) - SIDES[0]):
        above, line, below = maze[at - 1 : at + 2]
        if line.number - above.number > spacing and _is_title(line, below, likeness):
            raise second_maze(below.number)
    return lines[:first], maze


def _is_title(line: Line, below: Line, likeness: RowTest) -> bool:
    has_word = re.search(r"(?![xocbsf]{3})[^\W\d_]{3}", line.text, re.I)
    return bool(has_word) and likeness(line, below) is Like.A_HEADING


def title_in(heading: Sequence[Line]) -> str | None:
    texts = (_without_cells(line.text) for line in heading)
    return next((t for t in texts if t.strip("=-*+#█_─━═") and not _NO_TITLE.fullmatch(t)), None)


def _without_cells(text: str) -> str:
    """A spreadsheet follows a title with its row's empty cells, and may quote it."""
    text = re.sub(r'(?:[,;\t](?:"")?)+$', "", text[: 4 * LONGEST_TITLE]).strip(" \t,;")
    is_quoted = len(text) > 1 and text[0] == text[-1] == '"'
    return (text[1:-1].replace('""', '"') if is_quoted else text)[:LONGEST_TITLE]
