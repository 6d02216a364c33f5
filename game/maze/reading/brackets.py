"""Takes a maze out of the brackets and quotes in which JSON and Python write it."""

import re
from itertools import islice

from game.maze.grid import SIDES
from game.maze.reading.lines import LONGEST_LINE, Line, MistakeError, lines_of, second_maze

_INSIDE = r"[^\[\](){}]"
_STRING = re.compile(r""""([^"\n\[\]()]{3,}+)"|'([^'\n\[\]()]{3,}+)'""")
_LIST = re.compile(rf"[\[({{]({_INSIDE}{{3,}}+)[\])}}]")
_CELLS = re.compile(r"""\s*+(?:(?:"."|'.'|"\\u2588"|[^\s,])(?:[\s,]++|$)){3,}+|\s*+["'].++""")
_MAZE = re.compile(
    rf"(?P<lists>(?:{_LIST.pattern}[\s,]*+){{3,}}+)"
    rf"|[\[(]\s*+(?:(?:{_STRING.pattern})[\s,]*+){{3,}}+[\])]"
)


def unbracketed(text: str) -> tuple[list[Line], list[Line]] | None:
    """The lines above the maze and its rows, or None if its rows are not in brackets."""
    mazes = filter(_is_maze, _MAZE.finditer(text))
    if not (maze := next(mazes, None)):
        return None
    if second := next(mazes, None):
        raise second_maze(text.count("\n", 0, second.start()) + 1)
    found = (_LIST if maze["lists"] else _STRING).finditer(text, *maze.span())
    rows, number, line_start, counted_to = [], 1, 0, 0
    for row in islice(found, SIDES[-1] + 1):
        row = _STRING.fullmatch(text, *row.span(1)) or row if maze["lists"] else row
        start, end = row.span(row.lastindex or 0)
        number += text.count("\n", counted_to, start)
        line_start, counted_to = text.rfind("\n", counted_to, start) + 1 or line_start, start
        cells = text[start:end].replace("'", '"').replace("\\u2588", "█")
        cells = "".join(cells.split()) if "\n" in cells else cells
        if len(cells) > LONGEST_LINE:
            raise MistakeError(f"line {number}: a row is over the limit of {SIDES[-1]:,} squares")
        rows.append(Line(number, cells.rstrip(), start - line_start))
    above = re.sub(r"(?m)^(?!.*legend).*[\[({].*|.*\Z", "", text[: maze.start()][:LONGEST_LINE])
    return lines_of(above), rows


def _is_maze(match: re.Match[str]) -> bool:
    """Not every three things in brackets are rows: a title may have "[a] [b] [c]"."""
    return not match["lists"] or bool(_CELLS.fullmatch(match[2]))
