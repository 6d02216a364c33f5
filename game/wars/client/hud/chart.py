"""The chart: the floor all round you.

It is painted with north up, on a HUD of its own, which turns and slides with you as a whole.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine import Colour
from engine.hud.canvas import Canvas
from engine.hud.hud import Hud
from engine.rect import Point, Rect
from game.common.settings import Settings
from game.common.widgets import CHEVRON, NEON, NIGHT, PANEL, RULE, TEXT
from game.wars.client import colours
from game.wars.client.hud import floor, icons
from game.wars.client.themes import theme_of
from game.wars.client.view.motion import QUARTER_TURN, Pose
from game.wars.knowledge.escapes import danger_in
from game.wars.knowledge.recalling import Recall, freshness
from game.wars.knowledge.report import Report
from game.wars.rules.arena import IN_VIEW_BIT, Arena
from game.wars.rules.optics import absolute, relative
from game.wars.rules.snapshot import Box, Place
from game.wars.rules.terms import NORTH

SMALLEST_SQUARE = 12.5  # at which a whole arena is shown. A larger one moves with you
USUAL_SQUARE = 16.5
FLOOR = PANEL.toward(RULE, 0.16)
SOLID = Colour.hex(0x39445E)


def has_chart(report: Report, settings: Settings) -> bool:
    if settings.instrument != "auto":
        return settings.instrument == "chart"
    options = report.options
    return options.is_tactics or options.rules != "race" or not report.arena.is_hall


class Marks(NamedTuple):
    """What the chart shows beside a report."""

    recall: Recall
    box: Box | None  # all that has been seen of the hint box
    fell_at: Place | None


class Window(NamedTuple):
    """The part of the arena that the chart shows once it has come to rest."""

    square: float
    middle: Point
    up: int  # a facing
    reach: Point  # squares to the side and ahead

    def point(self, x: float, y: float) -> Point:
        return (x + 0.5) * self.square, (y + 0.5) * self.square

    def on_rim(self, x: float, y: float) -> Point | None:
        """Where to mark a square that is off the chart."""
        ahead, right = relative(self.up, x - self.middle[0], y - self.middle[1])
        if (beyond := max(abs(right) / self.reach[0], abs(ahead) / self.reach[1])) <= 1.001:
            return None
        east, south = absolute(self.up, ahead / beyond, right / beyond)
        return self.point(self.middle[0] + east, self.middle[1] + south)


def paint_chart(
    hud: Hud,
    report: Report,
    marks: Marks,
    viewpoint: Pose,
    is_north_up: bool,
) -> None:
    window = _window_of(
        hud.screen,
        hud.scale,
        report.arena,
        report.you.place,
        NORTH if is_north_up else report.you.facing,
    )
    *_, width, height = hud.screen
    x, y = window.point(*_middle(report.arena, viewpoint[:2], min(window.reach)))
    hud.shift = round((width / 2 - x) * hud.scale), round((height / 2 - y) * hud.scale)
    hud.angle = 0 if is_north_up else -viewpoint.heading
    hud.show(_paint_ground, window.square, report.arena)
    hud.show(_paint_turn, window, report, marks)
    hud.show(_paint_racers, window, report)


@lru_cache(maxsize=8)
def _window_of(area: Rect, scale: float, arena: Arena, you: Place, up: int) -> Window:
    square = min(area.width, area.height) / (max(arena.width, arena.height) - 2)
    is_whole = square >= SMALLEST_SQUARE
    square = max(int((square if is_whole else USUAL_SQUARE) * scale), 1) / scale
    reach = max(area.width / square - 1, 1) / 2, max(area.height / square - 1, 1) / 2
    return Window(square, _middle(arena, you, min(reach)), up, reach)


def _middle(arena: Arena, you: Point, reach: float) -> Point:
    """As near to you as it can be without showing what is outside the arena."""
    x, y = ((side - 1) / 2 for side in (arena.width, arena.height))
    across, down = max(x - 1 - reach, 0), max(y - 1 - reach, 0)
    return min(max(you[0], x - across), x + across), min(max(you[1], y - down), y + down)


def paint_surround(canvas: Canvas, area: Rect) -> None:
    canvas.box(area.grown(2), NIGHT.faded(0.94), radius=4)
    canvas.box(area.grown(2), RULE, radius=4, outline=1.4)


def _paint_ground(canvas: Canvas, square: float, arena: Arena) -> None:
    inside = Rect(square, square, (arena.width - 2) * square, (arena.height - 2) * square)
    solid = SOLID.toward(theme_of(arena).edge, 0.1)
    canvas.box(inside.grown(square / 3), solid)
    canvas.box(inside, FLOOR)
    for column in range(2, arena.width - 1):
        canvas.box(inside._replace(left=column * square, width=0.5), NIGHT)
    for row in range(2, arena.height - 1):
        canvas.box(inside._replace(top=row * square, height=0.5), NIGHT)
    for x, y, across, down in (floor.blocks_of(arena) * square).T.tolist():
        canvas.box(Rect.around((x + square / 2, y + square / 2), across, down), solid)


def _paint_turn(canvas: Canvas, window: Window, report: Report, marks: Marks) -> None:
    options, square, upright = report.options, window.square, window.up * QUARTER_TURN
    _paint_field_of_view(canvas, window, report)
    if marks.box:
        _paint_box(canvas, window, marks.box, report.arena)
    floor.paint_danger(canvas, window.point, square, danger_in(report))
    floor.paint_fixtures(
        canvas, window.point, square, floor.vents_of(report.arena), report.drums, report.mines
    )
    in_sight = ((crate, place, report.turn) for crate, place in enumerate(report.crates) if place)
    for crate, place, turn in (*marks.recall.crates, *in_sight):
        kind, opacity = options.crate_kinds[crate], 0.3 + 0.7 * freshness(turn, report.turn) ** 2
        icons.paint_crate(
            canvas, window.point(*place), kind, square / 19, square, opacity, window.up
        )
    if report.gem:
        canvas.icon(icons.GEM, window.point(*report.gem), square * 0.8, colours.GEM, upright)
    if marks.fell_at:
        x, y = window.on_rim(*marks.fell_at) or window.point(*marks.fell_at)
        for slant in (-4, 4):
            canvas.line((x - 4, y - slant), (x + 4, y + slant), 2.4, TEXT)
    for seat, racer, turn in marks.recall.racers:
        at, shape = window.point(racer.x, racer.y), icons.HULL_SHAPES[options.seat_hulls[seat].name]
        colour = colours.RACERS[seat].faded(0.1 + 0.5 * freshness(turn, report.turn))
        canvas.icon(shape, at, square * 0.55, colour, racer.facing * QUARTER_TURN)
        canvas.disc(at, square * 0.48, colour, outline=1)


def _paint_field_of_view(canvas: Canvas, window: Window, report: Report) -> None:
    arena, you, square = report.arena, report.you, window.square
    is_seen = np.zeros(arena.is_open.shape, bool)
    pose = 4 * int(arena.square_at(np.array(you.x), np.array(you.y))) + you.facing
    is_seen[arena.is_open] = arena.views[pose] & IN_VIEW_BIT
    changes = np.flatnonzero(np.diff(is_seen.ravel())) + 1  # the outer wall ends each row's runs
    for first, last in changes.reshape(-1, 2).tolist():
        y, x = divmod(first, arena.width)
        canvas.box(Rect(x * square, y * square, (last - first) * square, square), NEON.faded(0.11))


def _paint_box(canvas: Canvas, window: Window, box: Box, arena: Arena) -> None:
    """With a pointer on the rim, if it is off the chart."""
    west, north = max(box[0], 1), max(box[1], 1)
    east, south = min(box[2], arena.width - 2), min(box[3], arena.height - 2)
    if west > east or north > south:
        return
    area = Rect(west, north, east - west + 1, south - north + 1).scaled(window.square)
    canvas.box(area, colours.GEM.faded(0.18))
    canvas.box(area, colours.GEM, outline=1.6)
    x, y = window.middle
    nearest = min(max(x, west), east), min(max(y, north), south)
    if at := window.on_rim(*nearest):
        canvas.disc(at, 8, colours.GEM)
        canvas.icon(CHEVRON, at, 12, NIGHT, math.atan2(nearest[0] - x, y - nearest[1]))


def _paint_racers(canvas: Canvas, window: Window, report: Report) -> None:
    """One that is off the chart is its mark, on the rim."""
    size, upright, one_short = window.square, window.up * QUARTER_TURN, report.one_short()
    for seat, racer in enumerate(report.racers):
        if not (racer and racer.shield):
            continue
        colour, is_you = colours.RACERS[seat], seat == report.seat
        if rim := window.on_rim(racer.x, racer.y):
            canvas.disc(rim, 8, NIGHT)
            canvas.icon(icons.MARKS[seat], rim, 10, colour, upright)
            continue
        at = window.point(racer.x, racer.y)
        canvas.disc(at, size * 0.43, TEXT if is_you else NIGHT.faded(0.85))
        if racer.is_parrying:
            canvas.disc(at, size * 0.7, colours.PARRY, outline=2)
        elif racer.aimed and not is_you:
            canvas.disc(at, size * 0.66, colours.EYE_AIMED, outline=1.6)
        elif seat in report.options.sides[report.seat] and not is_you:
            canvas.disc(at, size * 0.62, TEXT, outline=1)
        shape = icons.HULL_SHAPES[report.options.seat_hulls[seat].name]
        shade = NIGHT if is_you else colour.faded(0.55 if racer.hot else 1)
        canvas.icon(
            shape, at, size * (0.62 if is_you else 0.84), shade, racer.facing * QUARTER_TURN
        )
        if seat in one_short:
            east, south = absolute(window.up, 0.8 * size, 0)
            canvas.icon(icons.CROWN, (at[0] + east, at[1] + south), 11, colours.GEM, upright)
