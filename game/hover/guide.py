"""How to play, on one illustrated screen."""

import math

from engine.colour import WHITE
from engine.hud.canvas import Canvas
from engine.rect import Point, Rect
from game.common.guide import paint_cards
from game.common.widgets import HEADING
from game.hover.colours import AQUA, CHERRY, CONSOLE, CREAM, GHOST, GRAPE, LIME, NAVY, SUN
from game.hover.controls import key_hints
from game.hover.emblems import CRAFT


def paint_guide(canvas: Canvas, area: Rect, keys: tuple[str, ...], _: object) -> None:
    cards = (
        (
            "You drift",
            _paint_drift,
            "Steering only turns the craft: it slides on the old way until you thrust. Turn early,"
            " and brake before a corner.",
        ),
        (
            "Bumps cost 5",
            _paint_bump,
            "You start with 1,000. A wall bounces you back and locks the controls for a moment."
            " Yellow and black walls slide, so time your run.",
        ),
        (
            "Race to the flags",
            _paint_flags,
            "Bubbles rise above them. Each second left adds 3 points, and your best run comes back"
            " as a ghost to race.",
        ),
    )
    paint_cards(canvas, area, cards, SUN, key_hints(keys))


def _paint_drift(canvas: Canvas, centre: Point) -> None:
    x, y = centre
    canvas.line((x - 24, y + 58), (x - 24, y - 4), 6, AQUA)
    canvas.line((x - 24, y - 4), (x + 100, y - 4), 6, AQUA)
    path = (
        (-66, 44, 0),
        (-66, 8, 0.7),
        (-58, -26, 1.6),
        (-18, -40, 1.8),
        (36, -36, 1.6),
        (84, -36, 1.57),
    )
    for index, (dx, dy, heading) in enumerate(path):
        canvas.icon(CRAFT, (x + dx, y + dy), 26, CONSOLE.faded(0.35 + 0.13 * index), heading)


def _paint_bump(canvas: Canvas, centre: Point) -> None:
    x, y = centre
    canvas.line((x - 100, y - 50), (x + 100, y - 50), 8, GRAPE)
    for step in range(-7, 5):
        canvas.disc((x - 10 + 10 * step, y - 38 + 10 * abs(step)), 2.5, CREAM)
    canvas.icon(CRAFT, (x + 46, y + 18), 30, CONSOLE, 0.75 * math.pi)
    canvas.text("−5", (x - 10, y + 22), HEADING, CHERRY.toward(WHITE, 0.25), align=0.5)


def _paint_flags(canvas: Canvas, centre: Point) -> None:
    x, y = centre
    for left in (x - 84, x + 52):
        canvas.line((left, y - 26), (left, y + 54), 4, CHERRY)
        for square in range(12):
            row, column = divmod(square, 4)
            area = Rect(left + 2 + 10 * column, y - 26 + 10 * row, 10, 10)
            canvas.box(area, WHITE if (row + column) % 2 else NAVY.toward(AQUA, 0.2))
    for ball in range(12):
        at = x + (4 + 2 * ball) * math.sin(2.4 * ball), y + 6 - 6 * ball
        canvas.disc(at, 5, (CHERRY, AQUA, SUN, LIME)[ball % 4])
    canvas.icon(CRAFT, (x - 24, y + 44), 28, GHOST.faded(0.5))
    canvas.icon(CRAFT, (x + 14, y + 34), 28, CONSOLE)
