"""What the forms share: numbered lines, the drawing that they make, and mistakes."""

import re
import textwrap
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from game.common.errors import RefusedError
from game.common.text import plain
from game.maze.grid import SIDES, Square

SEPARATORS = ' \t\xa0,;"'
MOST_LINES = SIDES[-1] + 100  # which leaves room for a heading
LONGEST_LINE = 20_000

_CONTENT = re.compile(r'[^\s,;"][^\n]*')
_CODE_FENCE = re.compile(r"```\w*")
_FLOATS = re.compile(r"(?:[01]\.0++(?:e\+00)?+(?:[ ,;\t]++|(?=[\r\n\]]|$))){3,}+")
_NO_SEPARATORS = str.maketrans("", "", SEPARATORS)
_LETTERS = str.maketrans("# SEDV", "xooooo")
_LEGEND = (
    "For other characters, put a line like this on top: legend: wall e, open -, start R, goal C"
)


class MistakeError(RefusedError):
    """A mistake in a level. `read_level` adds the file's name to the message."""


class Line(NamedTuple):
    number: int
    text: str
    margin: int = 0  # characters that have been taken off its start
    length: int = 0  # with its trailing spaces
    above: str = ""  # the blank lines just above it

    def place(self, index: int) -> str:
        return f"line {self.number}, column {self.margin + index + 1}"

    def blanks_above(self, is_wanted: Callable[[str], bool]) -> Iterator[int]:
        """The numbers of the wanted ones among the blank lines just above it."""
        blanks = self.above.split("\n", MOST_LINES)[:-1]
        first = self.number - self.above.count("\n")
        return (number for number, blank in enumerate(blanks, first) if is_wanted(blank))


class Like(Enum):
    """What a line at the top or bottom of a file is like."""

    A_ROW = auto()
    A_SLIP = auto()  # a row with a mistake in it, unless a blank line sets it apart
    A_HEADING = auto()


RowTest = Callable[[Line, Line], Like]  # given a line, and the next one toward the middle


class Drawing(NamedTuple):
    rows: tuple[bytes, ...]
    start: Square | None
    goals: tuple[Square, ...]
    place_of: Callable[[Square], str]  # where a square is in the file
    notes: tuple[str, ...] = ()  # of the choices that were made in reading it
    drums: tuple[Square, ...] = ()
    vents: tuple[Square, ...] = ()


def plain_lines(text: str) -> str:
    """With one kind of line end and of space, and with 1 for the 1.0 that NumPy writes."""
    text = _FLOATS.sub(lambda row: re.sub(r"\.0+(e\+00)?", "", row[0]), text)
    text = text.replace("\0", "").replace("\r\n", "\n").replace("\xa0", " ").replace("\ufeff", "")
    text = text.rstrip("\x1a")  # with which DOS ends a file
    for line_end in "\r\x85\u2028\u2029":
        text = text.replace(line_end, "\n")
    return text


def lines_of(text: str) -> list[Line]:
    """Returns the lines that are not blank, without their trailing spaces."""
    lines: list[Line] = []
    number, counted_to, last_end = 1, 0, 0
    for match in _CONTENT.finditer(text):
        start = text.rfind("\n", 0, match.start()) + 1
        number, counted_to = number + text.count("\n", counted_to, start), start
        if len(lines) == MOST_LINES:
            raise MistakeError(f"line {number}: it has over {SIDES[-1]:,} rows, which is the limit")
        whole, above, last_end = text[start : match.end()], text[last_end:start], match.end() + 1
        lines.append(Line(number, whole.rstrip(), 0, len(whole), above))
        if len(lines[-1].text) > LONGEST_LINE or (len(lines) == 9 and _are_too_wide(lines)):
            raise MistakeError(
                f"line {number}: it is longer than the limit of {SIDES[-1]:,} squares"
            )
    return [line for line in lines if not _CODE_FENCE.fullmatch(line.text)]


