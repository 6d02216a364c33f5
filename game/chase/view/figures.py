"""Mice, the cat, the exit and a burst, in HUD shapes. `size` is about a mouse's body's length."""

import math
from itertools import pairwise

from engine import Colour
from engine.colour import WHITE
from engine.hud.canvas import Canvas
from engine.hud.icon import Icon
from engine.rect import Point
from game.chase.colours import INK, PINK, ROUTE, RUNNERS
from game.chase.state import CAT, RED

_EAR = Icon(((0, -1), (0.85, 0.9), (-0.85, 0.9)))
_CHEESE = Icon(
    ((-0.95, -0.1), (0.45, -0.75), (0.95, -0.25), (0.95, 0.55), (-0.95, 0.75)),
    hole=tuple(
        (0.35 + 0.2 * math.cos(n * math.pi / 5), 0.15 + 0.2 * math.sin(n * math.pi / 5))
        for n in range(10)
    ),
)
SPECKS = 18


def paint_runner(
    canvas: Canvas, seat: int, at: Point, size: float, heading: float, wag: float, opacity: float
) -> None:
    """`heading` is clockwise from up, and `wag` runs from -1 to 1."""
    (paint_cat if seat == CAT else paint_mouse)(canvas, seat, at, size, heading, wag, opacity)


def paint_mouse(
    canvas: Canvas, seat: int, at: Point, size: float, heading: float, wag: float, opacity: float
) -> None:
    """Red has a stripe down its back, and blue a spot."""
    sine, cosine = math.sin(heading), math.cos(heading)
    fur, ink, pink, white = (c.faded(opacity) for c in (RUNNERS[seat], INK, PINK, WHITE))

    def place(right: float, ahead: float) -> Point:
        return at[0] + size * (right * cosine + ahead * sine), at[1] + size * (
            right * sine - ahead * cosine
        )

    tail = [place(0.13 * wag * math.sin(2.2 * joint), -0.42 - 0.17 * joint) for joint in range(4)]
    for start, end in pairwise(tail):
        canvas.line(start, end, 0.07 * size, fur.dimmed(0.75))
    for colour, rim in ((ink, 0.09), (fur, 0)):
        body, snout = ((0.56 + rim) * size, (0.76 + rim) * size), ((0.36 + rim) * size,) * 2
        canvas.shape(place(0, -0.1), body, colour, angle=heading, radius=size)
        canvas.shape(place(0, 0.3), snout, colour, angle=heading + math.pi / 4, radius=0.09 * size)
    mark = (0.1 * size, 0.4 * size) if seat == RED else (0.22 * size, 0.22 * size)
    canvas.shape(place(0, -0.2), mark, white.faded(0.85), angle=heading, radius=size)
    for side in (-1, 1):
        for radius, colour in ((0.19, ink), (0.155, fur), (0.095, pink)):
            canvas.disc(place(0.25 * side, 0.15), radius * size, colour)
        canvas.disc(place(0.08 * side, 0.36), 0.04 * size, ink)
    canvas.disc(place(0, 0.55), 0.06 * size, ink)


def paint_cat(
    canvas: Canvas, seat: int, at: Point, size: float, heading: float, wag: float, opacity: float
) -> None:
    """Paints the cat's face upright, looking the way that it is going."""
    fur, ink, pink = (colour.faded(opacity) for colour in (RUNNERS[seat], INK, PINK))
    east, south = math.sin(heading), -math.cos(heading)

    def place(x: float, y: float, look: float = 0) -> Point:
        return at[0] + size * (x + look * east), at[1] + size * (y + look * south)

    tip = place(-0.22 * wag * south, 0.22 * wag * east, -0.9)
    for colour, rim in ((ink, 0.09), (fur, 0)):
        canvas.line(at, tip, (0.15 + rim) * size, colour)
        for side in (-1, 1):
            canvas.icon(
                _EAR, place(0.33 * side, -0.42), (0.42 + 1.5 * rim) * size, colour, 0.45 * side
            )
        canvas.shape(at, ((1.1 + rim) * size, (0.9 + rim) * size), colour, radius=0.44 * size)
    for side in (-1, 1):
        canvas.icon(_EAR, place(0.34 * side, -0.44), 0.19 * size, pink, 0.45 * side)
        canvas.disc(
            place(0.22 * side, -0.06, 0.04), 0.15 * size, ROUTE.toward(WHITE, 0.5).faded(opacity)
        )
        canvas.shape(place(0.22 * side, -0.06, 0.09), (0.08 * size, 0.23 * size), ink, radius=size)
        for droop in (-0.04, 0.12):
            root, tip = place(0.28 * side, 0.2 + droop / 3), place(0.72 * side, 0.2 + droop)
            canvas.line(root, tip, 0.03 * size, ink)
    canvas.icon(_EAR, place(0, 0.19, 0.04), 0.16 * size, pink, math.pi)


def paint_exit(canvas: Canvas, at: Point, size: float, is_shut: bool, opacity: float) -> None:
    """A wedge of cheese, behind bars while it is shut."""
    canvas.icon(_CHEESE, at, size * 1.16, INK.faded(opacity))
    canvas.icon(_CHEESE, at, size, ROUTE.faded(opacity))
    for bar in (-0.4, 0, 0.4) * is_shut:
        for width, colour in ((0.2, INK), (0.1, WHITE)):
            ends = ((at[0] + bar * size, at[1] + end * size) for end in (-0.55, 0.55))
            canvas.line(next(ends), next(ends), width * size, colour.faded(opacity))


def paint_burst(canvas: Canvas, at: Point, size: float, colour: Colour, spent: float) -> None:
    reach = size * 3 * (1 - (1 - spent) ** 3)
    canvas.disc(at, reach, colour.faded(0.6 * (1 - spent)), outline=0.2 * size)
    for speck in range(SPECKS):
        angle, share = speck * 2.4, 0.45 + 0.55 * (speck * 0.618 % 1)
        centre = at[0] + reach * share * math.cos(angle), at[1] + reach * share * math.sin(angle)
        canvas.disc(centre, size * 0.26 * (1 - spent), colour if speck % 3 else PINK)
