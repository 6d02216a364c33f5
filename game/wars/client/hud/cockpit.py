"""One person's HUD in a shared screen. Its instruments keep to the corners of their view."""

import math

from engine import Colour
from engine.hud.canvas import Canvas
from engine.hud.hud import Hud
from engine.rect import Point, Rect
from engine.stopwatch import part
from game.common.widgets import (
    CHEVRON,
    NIGHT,
    RULE,
    SMALL,
    STRONG,
    TEXT,
    Hint,
    hints,
    hints_width,
    plate,
)
from game.wars.client import colours
from game.wars.client.hud import banners, chart, gauges, icons, log, perils, readiness
from game.wars.client.hud.dashboard import ControlHints, Dashboard
from game.wars.client.hud.layout import RADAR_RADIUS
from game.wars.knowledge.escapes import Answer, escape_from
from game.wars.knowledge.report import Report, Threat
from game.wars.rules import terms
from game.wars.rules.optics import RADAR_HALF_ANGLE
from game.wars.rules.terms import AHEAD, Action

MARGIN = 10
GAUGES = (150, 48)
TACTICS_ROWS = (banners.TACTICS_VERBS[:3], banners.TACTICS_VERBS[3:])
NEWS_STAYS = 3.0
OPENING_TURNS = 12  # for which a live game goes on showing the keys


class Cockpit(Dashboard):
    _news: log.Line = ()
    _news_came = -math.inf

    def show(self, report: Report, now: float) -> None:
        super().show(report, now)
        own = (e for e in report.events if report.seat in (e.seat, e.victim))
        if lines := [line for event in own if (line := log.line_for(event, report))]:
            self._news = lines[-1]
            self._news_came = max(now, self._reveals)

    @part("hud")
    def paint_in(self, hud: Hud, now: float, prompts: ControlHints, device: str) -> None:
        report = self._shown(now).report
        view = hud.screen
        keys = prompts.keys
        radius = min(max(min(view.width * 0.24, view.height * 0.34), 76), RADAR_RADIUS)
        apex = view.right - MARGIN - radius * math.sin(RADAR_HALF_ANGLE), view.bottom - 24
        self._paint_damage(hud, view, now)
        hud.show(paint_surround, view, report.seat, self._names[report.seat], device)
        if is_tactics := report.options.is_tactics:
            self._paint_tactics(hud, view, 1.15 * radius, now)
        else:
            hud.show(paint_backing, apex, radius)
            hud.show(paint_gauges, view, report.you.rounds, report.you.shield)
            self._paint_radar(hud, apex, radius, now)
        if report.winner is not None:
            return
        is_opening = report.turn <= (OPENING_TURNS if report.options.is_live else 1)
        if is_tactics and (lines := perils.lines_for(report)):
            hud.show(paint_warning, view, report.threats, lines[0], self._names, ())
        elif report.threats:
            can_step = escape_from(report).answer is Answer.STEP
            way_out = banners.answers_to(report, keys) if can_step else ()
            line = (report.threats[0].seat, log.threat_text(report.threats[0]))
            hud.show(paint_warning, view, report.threats, line, self._names, way_out)
        elif is_opening or prompts.countdown:
            rows = TACTICS_ROWS if is_tactics else (banners.CLASSIC_VERBS,)
            hud.show(paint_keys, view, tuple(banners.key_hints(keys, verbs) for verbs in rows))
        elif 0 <= now - self._news_came < NEWS_STAYS:
            hud.show(paint_news, view, self._news, self._names)
        if report.under_gem:
            turns = terms.turns_until_reach(report.turn)
            above = view._replace(height=view.height - (40 if is_tactics else 0))
            hud.show(paint_gem, above, turns, "" if report.options.is_live else keys[Action.WAIT])
        if prompts.countdown:
            hud.show(banners.paint_count, view.centre, prompts.countdown)
        elif prompts.status:
            hud.show(banners.paint_status, view, prompts.status, report.seat)

    def _paint_tactics(self, hud: Hud, view: Rect, side: float, now: float) -> None:
        report, _, _, tools, _ = self._shown(now)
        height = 28 + readiness.ROW * len(tools)
        area = Rect(MARGIN, view.bottom - MARGIN - height, 118, height)
        most = report.options.full_shields[report.seat]
        hud.show(readiness.paint_small_tools, area, tools, report.you.shield, most)
        area = Rect(view.right - MARGIN - side, view.bottom - MARGIN - side, side, side)
        hud.show(plate, area.grown(4), RULE, 1, 6)
        hud.show(chart.paint_chart, area, self._report)


