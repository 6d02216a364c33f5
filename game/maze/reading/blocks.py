"""The form that maze generators print: one character for each square, wall or corridor."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.maze.grid import SIDES, Square
from game.maze.reading.alphabet import GOAL, OPEN, START, WALL, Alphabet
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

_SEPARATORS = ',;\t"'
_WORD = re.compile(r" (?!\w )\w+( |$)")
_SIZE = re.compile(r"[1-9]\d*([ ,x]+[1-9]\d*)?")
_TWO_LETTERS = re.compile(r"[^\W\d_]{2}")


class Cut(NamedTuple):
    """A line's squares, and the column of each."""

    line: Line
    squares: str
    columns: Sequence[int]


class Blocks:
    def __init__(self, alphabet: Alphabet) -> None:
        self._alphabet = alphabet
        self._roles = str.maketrans(alphabet.roles)
        self._walls = alphabet.characters(WALL)
        self._unknown = re.compile(f"[^{re.escape(''.join(alphabet.roles) + _SEPARATORS)}]")
        self.ROW = re.compile(f"[{re.escape(self._walls)}]")

    def row_test(self, rows: Sequence[Line]) -> RowTest:
        """Tells an outer row, even one with a slip in it, from a banner or "# Level 1"."""
        texts = [row.text.strip() for row in rows]
        texts = [text for text in texts if not self._unknown.search(text)] or texts
        width = commonest(map(len, reversed(texts)))
        inner = "".join(texts[1:-1][:50])
        floors = "".join(c for c in self._alphabet.characters(OPEN) if c in inner or c == ".")
        solid = self._walls + floors.replace(" ", "")
        ground = str.maketrans(solid, " " * len(solid))
        separator = _separator(rows)
        has_start = any(START in text.translate(self._roles) for text in texts)

        def likeness(line: Line, inward: Line) -> Like:
            text, walls = line.text.strip(), len(self.ROW.findall(line.text))
            if not walls and (not text.strip("-*= ,;\t") or _SIZE.fullmatch(text)):
                return Like.A_HEADING
            if not walls and has_start and START in text.translate(self._roles):
                return Like.A_HEADING  # such as "A"
            is_clean, letters = not self._unknown.search(text), text.translate(ground)
            is_prose = bool(_TWO_LETTERS.search(letters)) and walls <= len("".join(letters.split()))
            if is_clean and not is_prose and len(text) == width:
                return Like.A_ROW
            if is_clean and not is_prose and self._is_open_row(line, inward, " " in floors):
                return Like.A_ROW if walls and line.number > inward.number else Like.A_SLIP
            if separator and text.count(separator) == inward.text.count(separator):
                cells = [cell.strip(' "') for cell in text.split(separator)]
                if sum(len(cell) == 1 for cell in cells) > len(cells) / 2:
                    return Like.A_SLIP
            part = re.sub(r'[\s,;"]', "", text[:width])
            is_mostly_solid = sum(map(part.count, solid)) > len(part) / 2
            fits = len(text) <= width + 2 or not self._unknown.search(text[:width])
            has_word = _WORD.search(text[:width]) and not (is_clean and not is_prose)
            is_slip = is_mostly_solid and 0.7 * width < len(text) and fits and not has_word
            return Like.A_SLIP if is_slip else Like.A_HEADING

        return likeness

    def _is_open_row(self, line: Line, inward: Line, has_spaces: bool) -> bool:
        """Whether a short line carries on the maze, and is not a remark outside its wall."""
        if self._unknown.search(inward.text) or not (has_spaces or re.search("[,;\t]", line.text)):
            return False
        row, beside = (each.text.translate(self._roles) for each in (line, inward))
        if separator := _separator([inward]):
            row, beside = (_squares_between(separator, text) for text in (row, beside))
        if WALL in row and line.length == inward.length:
            return True
        first = len(beside) - len(beside.lstrip())
        gaps = [x for x in range(first, len(beside)) if beside[x] != WALL]
        has_mark_at_gap = any(row[x : x + 1] in (START, GOAL) for x in gaps)
        is_closed = len(gaps) <= (line.number < inward.number) and beside.count(WALL) > 2
        return has_mark_at_gap or not is_closed

    def draw(self, lines: Sequence[Line]) -> Drawing:
        refuse_any(self._unknown, lines, str(self._alphabet))
        separator = _separator(lines)
        cuts = [_cells(line, separator) for line in lines] if separator else self._columns(lines)
        margin = min(len(c.squares) - len(c.squares.lstrip()) for c in cuts if c.squares.strip())
        cuts = [Cut(c.line, c.squares[margin:].rstrip(), c.columns[margin:]) for c in cuts]
        width, usual = max(len(cut.squares) for cut in cuts), len(cuts[0].squares)
        if width > 2 * SIDES[-1]:
            check_size(width, len(cuts), f"line {lines[0].number}")
        refuse_second_maze(lines, [cut.squares.translate(self._roles) for cut in cuts], WALL)
        lengths = [len(cut.squares) for cut in cuts]
        if width > usual == lengths[-1] == commonest(lengths):
            line, _, columns = next(cut for cut in cuts if len(cut.squares) > usual)
            raise MistakeError(f"{line.place(columns[usual])}: this row is longer than the others")

        cuts, notes = list(self._with_corridors(cuts, separator)), [self._alphabet.note]
        if corridors := [cut.line.number for cut in cuts if not cut.line.text]:
            notes.append(f"Line {corridors[0]} is blank and as wide as the maze: it is a corridor.")
        # An editor trims a gap in the right wall.
        rows = [cut.squares.ljust(width).translate(self._roles) for cut in cuts]
        if halves := _halved(rows):
            notes.append("Its columns come in pairs, so each pair is one square.")
        if self._walls == "1" and (rim := rows[0] + rows[-1]).count(WALL) < len(rim) / 2:
            notes.append("1 is read as the wall. If it is the floor, add: legend: wall 0, open 1")
        rows = halves or rows
        check_size(len(rows[0]), len(rows), f"line {lines[0].number}")

        def place_of(square: Square) -> str:
            line, _, columns = cuts[square[1]]
            return line.place(columns[min(square[0] * (1 + bool(halves)), len(columns) - 1)])

        return drawing_of(rows, place_of, *notes)

    def _columns(self, lines: Sequence[Line]) -> list[Cut]:
        """Squares may have the same number of spaces between each pair, as in "# # #"."""
        lines = without_indent(lines)
        refuse_any(re.compile(f"[{_SEPARATORS}]"), lines, str(self._alphabet))

        def is_spaced_by(pitch: int) -> bool:
            return not any(
                line.text[gap::pitch].strip() for line in lines for gap in range(1, pitch)
            )

        pitch = next(filter(is_spaced_by, (3, 2, 1)))
        columns = range(0, max(len(line.text) for line in lines), pitch)
        return [Cut(line, line.text[::pitch], columns) for line in lines]

    def _with_corridors(self, cuts: Sequence[Cut], separator: str) -> Iterator[Cut]:
        """Puts back the blank lines that are as wide as the maze, unless they are its spacing."""
        longest = max(cuts, key=lambda cut: len(cut.squares))
        span, indent = longest.columns[len(longest.squares) - 1] + 1, longest.line.margin
        cells = longest.line.text[:span].count(separator) if separator else 0
        used = set().union(*(cut.squares for cut in cuts))
        is_floor_drawn = " " not in used and not used.isdisjoint(self._alphabet.characters(OPEN))

        def is_wide(blank: str) -> bool:
            if separator:
                return blank.count(separator) >= cells
            return len(blank) >= indent + span or len(blank) == span != indent

        wide = [[] if is_floor_drawn else [*cut.line.blanks_above(is_wide)] for cut in cuts[1:]]
        spacing = min(map(len, wide)) if len(wide) > 1 else 0
        yield cuts[0]
        for cut, numbers in zip(cuts[1:], wide, strict=True):
            yield from (Cut(Line(number, ""), "", [0]) for number in numbers[spacing:])
            yield cut


