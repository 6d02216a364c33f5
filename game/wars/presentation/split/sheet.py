"""The match sheet, which ends a game between people."""

from typing import NamedTuple

from engine.hud.canvas import Canvas
from engine.hud.hud import Hud
from engine.rect import Rect
from game.common.palette import NIGHT, QUIET, RULE, TEXT
from game.common.widgets import BODY, HEADING, LABEL, SMALL, STRONG, button, fitted_name, plate
from game.wars.knowledge.report import Report
from game.wars.presentation import colours
from game.wars.presentation.hud.banners import verdict
from game.wars.presentation.hud.table import Row, rows_of
from game.wars.presentation.marks import MARKS
from game.wars.presentation.words import goal
from game.wars.rules.match import Match

SIZE = (860, 470)
NAME_WIDTH = 122
DELAY = 0.9  # lets the last move be seen
IGNORES_INPUT = DELAY + 1.5  # people are still pressing fire when it appears


class Sheet(NamedTuple):
    wins: tuple[int, ...]  # by seat
    kills: tuple[tuple[int, ...], ...]  # by shooter, and then by victim
    scores: tuple[tuple[int, tuple[int, ...]], ...]  # each turn that changed them, and each seat's


def again_button(screen: Rect) -> Rect:
    return Rect.around((screen.centre[0], screen.centre[1] + SIZE[1] / 2 - 38), 200, 46)


def show(
    hud: Hud,
    screen: Rect,
    report: Report,
    names: tuple[str, ...],
    sheet: Sheet,
    seconds: float,
    again_key: str,
    otherwise: str = "",
) -> None:
    """`seconds` is since the last move. With no key for Again, it says `otherwise`."""
    if seconds < DELAY:
        return
    rows, area = rows_of(report, names, ("",) * len(names)), again_button(screen)
    hud.show(_paint_veil, screen)
    hud.show(
        paint_sheet,
        Rect.around(screen.centre, *SIZE),
        verdict(report, names),
        rows,
        report.match,
        sheet,
    )
    if again_key:
        colour = colours.RACERS[rows[0].seat].faded(1 if seconds >= IGNORES_INPUT else 0.3)
        hud.show(button, area, "Again", again_key, colour)
    else:
        hud.show(_paint_waiting, area, otherwise)


def _paint_veil(canvas: Canvas, area: Rect) -> None:
    canvas.box(area, NIGHT.faded(0.5))


def _paint_waiting(canvas: Canvas, area: Rect, words: str) -> None:
    canvas.text(words, area.centre, BODY, TEXT, align=0.5)


def paint_sheet(
    canvas: Canvas, area: Rect, title: str, rows: tuple[Row, ...], match: Match, sheet: Sheet
) -> None:
    """`rows` are ranked."""
    colour, turns = colours.RACERS[rows[0].seat], max(sheet.scores[-1][0], 1)
    canvas.box(area.grown(4), colour.faded(0.4), radius=20, blur=44)
    canvas.box(area, NIGHT, radius=16)
    plate(canvas, area, colour, radius=16)
    canvas.text(
        title, (area.centre[0], area.top + 38), HEADING._replace(size=40), colour, align=0.5
    )
    summary = f"{goal(match).capitalize()} in {turns} turns"
    canvas.text(summary, (area.centre[0], area.top + 74), BODY, QUIET, align=0.5)
    grid = Rect(area.left + 28, area.top + 104, NAME_WIDTH + 56 + min(len(rows) * 44, 256), 280)
    _paint_kills(canvas, grid, rows, sheet)
    _paint_scores(
        canvas,
        Rect(grid.right + 52, grid.top, area.right - grid.right - 96, 280),
        match,
        sheet,
        turns,
    )


def _paint_kills(canvas: Canvas, area: Rect, rows: tuple[Row, ...], sheet: Sheet) -> None:
    left, most = area.left + NAME_WIDTH + 56, max(map(max, sheet.kills)) or 1
    across, down = (area.right - left) / len(rows), min((area.height - 40) / len(rows), 50)
    canvas.text("WINS", (left - 32, area.top + 27), LABEL, QUIET, align=0.5)
    canvas.text("DESTROYED", ((left + area.right) / 2, area.top + 4), LABEL, QUIET, align=0.5)
    for index, row in enumerate(rows):
        colour, y = colours.RACERS[row.seat], area.top + 40 + (index + 0.5) * down
        canvas.icon(MARKS[row.seat], (left + (index + 0.5) * across, area.top + 27), 14, colour)
        canvas.icon(MARKS[row.seat], (area.left + 7, y), 14, colour)
        canvas.text(
            fitted_name(canvas, row.name, STRONG, NAME_WIDTH - 12),
            (area.left + 21, y),
            STRONG,
            colour,
        )
        wins = sheet.wins[row.seat]
        canvas.text(
            str(wins),
            (left - 32, y),
            STRONG._replace(size=24),
            colours.GEM if wins else QUIET,
            align=0.5,
        )
        for column, victim in enumerate(rows):
            kills, centre = sheet.kills[row.seat][victim.seat], (left + (column + 0.5) * across, y)
            if victim is not row:
                shade = colour.faded(0.12 + 0.4 * kills / most) if kills else RULE.faded(0.25)
                canvas.box(Rect.around(centre, across - 3, down - 3), shade, radius=4)
                canvas.text(str(kills or ""), centre, STRONG, TEXT, align=0.5)


def _paint_scores(canvas: Canvas, area: Rect, match: Match, sheet: Sheet, turns: int) -> None:
    """A stepped line for each side. They are set a little apart, and the winner's is boldest."""
    heading = "GEMS OVER TIME" if match.has_gem else "KILLS OVER TIME"
    canvas.text(heading, (area.centre[0], area.top + 4), LABEL, QUIET, align=0.5)
    foot, rise = area.bottom - 26, (area.height - 60) / match.to
    for score in range(0, match.to + 1, 1 if match.to <= 10 else 2):
        canvas.box(Rect(area.left, foot - score * rise, area.width, 0.6), RULE)
        canvas.text(str(score), (area.left - 10, foot - score * rise), SMALL, QUIET, align=1)
    canvas.text(f"turn {turns}", (area.right, foot + 22), SMALL, QUIET, align=1)
    sides = sorted(dict.fromkeys(match.sides), key=lambda side: sheet.scores[-1][1][side[0]])
    for index, (seat, *_) in enumerate(sides):
        colour, shift = colours.RACERS[seat], 2.6 * (index - (len(sides) - 1) / 2)
        x, y, is_winner = area.left, foot + shift, index == len(sides) - 1
        width, ink = (3.6, colour) if is_winner else (1.8, colour.dimmed(0.72))
        for turn, scores in sheet.scores:
            step = area.left + area.width * turn / turns, foot + shift - scores[seat] * rise
            if step[1] != y or turn == turns:
                canvas.line((x, y), (step[0], y), width, ink)
                canvas.line((step[0], y), step, width, ink)
                x, y = step
        canvas.icon(MARKS[seat], (x + 12 + 7 * (index % 3), y), 12, colour)