def paint_surround(canvas: Canvas, view: Rect, seat: int, name: str, device: str) -> None:
    """What never changes: a frame and a tab in the person's colour."""
    colour = colours.RACERS[seat]
    width = canvas.width_of(name, STRONG) + canvas.width_of(device, SMALL)
    canvas.box(view, colour, outline=2.5)
    canvas.box(Rect(0, 0, width + 50, 27), colour)
    canvas.icon(icons.MARKS[seat], (16, 14), 15, NIGHT)
    canvas.text(
        device, (canvas.text(name, (29, 14), STRONG, NIGHT) + 10, 15), SMALL, NIGHT.faded(0.75)
    )
    gauges.paint_sights(canvas, view)


def paint_backing(canvas: Canvas, apex: Point, radius: float) -> None:
    with canvas.wedge(apex, radius, RADAR_HALF_ANGLE):
        canvas.box(Rect(apex[0] - radius, apex[1] - radius, 2 * radius, radius), NIGHT.faded(0.92))


def paint_gauges(canvas: Canvas, view: Rect, rounds: int, shield: int) -> None:
    area = Rect(MARGIN, view.bottom - MARGIN - GAUGES[1], *GAUGES)
    plate(canvas, area, colours.DANGER if shield <= terms.HIT_COST else RULE, radius=8)
    rows = (
        (rounds, terms.MAX_ROUNDS, 1, colours.ROUNDS),
        (shield, terms.MAX_SHIELD, terms.HIT_COST, colours.SHIELD),
    )
    for row, (value, most, per_cell, colour) in enumerate(rows):
        y = area.top + 14 + 20 * row
        pitch = (area.width - 44) * per_cell / most
        canvas.text(str(value), (area.left + 28, y), STRONG, colour, align=1)
        for cell in range(most // per_cell):
            shade = colour if cell * per_cell < value else RULE.faded(0.5)
            canvas.box(Rect(area.left + 36 + cell * pitch, y - 6, pitch - 2, 12), shade, radius=1.5)


def _pill(canvas: Canvas, centre: Point, width: float, edge: Colour, height: float = 30) -> Rect:
    plate(canvas, area := Rect.around(centre, width + 24, height), edge, radius=min(height / 2, 15))
    return area


def paint_warning(
    canvas: Canvas,
    view: Rect,
    threats: tuple[Threat, ...],
    line: log.Line,
    names: tuple[str, ...],
    way_out: tuple[Hint, ...],
) -> None:
    x, y = view.centre
    canvas.box(view.grown(-2.5), colours.DANGER.faded(0.8), outline=4)
    width = log.line_width(canvas, line, names, SMALL)
    answer = way_out and hints_width(canvas, way_out) + 12
    area = _pill(canvas, (x, 48), width + (answer or 0), colours.DANGER)
    log.write_line(canvas, line, names, (area.left + 12, 48), SMALL, TEXT)
    hints(canvas, way_out, (area.left + width + 24, 48))
    for angle in (threat.bearing * math.pi / 2 for threat in threats if threat.bearing != AHEAD):
        at = x + view.width * 0.3 * math.sin(angle), y - view.height * 0.2 * math.cos(angle)
        canvas.icon(CHEVRON, at, 40, colours.DANGER, angle)


def paint_keys(canvas: Canvas, view: Rect, rows: tuple[tuple[Hint, ...], ...]) -> None:
    for number, keys in enumerate(rows):
        centre = view.centre[0], 48 + 35 * number
        _pill(canvas, centre, hints_width(canvas, keys), RULE, 32)
        hints(canvas, keys, centre, align=0.5)


def paint_news(canvas: Canvas, view: Rect, line: log.Line, names: tuple[str, ...]) -> None:
    area = _pill(canvas, (view.centre[0], 48), log.line_width(canvas, line, names, SMALL), RULE)
    log.write_line(canvas, line, names, (area.left + 12, 48), SMALL, TEXT)


def paint_gem(canvas: Canvas, view: Rect, turns_to_go: int, wait_key: str) -> None:
    """The gem's wait, as a pip for each turn of it."""
    area = Rect(MARGIN, view.bottom - 2 * MARGIN - GAUGES[1] - 50, GAUGES[0], 54)
    plate(canvas, area, colours.GEM, radius=8)
    canvas.icon(icons.GEM, (area.left + 19, area.top + 15), 17, colours.GEM)
    words = f"In reach in {turns_to_go}" if turns_to_go else "In reach"
    canvas.text(words, (area.left + 34, area.top + 16), STRONG, colours.GEM)
    for pip in range(terms.TURNS_OUT_OF_REACH):
        shade = colours.GEM if pip < turns_to_go else RULE
        canvas.disc((area.left + 15 + 12 * pip, area.top + 39), 4, shade)
    hints(
        canvas,
        [((wait_key,), "wait") if wait_key else ((), "stay here")],
        (area.left + 66, area.top + 39),
    )
