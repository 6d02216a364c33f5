"""How the title is laid out and painted: a few large rows, and under them lines of small ones."""

import math
from collections.abc import Sequence

from engine.hud.canvas import Canvas, Font
from engine.hud.fonts import Weight
from engine.rect import Rect
from game.common.widgets import BODY, LABEL, NEON, NIGHT, QUIET, RULE, SMALL, TEXT
from game.shell.menu_look import MenuLayout, Row, paint_highlight

LOGO = Font(62, Weight.BOLD, tracking=0.07)
MAIN = Font(27, Weight.SEMIBOLD)
WIDTH, ASIDE = 435, 145
LARGE_HEIGHT, SMALL_HEIGHT, GAP = 42, 28, 20
HEADINGS = ("ALONE", "TOGETHER", "MORE GAMES", "")  # of the small lines
LOGO_HEIGHT, FOOT = 104, 76


def layout_of(screen: Rect, lines: Sequence[Sequence[str]], large: int) -> MenuLayout:
    """The first few lines are large."""
    height = large * LARGE_HEIGHT + (len(lines) - large) * (GAP + SMALL_HEIGHT)
    left, top = (
        max(screen.centre[0] - 570, 30),
        screen.centre[1] + (LOGO_HEIGHT - FOOT - height) / 2,
    )
    cells, y = [], top
    for number, labels in enumerate(lines):
        y += GAP * (number >= large)
        x, tall = left, LARGE_HEIGHT if number < large else SMALL_HEIGHT
        widths = (
            [WIDTH / len(labels)] * len(labels)
            if number >= large
            else [WIDTH - ASIDE * (len(labels) - 1), ASIDE]
        )
        for width in widths[: len(labels)]:
            cells.append(Rect(x, y, width, tall))
            x += width
        y += tall
    return MenuLayout(Rect(left, top, WIDTH, height), len(cells), tuple(cells))


def paint_rows(
    canvas: Canvas,
    layout: MenuLayout,
    rows: tuple[Row, ...],
    selected: int,
    more: tuple[bool, bool],
) -> None:
    for index, (row, area) in enumerate(zip(rows, layout.cells, strict=True)):
        is_large = area.height == LARGE_HEIGHT and area.left == layout.area.left
        if index == selected:
            paint_highlight(canvas, area)
        colour, y = (
            TEXT if index == selected else QUIET.toward(TEXT, 0.6 if is_large else 0),
            area.centre[1],
        )
        canvas.text(row.label, (area.left + 16, y), MAIN if is_large else BODY, colour)
        canvas.text(row.value, (area.right - 16, y), SMALL, QUIET, align=1)
    tops = sorted({area.top for area in layout.cells if area.height == SMALL_HEIGHT})
    for top, heading in zip(tops, HEADINGS, strict=True):
        left, y = layout.area.left + 16, top - 8
        end = (
            canvas.text(heading, (left, y), LABEL._replace(size=12), NEON.dimmed(0.8)) + 8
            if heading
            else left
        )
        canvas.box(Rect(end, y, layout.area.right - 16 - end, 1), RULE.faded(0.7))


def paint_logo(canvas: Canvas, screen: Rect, rows: Rect, name: str) -> None:
    solid = rows.right
    canvas.box(Rect(0, 0, solid, screen.height), NIGHT.faded(0.86))
    edge = round(solid * canvas.scale) / canvas.scale
    fade = (edge + 110, screen.centre[1]), (screen.height + 4, 220)
    canvas.shape(*fade, NIGHT.faded(0.86), angle=-math.pi / 2, foot=NIGHT.faded(0))
    at = (rows.left + 12, rows.top - 68)
    for dx, dy in ((-2, 0), (2, 0), (0, -2), (0, 2)):
        canvas.text(name, (at[0] + dx, at[1] + dy), LOGO, NEON.faded(0.3))
    right = canvas.text(name, at, LOGO, TEXT) - 6
    start, end = (at[0] + 4, at[1] + 40), (right, at[1] + 40)
    canvas.line(start, end, 7, NEON.faded(0.55), blur=12)
    canvas.line(start, end, 2.4, NEON.toward(TEXT, 0.4))
