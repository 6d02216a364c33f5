"""The one table of a shared screen: a strip along its foot, with a cell for each racer."""

from engine.hud.canvas import Canvas
from engine.rect import Rect
from game.common.widgets import HEADING, NIGHT, QUIET, RULE, SMALL, STRONG, TEXT, fitted
from game.wars.client import colours
from game.wars.client.hud import icons
from game.wars.client.hud.table import TEMPER, Row
from game.wars.client.words import counted
from game.wars.rules.options import Options

GOAL_WIDTH = 74
WIDEST_CELL = 250


def paint_strip(canvas: Canvas, area: Rect, rows: tuple[Row, ...], options: Options) -> None:
    """Cells keep their places, so that each person can find theirs. The leaders' are lit."""
    pitch = min((area.width - GOAL_WIDTH - 6) / len(rows), WIDEST_CELL)
    left = area.centre[0] - (pitch * len(rows) + GOAL_WIDTH) / 2
    x, y = left + GOAL_WIDTH / 2, area.centre[1]
    canvas.text(
        "FIRST TO" if options.rule_set.returns else "LAST ONE",
        (x, y - 10),
        TEMPER,
        QUIET,
        align=0.5,
    )
    canvas.text(
        counted(options.to, options.rule_set.prize) if options.rule_set.returns else "flying",
        (x, y + 9),
        SMALL,
        colours.GEM,
        align=0.5,
    )
    ordered = sorted(rows, key=lambda row: (options.sides[row.seat], row.seat))
    best = max(row.total for row in rows)
    for index, row in enumerate(ordered):
        cell, side = (
            Rect(left + GOAL_WIDTH + index * pitch, area.top + 4, pitch, area.height - 8),
            options.sides[row.seat],
        )
        if row.seat == side[0]:  # a team shares one frame
            frame, leads = cell._replace(width=pitch * len(side) - 6), 0 < row.total == best
            edge = colours.GEM if leads else RULE
            canvas.box(frame, NIGHT.toward(edge, 0.24 if leads else 0.12), radius=8)
            canvas.box(frame, edge, radius=8, outline=2 if leads else 1)
        _paint_cell(canvas, cell, row, options)


def _paint_cell(canvas: Canvas, cell: Rect, row: Row, options: Options) -> None:
    """A team's total stands once, in its last cell."""
    (left, top), colour = (cell.left + 8, cell.top), colours.RACERS[row.seat]
    has_total = row.seat == options.sides[row.seat][-1]
    total = str(row.total) if has_total else ""
    font, figure = (STRONG, HEADING) if cell.width >= 135 else (TEMPER, STRONG._replace(size=22))
    right = cell.right - 13 - canvas.width_of(total, figure)
    canvas.text(
        total,
        (right, cell.centre[1] + 8 * (font is TEMPER)),
        figure,
        colours.GEM if row.total else QUIET,
    )
    canvas.icon(icons.MARKS[row.seat], (left + 6, top + 14), 12, colour)
    room = (cell.right - 10 if font is TEMPER else right) - left - (34 if row.is_one_short else 18)
    end = canvas.text(fitted(canvas, row.name, font, room), (left + 16, top + 14), font, colour)
    if row.is_one_short:
        canvas.icon(icons.CROWN, (end + 9, top + 13), 13, colours.GEM)
    counts = {"gem": row.gems} if options.has_gem else {"kill": row.kills}
    counts = (counts if options.teams else {}) | ({"kill": row.kills} if options.has_gem else {})
    words = ["out"] if row.shield == 0 and not options.rule_set.returns else []
    words += [row.temper] if row.temper else []
    words += (counted(n, name) for name, n in (counts | {"death": row.deaths}).items())
    while len(words) > 1 and canvas.width_of(", ".join(words), TEMPER) > right - left - 4:
        words.pop()
    details = fitted(canvas, ", ".join(words), TEMPER, right - left)
    canvas.text(details, (left, top + 33), TEMPER, TEXT.toward(QUIET, 0.7))
