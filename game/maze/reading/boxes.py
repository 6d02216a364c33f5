"""Posts and thin walls, drawn with box-drawing characters such as ┌─┬─┐."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from game.common.batch import Array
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

UP, DOWN, LEFT, RIGHT = 1, 2, 4, 8
_STROKES = {"UP": UP, "DOWN": DOWN, "LEFT": LEFT, "RIGHT": RIGHT}
_STROKES |= {"VERTICAL": UP | DOWN, "HORIZONTAL": LEFT | RIGHT}
_DRAWN = {  # Unicode names each character by its strokes
    char: sum({_STROKES.get(word, 0) for word in name.split()})
    for char in map(chr, range(0x2500, 0x2580))
    if "DIAGONAL" not in (name := unicodedata.name(char))
}
ROW = re.compile(f"[{''.join(char for char, each in _DRAWN.items() if each & (UP | DOWN))}]")
_DRAWN["+"] = UP | DOWN | LEFT | RIGHT
_SOLUTION = ".*oO·•←↑→↓"
_TO_STROKES = str.maketrans(
    dict.fromkeys(" " + _SOLUTION + STARTS + GOALS + (STARTS + GOALS).lower(), 0) | _DRAWN
)
UNDERSTOOD = f"wall ─ │ ┼, open space . *, start {' '.join(STARTS)}, goal {' '.join(GOALS)}"
_MARK = re.compile(f"[{STARTS}{GOALS}]", re.I | re.A)
_UNKNOWN = re.compile(f"[^{''.join(_DRAWN)} {_SOLUTION}{STARTS}{GOALS}]", re.I | re.A)
_WORD = re.compile(r"[^\W\d_oO]{3}")


def row_test(rows: Sequence[Line]) -> RowTest:
    def likeness(line: Line, inward: Line) -> Like:
        if _WORD.search(line.text) or not (ROW.search(line.text) or "+─" in line.text):
            return Like.A_HEADING
        return Like.A_SLIP if _UNKNOWN.search(line.text.strip()) else Like.A_ROW

    return likeness


def draw(lines: Sequence[Line]) -> Drawing:
    lines = without_indent(lines)
    refuse_any(_UNKNOWN, lines, UNDERSTOOD)
    width = max(len(line.text) for line in lines)
    text = "".join(line.text.ljust(width) for line in lines)
    strokes = np.frombuffer(text.translate(_TO_STROKES).encode(), np.uint8).reshape(-1, width)
    is_cut = ~((strokes[:-1] & DOWN) | (strokes[1:] & UP)).any(axis=1)
    if is_cut.any():
        raise second_maze(lines[is_cut.argmax() + 1].number)
    down = _pitch(((strokes != 0) & (strokes != UP | DOWN)).any(axis=1), (2, 3))
    across = _pitch(((strokes != 0) & (strokes != LEFT | RIGHT)).any(axis=0), (6, 4, 3, 5, 2))
    shape = (2 * ((len(lines) - 1) // down) + 1, 2 * ((width - 1) // across) + 1)
    check_size(*shape[::-1], f"line {lines[0].number}")

    squares = np.full(shape, " ")
    squares[::2, ::2] = "#"
    squares[::2, 1::2][_joined(strokes[::down], across, RIGHT, LEFT)] = "#"
    squares[1::2, ::2][_joined(strokes.T[::across], down, DOWN, UP).T] = "#"
    places = {}
    for mark in _MARK.finditer(text):
        row, column = divmod(mark.start(), width)
        x, y = column // across + -(-column // across), row // down + -(-row // down)
        if y >= shape[0] or x >= shape[1] or squares[y, x] == "#":
            raise MistakeError(f"{lines[row].place(column)}: {mark[0]} is on a wall or a post")
        squares[y, x], places[x, y] = "S" if mark[0].upper() in STARTS else "E", (row, column)

    def place_of(square: Square) -> str:
        row, column = places.get(square, (square[1] * down // 2, square[0] * across // 2))
        return lines[row].place(column)

    return drawing_of(list(map("".join, squares.tolist())), place_of)


def _pitch(has_post: Array, usual: tuple[int, ...]) -> int:
    """Characters from one post to the next. A post in a straight wall does not show."""
    common = int(np.gcd.reduce(np.append(np.flatnonzero(has_post), len(has_post) - 1)))
    return next((pitch for pitch in usual if common % pitch == 0), 1)


def _joined(strokes: Array, pitch: int, onward: int, back: int) -> Array:
    """For each two posts side by side, whether a wall runs between them."""
    left, right = strokes[:, :-1:pitch], strokes[:, pitch::pitch]
    if pitch > 1:
        left = right = strokes[:, pitch // 2 :: pitch]
    joined: Array = (left & onward > 0) & (right & back > 0)
    return joined
