"""The score table."""

from itertools import groupby
from typing import NamedTuple

from engine.hud.canvas import Canvas
from engine.rect import Point, Rect
from game.common.widgets import (
    LABEL,
    LARGE,
    NAME,
    QUIET,
    RULE,
    SMALL,
    STRONG,
    TEXT,
    fitted,
    fitted_name,
)
from game.wars.client import colours
from game.wars.client.hud import icons
from game.wars.knowledge.report import Report
from game.wars.rules.options import Options

HEADER_HEIGHT = 26
ROW_HEIGHT = 35  # at most
MOST_PIPS = 5  # a longer game shows numbers
TEAM_WIDTH = 27
STAND_IN = "stand-in"  # in place of its temper or hull
TEMPER = LABEL._replace(tracking=0)


class Row(NamedTuple):
    seat: int
    name: str
    temper: str
    gems: int
    kills: int
    deaths: int
    total: int  # of its side
    is_one_short: bool
    shield: int | None = None  # in tactics, if it is known


def rows_of(
    report: Report, names: tuple[str, ...], tempers: tuple[str, ...], away: tuple[int, ...] = ()
) -> tuple[Row, ...]:
    """In seat order with each team together, until a hunt or an ending ranks them."""
    order = sorted(range(len(names)), key=report.options.sides.__getitem__)
    if report.winner is not None or not (report.options.has_gem or report.options.is_tactics):
        order = report.ranking()
    totals, short = report.totals(), report.one_short()
    shields: list[int | None] = [None] * len(names)
    if report.options.is_tactics:
        tempers = tuple(hull.name for hull in report.options.seat_hulls)
        shields = [0 if report.is_out(s) else r and r.shield for s, r in enumerate(report.racers)]
    tempers = tuple(STAND_IN if seat in away else each for seat, each in enumerate(tempers))
    return tuple(
        Row(s, names[s], tempers[s], *report.scores[s], totals[s], s in short, shields[s])
        for s in order
    )


def paint_table(canvas: Canvas, area: Rect, rows: tuple[Row, ...], options: Options) -> None:
    is_wide, is_tall = area.width > 340, len(rows) <= 4
    label = LABEL if is_wide else TEMPER
    has_pips = (
        options.to <= MOST_PIPS
        and options.rule_set.returns
        and not options.teams
        and (is_tall or is_wide or not any(row.temper for row in rows))
    )
    pitch = area.width * (0.054 if is_tall else 0.04)
    deaths_x, kills_x = (
        area.left + area.width * share for share in (0.915, 0.755 if is_wide else 0.745)
    )
    score_x = (kills_x - 26 if options.has_gem else deaths_x - 36) - (
        2.6 * pitch if has_pips else (26 if is_wide else 15)
    )

    y = area.top + HEADER_HEIGHT / 2
    canvas.text("GEMS" if options.has_gem else "KILLS", (score_x, y), label, QUIET, align=0.5)
    canvas.text("KILLS" if options.has_gem else "", (kills_x, y), label, QUIET, align=0.5)
    canvas.text(
        "SHIELD" if options.is_tactics else "DEATHS", (deaths_x, y), label, QUIET, align=0.5
    )
    if options.rule_set.returns and not has_pips:
        canvas.text(
            f"{'TEAMS' if options.teams else 'FIRST'} TO {options.to}", (area.left, y), label, QUIET
        )
    if options.teams:
        _paint_teams(canvas, area, rows, options)
    left = area.left + (TEAM_WIDTH if options.teams else 0)
    figures = LARGE if len(rows) <= 5 else SMALL
    for index, row in enumerate(rows):
        band = _band(area, index, len(rows))
        y, score = band.centre[1], row.gems if options.has_gem else row.kills
        canvas.box(Rect(left, band.top, band.right - left, 0.5), RULE.faded(0.55))
        room = score_x - (2.6 * pitch if has_pips else 10) - left
        _paint_name(canvas, Rect(left, band.top, room, band.height), row, is_wide and is_tall)
        if has_pips:
            _paint_pips(canvas, (score_x, y - 1), pitch, score, options)
        else:
            canvas.text(str(score), (score_x, y), figures, colours.GEM, align=0.5)
        canvas.text(
            str(row.kills) if options.has_gem else "", (kills_x, y), figures, TEXT, align=0.5
        )
        if options.is_tactics:
            _paint_shield(canvas, (deaths_x, y), row.shield, options.full_shields[row.seat])
        else:
            canvas.text(str(row.deaths), (deaths_x, y), figures, TEXT, align=0.5)


