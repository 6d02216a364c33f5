"""The score table."""

from typing import NamedTuple

from engine.hud.canvas import Canvas
from engine.rect import Rect
from game.common.palette import QUIET, RULE, TEXT
from game.common.widgets import LABEL, LARGE, STRONG
from game.wars.presentation import colours
from game.wars.presentation.hud import icons
from game.wars.presentation.marks import MARKS
from game.wars.rules.terms import GEMS_TO_WIN

HEADER_HEIGHT = 26
ROW_HEIGHT = 35


class Row(NamedTuple):
    seat: int
    name: str
    gems: int
    kills: int
    deaths: int


def paint_table(canvas: Canvas, area: Rect, rows: tuple[Row, ...]) -> None:
    roomy = area.width > 340
    name_font = STRONG._replace(size=21) if roomy else STRONG
    label = LABEL if roomy else LABEL._replace(tracking=0)
    gem_pitch = area.width * 0.054
    gems_x, kills_x, deaths_x = (area.left + area.width * share for share in (0.42, 0.745, 0.915))

    y = area.top + HEADER_HEIGHT / 2
    canvas.text("GEMS", (gems_x + 2 * gem_pitch, y), label, QUIET, align=0.5)
    canvas.text("KILLS", (kills_x, y), label, QUIET, align=0.5)
    canvas.text("DEATHS", (deaths_x, y), label, QUIET, align=0.5)
    for index, row in enumerate(rows):
        band, colour = _band(area, index), colours.RACERS[row.seat]
        y = band.centre[1]
        canvas.box(Rect(band.left, band.top, band.width, 0.5), RULE.faded(0.55))
        canvas.icon(MARKS[row.seat], (area.left + 8, y), 14, colour)
        canvas.text(row.name, (area.left + 21, y), name_font, colour)
        for gem in range(GEMS_TO_WIN):
            icon, shade = (icons.GEM, colours.GEM) if gem < row.gems else (icons.EMPTY_GEM, RULE)
            canvas.icon(icon, (gems_x + gem * gem_pitch, y - 1), gem_pitch * 0.9, shade)
        canvas.text(str(row.kills), (kills_x, y), LARGE, TEXT, align=0.5)
        canvas.text(str(row.deaths), (deaths_x, y), LARGE, TEXT, align=0.5)


def paint_flashes(canvas: Canvas, area: Rect, flashes: tuple[tuple[int, float], ...]) -> None:
    """Lights each row, given as its seat and a brightness, from behind."""
    for index, (seat, brightness) in enumerate(flashes):
        if brightness:
            band = _band(area, index)
            lit = Rect(band.left - 6, band.top + 2, band.width + 12, band.height - 3)
            canvas.box(lit, colours.RACERS[seat].faded(0.55 * brightness), radius=5)


def _band(area: Rect, index: int) -> Rect:
    return Rect(area.left, area.top + HEADER_HEIGHT + index * ROW_HEIGHT, area.width, ROW_HEIGHT)
