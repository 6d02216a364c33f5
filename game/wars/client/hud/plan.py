"""The arena from above, with everything that no racer can see all of."""

import math
from itertools import groupby
from typing import NamedTuple

import numpy as np

from engine.hud.canvas import Canvas
from engine.rect import Point, Rect
from game.common.widgets import ARROW, NIGHT, PANEL, QUIET, RULE, SMALL, STRONG, TEXT, paragraph
from game.wars.client import colours
from game.wars.client.hud import floor, icons
from game.wars.client.themes import theme_of
from game.wars.client.view.motion import QUARTER_TURN, Pose
from game.wars.knowledge.report import Report
from game.wars.rules import terms
from game.wars.rules.arena import IN_VIEW_BIT, ON_RADAR_BIT, Arena
from game.wars.rules.events import SHOTS
from game.wars.rules.optics import PILLAR
from game.wars.rules.options import Options
from game.wars.rules.snapshot import Snapshot
from game.wars.rules.terms import Kind

TOP = 86  # leaves room for the replay's controls


class Scale(NamedTuple):
    """Maps the arena onto the screen."""

    area: Rect  # the open squares
    square: float

    @classmethod
    def within(cls, view: Rect, arena: Arena) -> "Scale":
        columns, rows = arena.width - 2, arena.height - 2
        square = min((view.height - TOP - 10) / rows, (view.width - 440) / columns)
        width = columns * square
        return cls(Rect(view.centre[0] - width / 2, TOP, width, rows * square), square)

    def point(self, x: float, y: float) -> Point:
        return self.area.left + (x - 0.5) * self.square, self.area.top + (y - 0.5) * self.square


def paint_arena(canvas: Canvas, view: Rect, arena: Arena) -> None:
    paint_walls(canvas, Scale.within(view, arena).area, arena)


def paint_walls(canvas: Canvas, area: Rect, arena: Arena) -> Scale:
    """As large as will fit in the area."""
    columns, rows = arena.width - 2, arena.height - 2
    square = min(area.width / columns, area.height / rows)
    plan = Scale(Rect.around(area.centre, columns * square, rows * square), square)
    canvas.box(plan.area, PANEL)
    canvas.box(plan.area.grown(2), theme_of(arena).edge, outline=2)
    for y, x in (np.argwhere(arena.kinds[1:-1, 1:-1]) + 1).tolist():
        side, radius = (0.8, plan.square / 8) if arena.kinds[y, x] == PILLAR else (1, 0)
        block = Rect.around(plan.point(x, y), plan.square * side, plan.square * side)
        canvas.box(block, RULE, radius=radius)
    return plan


def paint_plan(
    canvas: Canvas,
    view: Rect,
    report: Report,
    board: Snapshot,
    poses: tuple[Pose | None, ...],
    names: tuple[str, ...],
) -> None:
    plan = Scale.within(view, report.arena)
    mark = max(0.85 * plan.square, 13)
    for seat, (west, north, east, south) in enumerate(board.boxes):
        left, top = plan.point(max(west, 1) - 0.5, max(north, 1) - 0.5)
        right, bottom = plan.point(
            min(east, report.arena.width - 2) + 0.5, min(south, report.arena.height - 2) + 0.5
        )
        area = Rect(left, top, right - left, bottom - top).grown(
            -seat * plan.square / 3 / len(names)
        )
        canvas.box(area, colours.RACERS[seat].faded(0.07))
        canvas.box(area, colours.RACERS[seat].faded(0.8), outline=1.2)
    floor.paint_danger(canvas, plan.point, plan.square, board.danger)
    floor.paint_fixtures(
        canvas, plan.point, plan.square, floor.vents_of(report.arena), board.drums, board.mines
    )
    _paint_blows(canvas, plan, report)
    for place, kind in zip(board.crates, report.options.crate_kinds, strict=True):
        if place:
            icons.paint_crate(canvas, plan.point(*place), kind, mark * 0.055)
    if board.gem:
        canvas.disc(plan.point(*board.gem), mark * 0.6, colours.GEM.faded(0.4), blur=mark)
        canvas.icon(icons.GEM, plan.point(*board.gem), mark * 0.9, colours.GEM)

    for seat, pose in enumerate(poses):
        if pose and board.racers[seat].shield:
            x, y = centre = plan.point(pose.x, pose.y)
            if board.racers[seat].aimed:
                canvas.disc(centre, mark * 0.8, colours.EYE_AIMED, outline=1.6)
            canvas.disc(centre, mark * 0.5, PANEL.faded(0.75))  # parts it from a gem overhead
            if board.racers[seat].is_parrying:
                canvas.disc(centre, mark * 0.7, colours.PARRY, outline=2)
            shape = icons.HULL_SHAPES[report.options.seat_hulls[seat].name]
            canvas.icon(shape, centre, mark, colours.RACERS[seat], pose.heading % math.tau)
            if icons.MARKS[seat] is not ARROW:
                corner = x + mark * 0.45, y - mark * 0.45
                canvas.icon(icons.MARKS[seat], corner, mark * 0.42, colours.RACERS[seat])
    _paint_gauges(canvas, plan.area, board, names, report.options)


