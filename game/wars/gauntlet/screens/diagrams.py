"""A perk's picture: a few squares of floor, drawn from its rows of marks."""

import math

from engine.hud.canvas import Canvas
from engine.rect import Point, Rect
from game.common.widgets import ARROW, CHEVRON, NEON, NIGHT, PANEL, RULE, STRONG, TEXT
from game.wars.client import colours
from game.wars.client.hud import icons
from game.wars.rules.hulls import HOOK, MINE

SIDE = 5  # squares
SHIP = colours.RACERS[1]
STROKES = {  # with their colour, and whether they run across
    "|": (colours.DANGER, False),
    "-": (colours.DANGER, True),
    "!": (colours.PARRY, False),
}
CHEVRONS = {"^": 0, ">": 1, "v": 2}


def paint_diagram(canvas: Canvas, centre: Point, square: float, picture: str) -> None:
    canvas.box(Rect.around(centre, SIDE * square + 4, SIDE * square + 4), NIGHT, radius=6)
    rows = picture.split("/")
    rows = ["." * SIDE] * ((SIDE - len(rows) + 1) // 2) + rows + ["." * SIDE] * SIDE
    for y, row in enumerate(rows[:SIDE]):
        for x, mark in enumerate(row):
            at = centre[0] + (x - 2) * square, centre[1] + (y - 2) * square
            canvas.box(Rect.around(at, square - 2, square - 2), PANEL.toward(RULE, 0.3), radius=2)
            _paint_mark(canvas, at, square, mark)


def _paint_mark(canvas: Canvas, at: Point, square: float, mark: str) -> None:
    """You are A, or R facing right, or P parrying, and a is where you were. Ships are the rest."""
    x, y = at
    if mark in STROKES:
        colour, is_across = STROKES[mark]
        size = (square, 3) if is_across else (3, square)
        canvas.box(Rect.around(at, *size).grown(2), colour.faded(0.5), blur=6)
        canvas.box(Rect.around(at, *size), colour.toward(TEXT, 0.3))
    elif mark in "ARPa":
        turned = math.pi / 2 * (mark == "R")
        canvas.icon(ARROW, at, square * 0.72, NEON.faded(0.35) if mark == "a" else TEXT, turned)
        if mark == "P":
            canvas.disc(at, square * 0.62, colours.PARRY, outline=2)
    elif mark in "s*zb":  # whole, hit, stunned, and hit from behind
        if mark != "s":
            glow = colours.STUN if mark == "z" else colours.DANGER
            canvas.disc(at, square * 0.6, glow.faded(0.5), blur=square / 2)
            canvas.disc(at, square * 0.52, glow.toward(TEXT, 0.4), outline=1.6)
        canvas.icon(icons.HULL_SHAPES["gunner"], at, square * 0.62, SHIP, math.pi * (mark != "b"))
    elif mark == "x":
        for slant in (-0.3 * square, 0.3 * square):
            canvas.line((x - slant, y - abs(slant)), (x + slant, y + abs(slant)), 3, SHIP)
    elif mark in CHEVRONS:
        canvas.icon(CHEVRON, at, square * 0.55, NEON, CHEVRONS[mark] * math.pi / 2)
    elif mark in "mh":
        icons.paint_gear(canvas, at, MINE if mark == "m" else HOOK, square * 0.7, colours.ROUNDS)
    elif mark == "g":
        canvas.icon(icons.GEM, at, square * 0.8, colours.GEM)
    elif mark == "~":
        canvas.disc(at, square * 0.16, colours.STUN, blur=2)
    elif mark == "#":
        canvas.box(Rect.around(at, square - 2, square - 2), RULE.toward(TEXT, 0.25), radius=2)
    elif mark.isdigit():
        canvas.text(f"×{mark}", at, STRONG._replace(size=square * 0.7), colours.GEM, align=0.5)
