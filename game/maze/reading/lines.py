"""What the three forms share: numbered lines, a heading above the maze, and mistakes."""

import re
import textwrap
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from game.common.errors import RefusedError
from game.common.text import plain
from game.maze.grid import LONGEST_TITLE, SIDES, Square

SEPARATORS = ' \t\xa0,;"'
MOST_LINES = SIDES[-1] + 100  # which leaves room for a heading
LONGEST_LINE = 20_000

_CONTENT = re.compile(r'[^\s,;"][^\n]*')
_CODE_FENCE = re.compile(r"```\w*")
_NO_TITLE = re.compile(
    r"sep=.?|(size|rows|width)?[\d\s,;:=x×*]*\d((by|height|cols|columns)[\d\s:=]+)?", re.I
)


class MistakeError(RefusedError):
    """A mistake in a level. `read_level` adds the file's name to the message."""


class Line(NamedTuple):
    number: int
    text: str
    margin: int = 0  # characters that have been taken off its start

    def place(self, index: int) -> str:
        return f"line {self.number}, column {self.margin + index + 1}"


class Like(Enum):
    """What a line above the maze's last is like."""

    A_ROW = auto()
    A_SLIP = auto()  # a row with a mistake in it, unless a blank line sets it apart
    A_HEADING = auto()


RowTest = Callable[[str], Like]


class Drawing(NamedTuple):
    rows: tuple[bytes, ...]
    start: Square | None
    goals: tuple[Square, ...]
    place_of: Callable[[Square], str]  # where a square is in the file


def lines_of(text: str) -> list[Line]:
    """Those that are not blank, without their trailing spaces."""
    text = text.replace("\0", "").replace("\r\n", "\n").replace("\xa0", " ").replace("\ufeff", "")
    text = text.removesuffix("\x1a")  # with which DOS ends a file
    for line_end in "\r\x85\u2028\u2029":
        text = text.replace(line_end, "\n")
    lines: list[Line] = []
    number, counted_to = 1, 0
    for match in _CONTENT.finditer(text):
        start = text.rfind("\n", 0, match.start()) + 1
        number, counted_to = number + text.count("\n", counted_to, start), start
        if len(lines) == MOST_LINES:
            raise MistakeError(f"line {number}: it has over {SIDES[-1]:,} rows, which is the limit")
        lines.append(Line(number, text[start : match.end()].rstrip()))
        if len(lines[-1].text) > LONGEST_LINE:
            raise MistakeError(
                f"line {number}: it is longer than the limit of {SIDES[-1]:,} squares"
            )
    lines = [line for line in lines if not _CODE_FENCE.fullmatch(line.text)]
    if not lines:
        raise MistakeError("it is empty")
    return lines


def split_heading(lines: list[Line], likeness: RowTest) -> tuple[str | None, list[Line]]:
    """The title, if there is one, and the maze's own lines."""
    spacing = lines[-1].number - lines[-2].number if len(lines) > 1 else 1
    first = 0
    for line, following in pairwise(lines):
        like = likeness(line.text)
        is_set_apart = following.number - line.number > spacing
        if like is Like.A_ROW or (like is Like.A_SLIP and not is_set_apart):
            break
        first += 1
    else:
        first = 0  # nothing is like a row, so the first line has the first mistake
    heading = (_without_cells(line.text) for line in lines[:first])
    titles = (text for text in heading if text.strip("=-*+#█") and not _NO_TITLE.fullmatch(text))
    return next(titles, None), lines[first:]


def without_indent(lines: Sequence[Line]) -> list[Line]:
    texts = [line.text if "\t" in line.text.lstrip() else line.text.expandtabs(4) for line in lines]
    first, *rest = texts
    below = textwrap.dedent("\n".join(rest)).split("\n")
    if rest and len(first) == len(below[0]) < len(rest[0]):
        trimmed = [first, *below]  # a paste that began at the first wall, and so lost that indent
    else:
        trimmed = textwrap.dedent("\n".join(texts)).split("\n")
    pairs = zip(lines, trimmed, strict=True)
    return [Line(line.number, text, len(line.text) - len(text)) for line, text in pairs]


def refuse_any(unknown: re.Pattern[str], lines: Iterable[Line]) -> None:
    for line in lines:
        if found := unknown.search(line.text):
            raise MistakeError(f"{line.place(found.start())}: unknown character {plain(found[0])}")


def commonest(lengths: Iterable[int]) -> int:
    return Counter(lengths).most_common(1)[0][0]


def check_size(width: int, height: int, first: Line) -> None:
    if width not in SIDES or height not in SIDES:
        raise MistakeError(
            f"line {first.number}: the maze is {width:,} × {height:,} squares,"
            f" and a side must be from {SIDES[0]} to {SIDES[-1]:,}"
        )


def marked(rows: Sequence[str], marks: str) -> list[Square]:
    pattern = re.compile(f"[{marks}]")
    return [(mark.start(), y) for y, row in enumerate(rows) for mark in pattern.finditer(row)]


def only(squares: Sequence[Square], name: str, place_of: Callable[[Square], str]) -> Square | None:
    if len(squares) > 1:
        raise MistakeError(f"{place_of(squares[1])}: a second {name}")
    return squares[0] if squares else None


def _without_cells(text: str) -> str:
    """A spreadsheet follows a title with its row's empty cells, and may quote it."""
    text = re.sub(r'(?:[,;\t](?:"")?)+$', "", text[: 4 * LONGEST_TITLE]).strip(" \t,;")
    is_quoted = len(text) > 1 and text[0] == text[-1] == '"'
    return (text[1:-1].replace('""', '"') if is_quoted else text)[:LONGEST_TITLE]
