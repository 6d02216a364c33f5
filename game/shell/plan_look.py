"""Paints a plan beside a menu."""

import math

import numpy as np
from PIL import Image

from engine.hud.canvas import Canvas
from engine.rect import Rect
from game.common import goals
from game.common.plan import Plan
from game.common.text import plain
from game.common.widgets import (
    ALARM,
    ARROW,
    LARGE,
    NIGHT,
    QUIET,
    SMALL,
    TEXT,
    fitted,
    paragraph,
    plate,
    wrap,
)
from game.shell.menu_look import MARGIN, MenuLayout

WIDEST = 400
GAP = 10


def making_room(screen: Rect, layout: MenuLayout) -> MenuLayout:
    """Moves a centred menu to the left, so that it and the plan are centred together."""
    width = min(screen.width - layout.area.width - 2 * MARGIN - 3 * GAP, WIDEST)
    return layout._replace(area=layout.area._replace(left=layout.area.left - (width + GAP) / 2))


def paint_plan(canvas: Canvas, screen: Rect, layout: MenuLayout, plan: Plan) -> None:
    left = layout.area.right + MARGIN + GAP
    width, rows = screen.width - layout.area.left + MARGIN - left, len(plan.rows)
    columns, lines = (
        len(plan.rows[0]) if rows else 1,
        wrap(canvas, plan.problem or plan.caption, SMALL, width - 28),
    )
    words_height = 21 * len(lines) + (8 if lines else 0) + goals.HEIGHT * len(plan.goals)
    room = min(width - 28, screen.height - 190 - words_height)
    pixels = max(int(room * canvas.scale / max(columns, rows)), 1)
    square = pixels / canvas.scale
    height = 68 + rows * square + words_height
    card = Rect(left, layout.area.centre[1] - height / 2, width, height)
    canvas.box(card, NIGHT.faded(0.8), radius=14)
    plate(canvas, card, plan.colour, radius=14)
    title = fitted(canvas, plain(plan.title), LARGE, width - 28)
    canvas.text(title, (card.centre[0], card.top + 28), LARGE, TEXT, align=0.5)

    area = Rect(
        card.centre[0] - columns * square / 2, card.top + 52, columns * square, rows * square
    )
    if rows:
        canvas.picture(
            (plan.rows, pixels), lambda: _walls(plan.rows, pixels), area.centre, plan.colour
        )
    for x, y, ink in plan.spots:
        canvas.disc(
            (area.left + (x + 0.5) * square, area.top + (y + 0.5) * square), square / 3, ink
        )
    words, colour = (
        (plan.problem, ALARM) if plan.problem else (plan.caption, QUIET.toward(TEXT, 0.4))
    )
    below = Rect(left + 14, area.bottom + (10 if rows else 0), width - 28, 0)
    paragraph(canvas, words, below, SMALL, colour)
    top = card.bottom - 12 - goals.HEIGHT * len(plan.goals)
    goals.paint_goals(canvas, plan.goals, (left + 14, top), width - 24)
    if plan.you:
        x, y, facing = plan.you
        at, size = (area.left + (x + 0.5) * square, area.top + (y + 0.5) * square), max(square, 12)
        canvas.disc(at, size, TEXT.faded(0.3), blur=size)
        canvas.icon(ARROW, at, size, TEXT, facing * math.pi / 2)


def _walls(rows: tuple[str, ...], pixels: int) -> Image.Image:
    """Dim, with a bright edge wherever they meet the floor."""
    solid = (
        np.array([[mark == "#" for mark in row] for row in rows])
        .repeat(pixels, 0)
        .repeat(pixels, 1)
    )
    edge = max(pixels // 10, 1)
    around = np.lib.stride_tricks.sliding_window_view(np.pad(solid, edge, "edge"), solid.shape)
    return Image.fromarray(np.select([around.all(axis=(0, 1)), solid], [56, 235]).astype(np.uint8))
