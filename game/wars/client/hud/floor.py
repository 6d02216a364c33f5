"""What lies on the floor, as the chart and the view from above both draw it."""

from collections.abc import Callable, Iterable
from functools import lru_cache

import numpy as np

from engine.colour import WHITE
from engine.hud.canvas import Canvas
from engine.rect import Point, Rect
from game.common.batch import Array
from game.common.widgets import NIGHT
from game.wars.client import colours
from game.wars.client.drawing import segments
from game.wars.client.hud import icons
from game.wars.client.patterns import PATTERNS
from game.wars.rules.arena import Arena
from game.wars.rules.hulls import MINE
from game.wars.rules.optics import PILLAR, WALL
from game.wars.rules.snapshot import Danger, Place
from game.wars.rules.terms import Cause

ToScreen = Callable[[float, float], Point]
MOST_PATTERNS = 60  # squares of danger, beyond which they are only filled


def paint_danger(canvas: Canvas, point: ToScreen, square: float, danger: Iterable[Danger]) -> None:
    causes: dict[Place, Cause] = dict(danger)
    half, ink = 0.36 * square, colours.DANGER.toward(WHITE, 0.7)
    for place, cause in causes.items():
        x, y = point(*place)
        canvas.box(Rect.around((x, y), square - 1.5, square - 1.5), colours.DANGER.dimmed(0.72))
        for (a, b), (c, d) in segments(PATTERNS[cause] if len(causes) <= MOST_PATTERNS else ()):
            canvas.line((x + a * half, y + b * half), (x + c * half, y + d * half), 1.1, ink)


def paint_fixtures(
    canvas: Canvas,
    point: ToScreen,
    square: float,
    vents: Iterable[Place],
    drums: Iterable[Place | None],
    mines: Iterable[Place],
) -> None:
    for x, y in (point(*place) for place in vents):
        for bar in (-0.24, 0, 0.24):
            canvas.box(Rect.around((x + bar * square, y), square / 8, square * 0.62), colours.VENT)
    for x, y in (point(*drum) for drum in drums if drum):
        canvas.disc((x, y), square * 0.36, colours.DRUM)
        canvas.disc((x, y), square * 0.24, NIGHT, outline=square / 12)
    for place in mines:
        icons.paint_gear(canvas, point(*place), MINE, square * 0.7, colours.DRUM)


@lru_cache(maxsize=2)
def vents_of(arena: Arena) -> list[Place]:
    return [(x, y) for x, y in arena.fixture_places()["vents"]]


@lru_cache(maxsize=2)
def blocks_of(arena: Arena) -> Array:
    """(4, blocks): the x, y, width and height of rectangles that cover the inner walls."""
    left = np.pad(arena.kinds[1:-1, 1:-1] == WALL, 1)
    blocks: list[tuple[float, ...]] = []
    for y, x in np.argwhere(left).tolist():
        if left[y, x]:
            width = int(left[y, x:].argmin())
            height = int(left[y:, x : x + width].all(axis=1).argmin())
            left[y : y + height, x : x + width] = False
            blocks.append((x + (width - 1) / 2, y + (height - 1) / 2, width, height))
    blocks += [(x, y, 0.6, 0.6) for y, x in np.argwhere(arena.kinds == PILLAR).tolist()]
    return np.array(blocks).reshape(-1, 4).T
