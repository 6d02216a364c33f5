"""Reads a level file in any of its forms. docs/levels.md describes them."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from game.common.decoding import text_of
from game.common.errors import RefusedError
from game.maze import routes
from game.maze.grid import Level
from game.maze.reading import boxes, letters, pictures, posts, underscores
from game.maze.reading.alphabet import WALL, WALLS, alphabet_of, alphabet_with, is_legend, legend_of
from game.maze.reading.blocks import Blocks
from game.maze.reading.brackets import unbracketed
from game.maze.reading.ends import choose_ends
from game.maze.reading.headers import by_header, refuse_other_formats
from game.maze.reading.lines import Drawing, Line, MistakeError, RowTest, lines_of, plain_lines
from game.maze.reading.surroundings import split_off_text, title_in

MOST_BYTES = 8 * 2**20
_CONTROL = re.compile(r"[\x00-\x06]")
BINARY = "it seems to be a binary file: save it as UTF-8 text, PNG, GIF or JPEG"


class Form(Protocol):
    ROW: re.Pattern[str]  # finds something in most of its rows, and in little else

    def row_test(self, rows: Sequence[Line]) -> RowTest: ...

    def draw(self, lines: Sequence[Line]) -> Drawing: ...


class Reading(NamedTuple):
    level: Level
    form: str
    note: str  # says what had to be chosen, such as an end that was not marked


def read_level(path: Path) -> Reading:
    """Raises RefusedError with the file's name, the place and the cause."""
    drawing, form, title = read_drawing(path)
    try:
        return _with_ends(drawing, form, title)
    except MistakeError as error:
        raise RefusedError(f"{path}: {error}") from error


def read_drawing(path: Path) -> tuple[Drawing, str, str | None]:
    """Returns the squares, the form's name and the title, without asking for a route."""
    try:
        with path.open("rb") as file:
            return _drawing_in(file.read(MOST_BYTES + 1))
    except OSError as error:
        raise RefusedError(f"{path}: cannot read it: {error.strerror}") from error
    except MistakeError as error:
        raise RefusedError(f"{path}: {error}") from error


def parse_level(data: bytes) -> Reading:
    return _with_ends(*_drawing_in(data))


def _with_ends(drawing: Drawing, form: str, title: str | None) -> Reading:
    start, goals, note = choose_ends(drawing, in_largest_region=form in ("midi", "movingai"))
    level = Level(drawing.rows, start, goals, title)
    if routes.route_length(level) == routes.UNREACHED:
        raise MistakeError(f"{drawing.place_of(start)}: no route from this start to the goal")
    return Reading(level, form, " ".join(filter(None, (*drawing.notes, note))))


def _drawing_in(data: bytes) -> tuple[Drawing, str, str | None]:
    refuse_other_formats(data)
    if len(data) > MOST_BYTES:
        raise MistakeError(f"it is over the limit of {MOST_BYTES >> 20} MiB")
    if data.startswith(pictures.SIGNATURES):
        return pictures.draw(data), "picture", None
    if (text := text_of(data)) is None:
        raise MistakeError(BINARY)
    try:
        return _parse(plain_lines(text))
    except MistakeError as error:
        if _CONTROL.search(text):
            raise MistakeError(f"{error} ({BINARY})") from error
        raise


def _parse(text: str) -> tuple[Drawing, str, str | None]:
    in_brackets = unbracketed(text)
    heading, lines = in_brackets or ([], lines_of(text))
    legend = next(filter(is_legend, heading + lines), None)
    heading, lines = ([line for line in part if line is not legend] for part in (heading, lines))
    if not lines:
        raise MistakeError("it is empty")
    if not legend and (parts := by_header(lines)):
        return *parts[:2], title_in(parts[2])
    name, form = ("blocks", Blocks(legend_of(legend))) if legend else _form_of(lines)
    if not in_brackets:
        heading, lines = _maze_in(lines, form)
    drawing = form.draw(lines)
    side = len(drawing.rows)
    is_square = side % 2 and side == len(drawing.rows[0]) and not (drawing.start or drawing.goals)
    if is_square and "X" in lines[0].text.upper() and heading:
        name = "midi" if re.fullmatch(rf"\s*0*{side - 1}\W*", heading[-1].text) else name
    return drawing, name, title_in(heading)


def _form_of(lines: list[Line]) -> tuple[str, Form]:
    """Whichever form most of the lines look like."""

    def votes(form: Form) -> int:
        return sum(bool(form.ROW.search(line.text)) for line in lines)

    alphabet = alphabet_of(lines)
    blocks = Blocks(alphabet or alphabet_with(WALLS[0]))
    in_boxes = sum(bool(boxes.ROW.search(line.text) or "+─" in line.text) for line in lines)
    if in_boxes > max(votes(blocks), votes(letters), votes(posts), votes(underscores), 1):
        return "posts", boxes
    with_dashes = sum(bool(posts.WALL.search(line.text)) for line in lines)
    if votes(underscores) > max(with_dashes, votes(blocks) - 1, 1):
        return "underscores", underscores
    if votes(posts) >= max(votes(blocks) * bool(alphabet), votes(letters), 1):
        return "posts", posts
    may_be_letters = not alphabet or "X" in alphabet.characters(WALL)
    may_be_letters |= votes(letters) > votes(blocks)
    if may_be_letters and letters.claims(_maze_in(lines, letters)[1]):
        return "letters", letters
    return "blocks", blocks


def _maze_in(lines: list[Line], form: Form) -> tuple[list[Line], list[Line]]:
    rows = [line for line in lines if form.ROW.search(line.text)] or lines
    return split_off_text(lines, rows, form.row_test(rows))
