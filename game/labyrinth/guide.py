"""How to play, on one illustrated screen."""

import math

from engine import Colour
from engine.hud.canvas import Canvas
from engine.rect import Point, Rect
from game.common.guide import paint_cards
from game.common.widgets import QUIET, TEXT
from game.labyrinth.controls import key_hints
from game.labyrinth.emblems import ARROW, FLAME, THUMB
from game.labyrinth.view.props import EMBER, HINT, MARKER

WOOD, STONE = Colour.hex(0xB8854A), Colour.hex(0x5C5448)


def paint_guide(canvas: Canvas, area: Rect, keys: tuple[str, ...], _: object) -> None:
    cards = (
        (
            "Find the sign",
            _paint_sign,
            "It hangs somewhere in the dark, and chimes when you are near. Reach it to stop the"
            " clock and see a map of your path.",
        ),
        (
            "Crates and fences",
            _paint_crate,
            "Jump onto a crate, and walk off its far side. You can see through a fence, but you"
            " must find a way round it.",
        ),
        (
            "When you are lost",
            _paint_markers,
            "Leave markers where you have been. A hint lights the way for a few squares, but that"
            " run sets no record.",
        ),
    )
    paint_cards(canvas, area, cards, EMBER, key_hints(keys))


def _paint_sign(canvas: Canvas, centre: Point) -> None:
    x, y = centre
    for side in (-1, 1):
        canvas.line((x + 20 + 28 * side, y - 62), (x + 20 + 28 * side, y - 36), 3, WOOD)
    canvas.shape((x + 20, y + 6), (92, 92), WOOD, radius=6)
    canvas.shape((x + 20, y + 6), (80, 80), Colour.hex(0x14693D), radius=4)
    canvas.icon(THUMB, (x + 20, y + 6), 62, Colour.hex(0xFFD54A))
    canvas.disc((x - 72, y - 4), 26, EMBER.faded(0.3), blur=30)
    canvas.line((x - 72, y + 14), (x - 78, y + 54), 7, WOOD.dimmed(0.7))
    canvas.icon(FLAME, (x - 72, y - 4), 40, EMBER)


def _paint_crate(canvas: Canvas, centre: Point) -> None:
    x, y = centre
    canvas.box(Rect(x - 112, y + 48, 224, 6), STONE)
    crate = Rect(x - 40, y + 16, 76, 32)
    canvas.box(crate, WOOD)
    canvas.box(crate, WOOD.dimmed(0.6), outline=5)
    for step in range(9):
        canvas.disc((x - 96 + 10 * step, y + 40 - 62 * math.sin(step * 0.31)), 2.5, TEXT)
    canvas.icon(ARROW, (x - 7, y + 5), 16, TEXT, 2.6)
    for bar in range(5):
        canvas.box(Rect(x + 60 + 11 * bar, y - 52, 3.5, 100), QUIET)
    for rail in (-38, 28):
        canvas.box(Rect(x + 56, y + rail, 56, 5), QUIET)


def _paint_markers(canvas: Canvas, centre: Point) -> None:
    x, y = centre
    for left, top, width, height in ((-110, -52, 220, 14), (-110, 4, 80, 50), (14, 4, 96, 50)):
        canvas.box(Rect(x + left, y + top, width, height), STONE, radius=3)
    canvas.icon(ARROW, (x - 70, y - 17), 24, MARKER, -math.pi / 2)
    for step in range(3):
        canvas.icon(ARROW, (x + 22 + 34 * step, y - 17), 16, HINT, math.pi / 2)
    canvas.icon(ARROW, (x - 8, y + 28), 22, TEXT)
