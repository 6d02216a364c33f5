"""The sheet of a series: everyone's wins, and at its end their awards."""

from engine.hud.canvas import Canvas
from engine.rect import Rect
from game.common.goals import STAR
from game.common.widgets import (
    LABEL,
    LARGE,
    NIGHT,
    QUIET,
    RULE,
    SMALL,
    STRONG,
    TEXT,
    fitted,
    fitted_name,
    plate,
)
from game.wars.client import colours
from game.wars.client.hud.icons import MARKS
from game.wars.client.words import counted
from game.wars.messages import Standing, Standings

HEAD = 46
TALLEST_ROW = 70
STARS_WIDTH = 200  # at most


def leaders(standings: Standings) -> tuple[tuple[str, str], ...]:
    ranked = sorted(standings.rows, key=lambda row: -row.wins)
    return tuple((row.name, counted(row.wins, "win")) for row in ranked[:4])


def paint_standings(canvas: Canvas, area: Rect, rows: tuple[Standing, ...], to: int) -> None:
    canvas.box(area, NIGHT, radius=14)
    plate(canvas, area, RULE, radius=14)
    left, right = area.left + 22, area.right - 22
    canvas.text(f"THE SERIES: FIRST TO {to}", (left, area.top + 26), LABEL, QUIET)
    height = min((area.height - HEAD - 8) / len(rows), TALLEST_ROW)
    pitch = min(STARS_WIDTH / to, 28)
    font = LARGE if height > 56 else STRONG
    for index, seat in enumerate(sorted(range(len(rows)), key=lambda seat: -rows[seat].wins)):
        row, colour, top = rows[seat], colours.RACERS[seat], area.top + HEAD + index * height
        y = top + height / 2 - font.size * 0.55 * bool(row.award)
        canvas.box(Rect(left, top, right - left, 0.6), RULE)
        canvas.icon(MARKS[seat], (left + 8, y), 16, colour)
        name = fitted_name(canvas, row.name, font, right - left - pitch * to - 34)
        canvas.text(name, (left + 26, y), font, colour)
        for win in range(to):
            at = right - pitch * (to - win - 0.5), y
            canvas.icon(STAR, at, pitch * 0.86, colours.GEM if win < row.wins else RULE)
        if row.award:
            y += font.size * 1.1
            end = canvas.text(
                fitted(canvas, row.award, SMALL, 150), (left + 26, y), SMALL, colours.GEM
            )
            deed = fitted(canvas, row.deed, SMALL, right - end - 8)
            canvas.text(deed, (end + 8, y), SMALL, TEXT)