def _paint_blows(canvas: Canvas, plan: Scale, report: Report) -> None:
    """A line for each attack of the turn, a ring for each hit or burst, and a cross for a kill."""
    for event in report.events:
        if event.kind in (*SHOTS, Kind.ATTACK) and event.range:
            start, end = (
                plan.point(*event.place),
                plan.point(
                    *Pose(*event.place, event.facing * QUARTER_TURN).ahead(event.range - 0.4)[:2]
                ),
            )
            colour = colours.RACERS[event.seat]
            canvas.line(start, end, 9, colour.faded(0.4), blur=8)
            canvas.line(start, end, 2.4, colour.toward(TEXT, 0.4))
        if event.kind in (Kind.HIT, Kind.KILL, Kind.BURST):
            (x, y), radius = plan.point(*event.impact), max(plan.square, 13) * 0.6
            canvas.disc((x, y), radius, colours.HOT.faded(0.45), blur=radius)
            canvas.disc((x, y), radius, TEXT, outline=1.6)
            if event.kind is Kind.KILL and event.victim is not None:
                canvas.icon(icons.MARKS[event.victim], (x, y), radius, colours.RACERS[event.victim])
                for slant in (-0.7 * radius, 0.7 * radius):
                    canvas.line((x - slant, y - abs(slant)), (x + slant, y + abs(slant)), 2, TEXT)


def paint_veil(canvas: Canvas, view: Rect, arena: Arena, board: Snapshot, seat: int) -> None:
    """Lights what is in a seat's view, and darkens what is neither there nor on its radar."""
    plan, you = Scale.within(view, arena), board.racers[seat]
    square = int(arena.square_at(np.array(you.x), np.array(you.y)))
    views = np.zeros(arena.is_open.shape, np.uint8)
    views[arena.is_open] = arena.view(
        np.array([4 * square + you.facing]), np.arange(arena.squares)[None]
    )[0]
    views[you.y, you.x] = IN_VIEW_BIT
    if board.gem:  # which the radar never shows
        views[board.gem[::-1]] &= IN_VIEW_BIT
    shades = np.select([views & IN_VIEW_BIT > 0, views & ON_RADAR_BIT == 0], [1, 2], 0)
    for y, row in enumerate(shades[1:-1, 1:-1].tolist(), 1):
        x = 1
        for shade, run in groupby(row):
            left, top = plan.point(x - 0.5, y - 0.5)
            x += (length := len(list(run)))
            if shade:
                colour = NIGHT.faded(0.68) if shade == 2 else colours.RACERS[seat].faded(0.22)
                canvas.box(Rect(left, top, length * plan.square, plan.square), colour)
    words = "Lit squares are in its view, and dark ones not even on its radar"
    paragraph(
        canvas, words, Rect(plan.area.left - 190, plan.area.bottom - 66, 176, 0), SMALL, QUIET
    )


def _paint_gauges(
    canvas: Canvas, hall: Rect, board: Snapshot, names: tuple[str, ...], options: Options
) -> None:
    """Four racers stand to a column, and a legend takes what room is left."""
    for seat, racer in enumerate(board.racers):
        left, y = hall.left - 190 if seat < 4 else hall.right + 28, hall.top + 12 + seat % 4 * 64
        canvas.icon(icons.MARKS[seat], (left + 7, y), 14, colours.RACERS[seat])
        canvas.text(names[seat], (left + 21, y), STRONG, colours.RACERS[seat])
        gauges = (
            (racer.rounds, terms.MAX_ROUNDS, colours.ROUNDS, "rounds"),
            (racer.shield, options.full_shields[seat], colours.SHIELD, "shield"),
        )[options.is_tactics :]
        for row, (value, most, colour, name) in enumerate(gauges, 1):
            canvas.box(Rect(left, y + 17 * row - 2, 84, 6), RULE)
            if value:
                canvas.box(Rect(left, y + 17 * row - 2, 84 * value / most, 6), colour)
            canvas.text(f"{value} {name}", (left + 92, y + 17 * row + 1), SMALL, QUIET)

    left, y = hall.right + 28, hall.top + 12 + max(len(names) - 4, 0) * 64
    if board.gem:
        waits = terms.turns_until_reach(board.turn)
        canvas.icon(icons.GEM, (left + 8, y), 16, colours.GEM)
        canvas.text(f"In reach in {waits}" if waits else "In reach", (left + 26, y), SMALL, TEXT)
        canvas.box(Rect(left, y + 20, 16, 16), QUIET, outline=1.2)
        canvas.text("A racer’s hint box", (left + 26, y + 28), SMALL, QUIET)
    else:
        y -= 56
    canvas.disc((left + 8, y + 56), 9, colours.EYE_AIMED, outline=1.6)
    canvas.text("Locked" if options.is_tactics else "Aimed", (left + 26, y + 56), SMALL, QUIET)
    for row, kind in enumerate(options.rule_set.crates, 3):
        icons.paint_crate(canvas, (left + 8, y + 28 * row), kind, 1.1)
        canvas.text(f"Crate of {kind.name}", (left + 26, y + 28 * row), SMALL, QUIET)
