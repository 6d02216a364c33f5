"""The chart of tactics: the floor all round you, turned so that ahead is up."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from engine.hud.canvas import Canvas
from engine.rect import Point, Rect
from game.common.widgets import NIGHT, PANEL, RULE, TEXT
from game.wars.client import colours
from game.wars.client.hud import icons
from game.wars.client.hud.radar import OUTSIDE
from game.wars.client.themes import theme_of
from game.wars.knowledge.report import Report, Sighting
from game.wars.rules.arena import Arena
from game.wars.rules.hulls import MINE
from game.wars.rules.optics import relative
from game.wars.rules.snapshot import Danger, Place

SMALLEST_SQUARE = 13  # at which a whole arena is shown. A larger one moves with you
USUAL_SQUARE = 15.5


class Chart(NamedTuple):
    area: Rect
    middle: Point  # of the arena, at the middle of the area
    facing: int
    square: float

    @classmethod
    def of(cls, area: Rect, report: Report) -> "Chart":
        arena, you = report.arena, report.you
        square = min(area.width, area.height) / (max(arena.width, arena.height) - 2)
        if square >= SMALLEST_SQUARE:
            return cls(area, ((arena.width - 1) / 2, (arena.height - 1) / 2), you.facing, square)
        rows = round(area.height / USUAL_SQUARE) | 1
        return cls(area, you.place, you.facing, area.height / rows)

    def point(self, x: float, y: float) -> Point:
        ahead, right = relative(self.facing, x - self.middle[0], y - self.middle[1])
        return self.area.centre[0] + right * self.square, self.area.centre[1] - ahead * self.square

    def shows(self, place: Place | None) -> bool:
        return bool(place and self.area.grown(1 - self.square / 2).holds(self.point(*place)))


def paint_chart(canvas: Canvas, area: Rect, report: Report) -> None:
    chart, arena, options = Chart.of(area, report), report.arena, report.options
    _paint_ground(canvas, chart, arena)
    if report.box:
        west, north, east, south = report.box
        for x, y in np.argwhere(arena.is_open.T).tolist():
            if west <= x <= east and north <= y <= south and chart.shows((x, y)):
                canvas.box(_cell(chart, x, y), colours.GEM.faded(0.25))
    paint_floor(
        canvas,
        chart.point,
        chart.square,
        [each for each in report.danger if chart.shows(each.place)],
        filter(chart.shows, vents_of(arena)),
        filter(chart.shows, report.drums),
        filter(chart.shows, report.mines),
    )
    for place, kind in zip(report.crates, options.crate_kinds, strict=True):
        if place and chart.shows(place):
            icons.paint_crate(canvas, chart.point(*place), kind, chart.square / 20)
    if report.gem and chart.shows(report.gem):
        canvas.icon(icons.GEM, chart.point(*report.gem), chart.square * 0.8, colours.GEM)
    for seat, racer in enumerate(report.racers):
        if racer and racer.shield:
            _paint_racer(canvas, chart, report, seat, racer)


def vents_of(arena: Arena) -> list[Place]:
    return [(x, y) for x, y in arena.fixture_places()["vents"]]


def paint_floor(
    canvas: Canvas,
    point: Callable[[float, float], Point],
    square: float,
    danger: Iterable[Danger],
    vents: Iterable[Place],
    drums: Iterable[Place | None],
    mines: Iterable[Place],
) -> None:
    """For the chart, and for the view from above."""
    for place in {each.place for each in danger}:
        cell = Rect.around(point(*place), square - 1, square - 1)
        canvas.box(cell, colours.DANGER.faded(0.5))
        canvas.box(cell, colours.DANGER, outline=1)
    for x, y in (point(*place) for place in vents):
        for bar in (-0.24, 0, 0.24):
            canvas.box(Rect.around((x + bar * square, y), square / 8, square * 0.62), colours.VENT)
    for x, y in (point(*drum) for drum in drums if drum):
        canvas.box(
            Rect.around((x, y), square * 0.6, square * 0.76), colours.DRUM, radius=square / 5
        )
        for band in (-0.14, 0.14):
            canvas.box(Rect.around((x, y + band * square), square * 0.6, square / 14), NIGHT)
    for place in mines:
        icons.paint_gear(canvas, point(*place), MINE, square * 0.7, colours.DRUM)


def _cell(chart: Chart, x: int, y: int, share: float = 1) -> Rect:
    return Rect.around(chart.point(x, y), chart.square * share, chart.square * share)


def _paint_ground(canvas: Canvas, chart: Chart, arena: Arena) -> None:
    reach = math.ceil(max(chart.area.width, chart.area.height) / chart.square / 2)
    x, y = map(round, chart.middle)
    edge = theme_of(arena).edge
    for row in range(max(y - reach, 1), min(y + reach + 1, arena.height - 1)):
        for column in range(max(x - reach, 1), min(x + reach + 1, arena.width - 1)):
            if not chart.shows((column, row)):
                continue
            if arena.is_open[row, column]:
                canvas.box(_cell(chart, column, row, 0.93), PANEL.toward(RULE, 0.25))
            else:
                canvas.box(_cell(chart, column, row), OUTSIDE.toward(edge, 0.12))


def _paint_racer(canvas: Canvas, chart: Chart, report: Report, seat: int, racer: Sighting) -> None:
    """One that is off the chart is a small mark on its rim."""
    colour, size = colours.RACERS[seat], chart.square
    x, y = chart.point(racer.x, racer.y)
    if not chart.shows((racer.x, racer.y)):
        rim = chart.area.grown(-4)
        at = min(max(x, rim.left), rim.right), min(max(y, rim.top), rim.bottom)
        canvas.disc(at, 7, NIGHT)
        canvas.icon(icons.MARKS[seat], at, 9, colour)
        return
    canvas.disc((x, y), size * 0.46, NIGHT.faded(0.85))
    if seat == report.seat:
        canvas.box(Rect.around((x, y), size + 1, size + 1), TEXT, outline=1.2)
    elif racer.is_parrying:
        canvas.disc((x, y), size * 0.66, colours.PARRY, outline=2)
    shape = icons.HULL_SHAPES[report.options.seat_hulls[seat].name]
    shade = colour.faded(0.55) if racer.hot and seat != report.seat else colour
    canvas.icon(shape, (x, y), size * 0.84, shade, (racer.facing - chart.facing) % 4 * math.pi / 2)
