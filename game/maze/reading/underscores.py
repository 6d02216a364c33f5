"""The form that many generators print: a bar beside a cell is a wall, and so is a line under it."""

import re
from collections.abc import Sequence

from game.maze.grid import Square
from game.maze.reading.alphabet import GOALS, STARTS
from game.maze.reading.lines import (
    Drawing,
    Like,
    Line,
    MistakeError,
    RowTest,
    check_size,
    drawing_of,
    refuse_any,
    second_maze,
    without_indent,
)

ROW = re.compile(r"^[^\w|]*+(?=.*_)(?:[ _|.@]|\w(?![^\W_]))++$|^[ |.]*+_[ _|.]*+$")
UNDERSTOOD = f"wall | _, open space, start {' '.join(STARTS)}, goal {' '.join(GOALS)}"
_UNKNOWN = re.compile(f"[^ _|.{STARTS}{GOALS}]", re.I | re.A)
_SQUARES = {"_": " ", "|": "#", " ": " ", ".": " "}
_SQUARES |= dict.fromkeys(STARTS, "S") | dict.fromkeys(GOALS, "E")


def row_test(rows: Sequence[Line]) -> RowTest:
    def likeness(line: Line, inward: Line) -> Like:
        text = line.text.strip()
        if sum(map(text.count, " _|.")) < 0.6 * len(text) or not re.search("[_|]", text):
            return Like.A_HEADING
        is_top = line.number < inward.number and "|" in inward.text
        return Like.A_ROW if "|" in text or is_top else Like.A_HEADING

    return likeness


def draw(lines: Sequence[Line]) -> Drawing:
    refuse_any(_UNKNOWN, lines, UNDERSTOOD)
    top, *below = lines
    if "|" in top.text or not below:
        raise MistakeError(f"line {top.number}: the maze's top wall is missing")
    for line in below[1:-1]:
        if "|" not in line.text and line.above:
            raise second_maze(line.number)
    below = without_indent(below)
    bars = {bar.start() for line in below for bar in re.finditer(r"\|", line.text)}
    pitch = 3 if any(bar % 2 for bar in bars) and not any(bar % 3 for bar in bars) else 2
    cells = (max(len(line.text) for line in below) + pitch - 2) // pitch
    check_size(2 * cells + 1, 2 * len(below) + 1, f"line {top.number}")
    # Copying often loses the space before the top wall.
    is_flush = top.text[0] == "_" and len(top.text) == cells * pitch - 1
    rows = [_floor(" " + top.text if is_flush else top.text[below[0].margin :], pitch, cells, "_")]
    for line in below:
        text = line.text.upper().ljust(cells * pitch + 1)
        if stray := [x for x, char in enumerate(text) if char == "|" and x % pitch]:
            raise MistakeError(f"{line.place(stray[0])}: | is out of line with the other walls")
        insides = (
            text[x + 1 : x + pitch].strip(" _.")[:1] or " " for x in range(0, len(text), pitch)
        )
        squares = "".join(map("".join, zip(text[::pitch], insides, strict=True)))[:-1]
        # A mark hides the floor under it, which in the last row is the outer wall.
        solid = "_" + (STARTS + GOALS) * (line is below[-1])
        rows += ["".join(map(_SQUARES.__getitem__, squares)), _floor(text, pitch, cells, solid)]

    def place_of(square: Square) -> str:
        x, y = square
        return below[max(y - 1, 0) // 2].place(x // 2 * pitch + x % 2)

    return drawing_of(rows, place_of)


def _floor(text: str, pitch: int, cells: int, solid: str) -> str:
    spans = (text[x * pitch + 1 : (x + 1) * pitch] for x in range(cells))
    return "#" + "".join("##" if any(char in solid for char in span) else " #" for span in spans)
