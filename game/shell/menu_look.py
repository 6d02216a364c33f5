"""How a menu is laid out and painted."""

import math
from typing import NamedTuple

from engine import Colour
from engine.hud.canvas import Canvas
from engine.rect import Rect
from game.common.goals import GOLD, STAR
from game.common.widgets import (
    ALARM,
    CHEVRON,
    HEADING,
    LARGE,
    NEON,
    NIGHT,
    QUIET,
    RULE,
    SMALL,
    TEXT,
    Hint,
    fitted,
    hints,
    keycap,
    plate,
)

ROW_HEIGHT = 38
HEAD, FOOT = 76, 84  # of a panel, above and below its rows
MARGIN = 22  # of a panel, beside them
WIDTH = 640
VALUE_WIDTH = 270


class Row(NamedTuple):
    label: str
    value: str
    adjustable: bool
    share: float | None
    clashes: bool
    key: str
    stars: tuple[bool, ...]
    is_dim: bool


class MenuLayout(NamedTuple):
    area: Rect  # of the rows
    rows: int
    cells: tuple[Rect, ...] = ()  # where each row is, if they are not simply one under another

    def row(self, index: int) -> Rect:
        if 0 <= index < len(self.cells):
            return self.cells[index]
        return Rect(self.area.left, self.area.top + index * ROW_HEIGHT, self.area.width, ROW_HEIGHT)

    def value(self, index: int) -> Rect:
        row = self.row(index)
        return Rect(row.right - VALUE_WIDTH - 14, row.top, VALUE_WIDTH, row.height)


def centred(screen: Rect, count: int, width: float = WIDTH) -> MenuLayout:
    rows = min(count, int((screen.height - 20 - HEAD - FOOT) // ROW_HEIGHT), 13)
    x, y = screen.centre
    return MenuLayout(Rect.around((x, y + (HEAD - FOOT) / 2), width, rows * ROW_HEIGHT), rows)


def paint_panel(canvas: Canvas, screen: Rect, layout: MenuLayout, title: str) -> None:
    rows = layout.area
    sheet = Rect(
        rows.left - MARGIN, rows.top - HEAD, rows.width + 2 * MARGIN, rows.height + HEAD + FOOT
    )
    paint_sheet(canvas, screen, sheet, title)


def paint_sheet(canvas: Canvas, screen: Rect, area: Rect, title: str) -> None:
    canvas.box(screen, NIGHT.faded(0.45))
    canvas.box(area, NIGHT.faded(0.8), radius=14)
    plate(canvas, area, NEON, radius=14)
    canvas.text(
        fitted(canvas, title, HEADING, area.width - 60),
        (area.left + 38, area.top + 38),
        HEADING,
        TEXT,
    )


def paint_rows(
    canvas: Canvas,
    layout: MenuLayout,
    rows: tuple[Row, ...],
    selected: int,
    more: tuple[bool, bool],
) -> None:
    for index, row in enumerate(rows):
        area, is_selected = layout.row(index), index == selected
        if is_selected:
            paint_highlight(canvas, area)
        colour = TEXT if is_selected else QUIET.toward(TEXT, 0.35)
        colour = colour.faded(0.45) if row.is_dim else colour
        value_colour = ALARM if row.clashes else NEON if is_selected else colour
        taken = _paint_value(canvas, layout.value(index), row, value_colour)
        x, y = area.left + 16, area.centre[1]
        x = keycap(canvas, row.key, (x, y), QUIET) + 12 if row.key else x
        canvas.text(
            fitted(canvas, row.label, LARGE, area.right - x - taken - 28), (x, y), LARGE, colour
        )
    for is_more, y, angle in zip(
        more, (layout.area.top - 10, layout.area.bottom + 9), (0, math.pi), strict=True
    ):
        if is_more:
            canvas.icon(CHEVRON, (layout.area.centre[0], y), 18, NEON, angle)


def paint_highlight(canvas: Canvas, row: Rect) -> None:
    canvas.box(row.grown(-1), NEON.faded(0.26), radius=7, foot=NEON.faded(0.1))
    canvas.box(row.grown(-1), NEON, radius=7, outline=1.4)


def _paint_value(canvas: Canvas, area: Rect, row: Row, colour: Colour) -> float:
    """Returns the width that it took."""
    x, y = area.centre
    for index, is_earned in enumerate(reversed(row.stars)):
        canvas.icon(
            STAR, (area.right - 10 - 24 * index, y), 20, GOLD if is_earned else QUIET.faded(0.45)
        )
    if not row.adjustable:
        value = fitted(canvas, row.value, LARGE, 380)
        canvas.text(value, (area.right, y), LARGE, colour, align=1)
        return canvas.width_of(value, LARGE)
    for side in (-1, 1):
        canvas.icon(CHEVRON, (x + side * (area.width / 2 - 6), y), 14, colour, side * math.pi / 2)
    if row.share is None:
        canvas.text(
            fitted(canvas, row.value, LARGE, area.width - 40), (x, y), LARGE, colour, align=0.5
        )
    else:
        track = Rect(area.left + 26, y - 3, area.width - 116, 6)
        canvas.box(track, RULE, radius=3)
        canvas.box(track._replace(width=track.width * row.share), colour, radius=3)
        canvas.disc((track.left + track.width * row.share, y), 7, colour)
        canvas.text(row.value, (area.right - 24, y), LARGE, colour, align=1)
    return area.width


def paint_foot(canvas: Canvas, layout: MenuLayout, help_text: str, keys: tuple[Hint, ...]) -> None:
    left, top = layout.area.left + 16, layout.area.bottom
    canvas.text(
        fitted(canvas, help_text, SMALL, max(layout.area.width, 400) - 20),
        (left, top + 28),
        SMALL,
        TEXT.faded(0.85),
    )
    hints(canvas, keys, (left, top + 59))