def _are_too_wide(lines: Sequence[Line]) -> bool:
    """A first look, to refuse a huge maze quickly. No form takes three characters a square."""
    return all(len(line.text.translate(_NO_SEPARATORS)) > 2.5 * SIDES[-1] for line in lines)


def without_indent(lines: Sequence[Line]) -> list[Line]:
    texts = [line.text if "\t" in line.text.lstrip() else line.text.expandtabs(4) for line in lines]
    first, *rest = texts
    below = textwrap.dedent("\n".join(rest)).split("\n")
    if rest and len(first) == len(below[0]) < len(rest[0]):
        trimmed = [first, *below]  # a paste that began at the first wall, and so lost that indent
    else:
        trimmed = textwrap.dedent("\n".join(texts)).split("\n")
    pairs = zip(lines, trimmed, strict=True)
    return [
        line._replace(text=text, margin=line.margin + len(line.text) - len(text))
        for line, text in pairs
    ]


def refuse_any(unknown: re.Pattern[str], lines: Iterable[Line], understood: str) -> None:
    for line in lines:
        if found := unknown.search(line.text):
            mistake = f"{line.place(found.start())}: unknown character {found[0]}"
            raise MistakeError(plain(f"{mistake} (it understands {understood}). {_LEGEND}"))


def commonest(lengths: Iterable[int]) -> int:
    return Counter(lengths).most_common(1)[0][0]


def check_size(width: int, height: int, place: str) -> None:
    if width not in SIDES or height not in SIDES:
        raise MistakeError(
            f"{place}: the maze is {width:,} × {height:,} squares,"
            f" and a side must be from {SIDES[0]} to {SIDES[-1]:,}"
        )


def marked(rows: Sequence[str], marks: str) -> list[Square]:
    pattern = re.compile(f"[{marks}]")
    return [(mark.start(), y) for y, row in enumerate(rows) for mark in pattern.finditer(row)]


def only(squares: Sequence[Square], name: str, place_of: Callable[[Square], str]) -> Square | None:
    if len(squares) > 1:
        raise MistakeError(f"{place_of(squares[1])}: a second {name}")
    return squares[0] if squares else None


def drawing_of(rows: Sequence[str], place_of: Callable[[Square], str], *notes: str) -> Drawing:
    """Takes rows that are spelled with "#", space, "S", "E", "D" and "V"."""
    start = only(marked(rows, "S"), "start", place_of)
    letters = tuple(row.translate(_LETTERS).encode() for row in rows)
    goals, drums, vents = (tuple(marked(rows, mark)) for mark in "EDV")
    return Drawing(letters, start, goals, place_of, notes, drums, vents)


def second_maze(line_number: int) -> MistakeError:
    return MistakeError(f"line {line_number}: a second maze starts here. Give each its own file")


def refuse_second_maze(lines: Sequence[Line], rows: Sequence[str], wall: str) -> None:
    """Looks for a blank line between one maze's bottom wall and another's top wall."""
    spacing = min((b.number - a.number for a, b in pairwise(lines)), default=1)
    for y in range(SIDES[0], len(rows) - SIDES[0] + 1):
        if lines[y].number - lines[y - 1].number <= spacing:
            continue
        bottom, top = _doorway(rows[y - 1], wall), _doorway(rows[y], wall)
        if bottom is None or top is None:
            continue
        # Doorways that meet are one corridor, unless each half has the very same outer walls.
        is_corridor = bottom & top and (rows[0], rows[-1]) != (rows[y], rows[y - 1])
        is_wide = any(lines[y].blanks_above(lambda blank: len(blank) >= len(rows[0])))
        if not (is_corridor or (is_wide and (bottom or top) and len(rows[y]) == len(rows[0]))):
            raise second_maze(lines[y].number)


def _doorway(row: str, wall: str) -> set[int] | None:
    """The squares of the one gap in an outer wall, or None if this row is not such a wall."""
    gap = {x for x, square in enumerate(row) if square != wall}
    is_wall = row and len(gap) <= 1 + (len(row) > 8) and row[0] == row[-1] == wall
    return gap if is_wall else None
