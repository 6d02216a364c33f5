"""One person's HUD in a shared screen. Its instruments keep to the corners of their view."""

import math

from engine import Colour
from engine.hud.canvas import Canvas
from engine.hud.hud import Hud
from engine.rect import Point, Rect
from engine.stopwatch import part
from game.common.widgets import (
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
from game.wars.client.hud import banners, gauges, icons, log, perils, readiness
from game.wars.client.hud.dashboard import ControlHints, Dashboard
from game.wars.client.hud.layout import RADAR_RADIUS
from game.wars.knowledge.report import Report, Threat
from game.wars.rules import terms
from game.wars.rules.optics import RADAR_HALF_ANGLE
from game.wars.rules.terms import Action

MARGIN = 10
CARD_TOP = 33
CHART_SIDE = 1.45  # radii of the radar, which gives it twice the area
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
        radius = min(max(min(view.width * 0.24, view.height * 0.34), 76), RADAR_RADIUS)
        apex = view.right - MARGIN - radius * math.sin(RADAR_HALF_ANGLE), view.bottom - 24
        self._paint_damage(hud, view, now)
        hud.show(paint_surround, view, report.seat, self._names[report.seat], device)
        is_tactics, left = report.options.is_tactics, float(MARGIN + GAUGES[0])
        if is_tactics:
            left = self._paint_tools(hud, view, now)
        else:
            hud.show(paint_gauges, view, report.you.rounds, report.you.shield)
        if self.has_chart:
            side = CHART_SIDE * radius
            self._paint_chart(
                hud, Rect(view.right - MARGIN - side, view.bottom - MARGIN - side, side, side), now
            )
        else:
            hud.show(paint_backing, apex, radius)
            self._paint_radar(hud, apex, radius, now)
        if report.winner is not None:
            return
        peril = self._peril(report, prompts)
        if report.threats or peril.steps:
            instrument = MARGIN + radius * (CHART_SIDE if self.has_chart else 1.3)
            hud.show(paint_signs, view, left, instrument, report.threats, peril.steps)
        if prompts.countdown:
            hud.show(banners.paint_count, view.centre, prompts.countdown)
        self._paint_card(hud, report, peril, prompts, now)

    def _paint_card(
        self, hud: Hud, report: Report, peril: perils.Peril, prompts: ControlHints, now: float
    ) -> None:
        view, keys, options = hud.screen, prompts.keys, report.options
        if peril.lines:
            hud.show(perils.paint_warning, view, CARD_TOP, peril, self._names, SMALL)
        elif prompts.status and not prompts.countdown:
            hud.show(banners.paint_status, view, prompts.status, report.seat)
        elif report.under_gem:
            turns = terms.turns_until_reach(report.turn)
            hud.show(paint_gem, view, turns, "" if options.is_live else keys[Action.WAIT])
        elif prompts.countdown or report.turn <= (OPENING_TURNS if options.is_live else 1):
            rows = TACTICS_ROWS if options.is_tactics else (banners.CLASSIC_VERBS,)
            hud.show(paint_keys, view, tuple(banners.key_hints(keys, verbs) for verbs in rows))
        elif 0 <= now - self._news_came < NEWS_STAYS:
            hud.show(paint_news, view, self._news, self._names)

    def _paint_tools(self, hud: Hud, view: Rect, now: float) -> float:
        """Returns where they end, on the right."""
        shown = self._shown(now)
        height = 28 + readiness.ROW * len(shown.tools)
        area = Rect(MARGIN, view.bottom - MARGIN - height, 118, height)
        most = shown.report.options.full_shields[shown.report.seat]
        hud.show(readiness.paint_small_tools, area, shown.tools, shown.report.you.shield, most)
        return area.right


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


def paint_signs(
    canvas: Canvas,
    view: Rect,
    left: float,
    instrument: float,
    threats: tuple[Threat, ...],
    steps: tuple[perils.Step, ...],
) -> None:
    """Clear of the gauges, which end at `left`, and of the instrument's corner."""
    right = view.right - instrument
    x = min(view.centre[0], (left + right) / 2 if right - left < 260 else view.right)
    foot, side = (x, view.bottom - 4), (48, min(view.centre[1], view.bottom - instrument - 22))
    perils.paint_edges(canvas, view, threats, side, foot)
    perils.paint_steps(canvas, foot, (43, 30), steps)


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
    area = Rect(view.centre[0] - GAUGES[0] / 2, CARD_TOP, GAUGES[0], 54)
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
