"""Being hit and being destroyed, as the glass of the cockpit shows it."""

import math
import random
from functools import lru_cache

from engine import Colour
from engine.colour import WHITE
from engine.hud.canvas import Canvas
from engine.rect import Point, Rect
from game.wars.client import colours, timing

GLARE_SECONDS = 0.45
RADII = (0.14, 0.28, 0.5, 0.78, 1.4)  # of the rings of cracks
CRACK_COLOUR = Colour.hex(0x2C4A80)


def paint_glare(
    canvas: Canvas, view: Rect, bearing: int, brightness: float, depth: float = 130
) -> None:
    """Red light from the edge of the view that the shot came from."""
    angle = bearing * math.pi / 2
    length = view.height if bearing % 2 else view.width
    x = view.centre[0] + math.sin(angle) * (view.width - depth) / 2
    y = view.centre[1] - math.cos(angle) * (view.height - depth) / 2
    red = colours.DANGER.faded(0.7 * brightness)
    canvas.shape((x, y), (length, depth), red, angle=angle, foot=red.faded(0))


def paint_white_out(canvas: Canvas, view: Rect, seconds: float, pattern: int, veil: Colour) -> None:
    """`seconds` after the impact: cracks race outward, the veil swallows them, and both clear."""
    rising = timing.progress(seconds, 0, timing.WHITE_PEAK - 0.03)
    clearing = timing.progress(seconds, timing.WHITE_PEAK + 0.05, timing.WHITE_OUT - 0.25)
    whiteness = rising**3 * (1 - clearing) ** 2
    canvas.box(view, veil.faded(whiteness))
    colour = WHITE.toward(CRACK_COLOUR, whiteness**0.6).faded(1 - clearing**2)
    for ring in range(min(int(2 + seconds * 70), len(RADII) + 1)):
        canvas.stamp(colour, _paint_cracks, view, pattern, ring)


def _paint_cracks(canvas: Canvas, view: Rect, pattern: int, ring: int) -> None:
    (x, y), across, down = view.centre, view.width / 2, view.height / 2
    for number, (x0, y0), (x1, y1) in cracks(pattern):
        if number == ring:
            start, end = (x + x0 * across, y + y0 * down), (x + x1 * across, y + y1 * down)
            canvas.line(start, end, 3.2 - 0.4 * ring, WHITE)


@lru_cache(maxsize=1)
def cracks(pattern: int) -> list[tuple[int, Point, Point]]:
    """Jagged spokes, some joined by rings, within -1 to 1. Each has its ring's number."""
    dice, spokes, segments = random.Random(pattern), 13, []
    inner = [(dice.uniform(-0.1, 0.1), dice.uniform(-0.15, 0.15))] * spokes
    for ring, radius in enumerate(RADII):
        outer = []
        for spoke in range(spokes):
            angle = (spoke + dice.uniform(-0.3, 0.3)) * math.tau / spokes
            reach = radius * dice.uniform(0.85, 1.15)
            x, y = reach * math.cos(angle), 1.5 * reach * math.sin(angle)
            overshoot = max(abs(x), abs(y), 1)
            outer.append((x / overshoot, y / overshoot))
        for spoke in range(spokes):
            segments.append((ring, inner[spoke], outer[spoke]))
            if dice.random() < 0.8 - 0.25 * ring:
                segments.append((ring + 1, outer[spoke - 1], outer[spoke]))
        inner = outer
    return segments
