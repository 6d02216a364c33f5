"""The files of other programs, which are known by their headers."""

import re
from collections.abc import Sequence

from game.maze.grid import Square
from game.maze.reading.alphabet import OPEN, START, WALL, Alphabet
from game.maze.reading.lines import (
    Drawing,
    Line,
    MistakeError,
    check_size,
    drawing_of,
    refuse_any,
    without_indent,
)

Parts = tuple[Drawing, str, list[Line]]  # the maze, its form's name and the lines above it

_NOT_READ = {
    r"\s*%PDF-": "it is a PDF file: export the page, or take a screenshot of the maze, as a PNG",
    r"(?s)\W*(<.*)?<svg(\s|>.*<)": "it is an SVG drawing: export it as a PNG",
    r'(?s)\W*<.*\btilewidth=|\W*\{.*"(tiledversion|tilewidth|compressionlevel)"': (
        "it is a Tiled map: export it as a PNG, or as CSV with 1 for a wall and 0 for the floor"
    ),
}
_MOVING_AI = Alphabet(dict.fromkeys("@OTW", WALL) | dict.fromkeys(".GS", OPEN))
_MOVING_AI_FIELD = re.compile(r"\s*(type|height|width)\s+(\w{1,9})", re.I)
# What lies outside a raycaster's walls is spaces, and 2 is a sprite.
_CUB = Alphabet(
    dict.fromkeys("1 ", WALL) | dict.fromkeys("0D2", OPEN) | dict.fromkeys("NSEW", START)
)
_CUB_TEXTURE = re.compile(r"\s*(NO|SO|WE|EA)\s+(\S*[./]\S|\S+$)", re.I)
_CUB_SETTING = re.compile(
    r"\s*(R\s+\d+\s+\d+$|(NO|SO|WE|EA|F|C)\s+\S+$|[A-Z]{1,2}\d?\s.*[./,]|\w+\s+\S+\.xpm)", re.I
)
_CUB_ROW = re.compile(r"\s*[01](?!.*[^\W\d]{3})")


def refuse_other_formats(data: bytes) -> None:
    head = (data[:4096] + data[4096:][-4096:]).replace(b"\0", b"").decode("ascii", "ignore")
    for pattern, advice in _NOT_READ.items():
        if re.match(pattern, head):
            raise MistakeError(advice)


def by_header(lines: list[Line]) -> Parts | None:
    return _moving_ai(lines) or _cub(lines)


def _moving_ai(lines: list[Line]) -> Parts | None:
    """A map from the pathfinding benchmarks: its type, height and width, and then "map"."""
    at = next((at for at, line in enumerate(lines) if line.text.strip().lower() == "map"), 0)
    found = (_MOVING_AI_FIELD.fullmatch(line.text) for line in lines[max(at - 3, 0) : at])
    fields = {field[1].lower(): field[2] for field in found if field}
    if not (fields.get("width", "").isdecimal() and fields.get("height", "").isdecimal()):
        return None
    width, height = int(fields["width"]), int(fields["height"])
    check_size(width, height, f"line {lines[at - 1].number}")
    if len(rows := lines[at + 1 :][:height]) < height:
        raise MistakeError(f"line {lines[-1].number}: it ends after {len(rows)} of {height} rows")
    for row in (rows := without_indent(rows)):
        if len(row.text) != width:
            raise MistakeError(f"line {row.number} has {len(row.text)} squares, not {width}")
    return _drawn(rows, _MOVING_AI), "movingai", lines[: at - len(fields)]


def _cub(lines: list[Line]) -> Parts | None:
    """A raycaster's scene: its textures and colours, and a map whose rows may be ragged."""
    if sum(bool(_CUB_TEXTURE.match(line.text)) for line in lines) < 2:
        return None
    lines = [line for line in lines if not _CUB_SETTING.match(line.text)]
    if not (found := [at for at, line in enumerate(lines) if _CUB_ROW.match(line.text)]):
        raise MistakeError("it has a raycaster's textures, but no map of 1 and 0")
    rows = without_indent(lines[found[0] : found[-1] + 1])
    pitch = 1 if any(row.text[1::2].strip() for row in rows) else 2
    return _drawn(rows, _CUB, pitch), "cub", lines[: found[0]]


def _drawn(lines: Sequence[Line], alphabet: Alphabet, pitch: int = 1) -> Drawing:
    refuse_any(re.compile(f"[^{''.join(alphabet.roles)}]", re.I | re.A), lines, str(alphabet))
    rows = [line.text[::pitch].upper() for line in lines]
    width, roles = max(map(len, rows)), str.maketrans(alphabet.roles)
    check_size(width, len(rows), f"line {lines[0].number}")

    def place_of(square: Square) -> str:
        return lines[square[1]].place(square[0] * pitch)

    return drawing_of([row.translate(roles).ljust(width, WALL) for row in rows], place_of)