def _separator(lines: Sequence[Line]) -> str:
    used = (s for s in ",;\t" if sum(s in line.text.strip() for line in lines) > len(lines) / 2)
    return next(used, "")


def _squares_between(separator: str, text: str) -> str:
    return "".join(cell.strip(' "')[:1] or " " for cell in text.split(separator)).rstrip()


def _cells(line: Line, separator: str) -> Cut:
    """Cuts a spreadsheet's row, where an empty cell is open."""
    squares, columns, column = [], [], 0
    for cell in line.text.split(separator)[: 3 * SIDES[-1]]:
        square = cell.strip(' "') or " "
        columns.append(column + max(cell.find(square), 0))
        if len(square) > 1 or square in ",;\t":
            raise MistakeError(f"{line.place(columns[-1])}: a cell that is not one square")
        squares.append(square)
        column += len(cell) + 1
    return Cut(line, "".join(squares), columns + columns[-1:] * SIDES[-1])


def _halved(rows: Sequence[str]) -> list[str] | None:
    """Terminals print each square twice, to make it square. A mark may have a space beside it."""
    width = len(rows[0]) + len(rows[0]) % 2
    if width < 2 * SIDES[0] or not any(WALL in row for row in rows):
        return None
    halves = []
    for row in (row.ljust(width) for row in rows):
        pairs = list(zip(row[::2], row[1::2], strict=True))
        if any(a != b and (WALL in (a, b) or OPEN not in (a, b)) for a, b in pairs):
            return None
        halves.append("".join(map(max, pairs)))
    return halves