def _paint_shield(canvas: Canvas, centre: Point, shield: int | None, most: int) -> None:
    if not shield:
        canvas.text("?" if shield is None else "out", centre, SMALL, QUIET, align=0.5)
        return
    for lamp in range(most):
        at = centre[0] + (lamp - (most - 1) / 2) * min(13, 48 / most), centre[1]
        canvas.disc(at, 4.5 if most < 5 else 4, colours.SHIELD if lamp < shield else RULE)


def _paint_name(canvas: Canvas, area: Rect, row: Row, is_large: bool) -> None:
    """Its temper goes under it if there is the height, and otherwise beside it."""
    colour, x, y = colours.RACERS[row.seat], area.left + 21, area.centre[1]
    colour = colour.faded(0.4) if row.shield == 0 else colour
    is_under = bool(row.temper) and area.height >= ROW_HEIGHT - 1
    font = NAME if is_large and not is_under else STRONG._replace(size=min(18, area.height * 0.86))
    canvas.icon(icons.MARKS[row.seat], (area.left + 8, y), min(14, area.height * 0.7), colour)
    room = area.right - x - (17 if row.is_one_short else 0)
    is_marked = row.temper == STAND_IN  # which is never the part that is cut short
    mark = canvas.width_of(STAND_IN, TEMPER) + 5 if is_marked and not is_under else 0
    name = fitted_name(canvas, row.name, font, room - mark)
    temper = (
        row.temper
        if is_under
        else fitted(canvas, row.temper, TEMPER, room - canvas.width_of(name, font) - 4)
    )
    name_y = y - 6 if is_under else y
    end = canvas.text(name, (x, name_y), font, colour)
    if row.is_one_short:
        canvas.icon(icons.CROWN, (end + 10, name_y - 1), 14, colours.GEM)
    at = (x, y + 9) if is_under else (end + 5 + (17 if row.is_one_short else 0), y + 1)
    canvas.text(temper, at, TEMPER, colours.GEM if is_marked else QUIET)


def _paint_pips(canvas: Canvas, centre: Point, pitch: float, score: int, options: Options) -> None:
    full, empty = (icons.GEM, icons.EMPTY_GEM) if options.has_gem else (icons.KILL, icons.NO_KILL)
    for pip in range(options.to):
        icon, shade = (full, colours.GEM) if pip < score else (empty, RULE)
        canvas.icon(
            icon, (centre[0] + (pip - (options.to - 1) / 2) * pitch, centre[1]), pitch * 0.9, shade
        )


def _paint_teams(canvas: Canvas, area: Rect, rows: tuple[Row, ...], options: Options) -> None:
    """A bracket beside each team, with its total, in the colour of its first seat."""
    first = 0
    for side, members in groupby(rows, lambda row: options.sides[row.seat]):
        band, colour = _band(area, first, len(rows)), colours.RACERS[side[0]]
        bracket = Rect(area.left, band.top + 1, TEAM_WIDTH - 5, band.height * len(side) - 2)
        canvas.box(bracket, colour.faded(0.2), radius=5)
        canvas.box(bracket, colour.faded(0.8), radius=5, outline=1)
        canvas.text(str(next(members).total), bracket.centre, STRONG, TEXT, align=0.5)
        first += len(side)


def paint_flashes(canvas: Canvas, area: Rect, flashes: tuple[tuple[int, float], ...]) -> None:
    """Lights each row, given as its seat and a brightness, from behind."""
    for index, (seat, brightness) in enumerate(flashes):
        if brightness:
            band = _band(area, index, len(flashes))
            lit = Rect(band.left - 6, band.top + 2, band.width + 12, band.height - 3)
            canvas.box(lit, colours.RACERS[seat].faded(0.55 * brightness), radius=5)


def _band(area: Rect, index: int, rows: int) -> Rect:
    height = min(ROW_HEIGHT, (area.height - HEADER_HEIGHT + 6) / rows)
    return Rect(area.left, area.top + HEADER_HEIGHT + index * height, area.width, height)
