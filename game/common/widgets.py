"""The pieces that screens are put together from, in HUD units."""

from collections.abc import Sequence

from engine.colour import Colour
from engine.hud.atlas import Weight
from engine.hud.canvas import Canvas, Font
from engine.rect import Point, Rect, Size
from game.common.palette import NIGHT, PANEL, QUIET, TEXT

# Every window is at least this many units across and down, whatever its shape.
LEAST_WIDTH, LEAST_HEIGHT = 900, 675

LABEL = Font(14, Weight.SEMIBOLD, tracking=0.1)
SMALL = Font(16, Weight.SEMIBOLD)
BODY = Font(18)
STRONG = Font(18, Weight.BOLD)
LARGE = Font(22, Weight.SEMIBOLD)
HEADING = Font(30, Weight.BOLD)
TITLE = Font(52, Weight.BOLD, tracking=0.04)

Hint = tuple[tuple[str, ...], str]  # the labels of some keys, and what they do


def hud_scale(size: Size) -> float:
    """Pixels in a HUD unit."""
    return min(size[0] / LEAST_WIDTH, size[1] / LEAST_HEIGHT)


def plate(canvas: Canvas, area: Rect, edge: Colour, opacity: float = 1, radius: float = 10) -> None:
    """Dark glass with a lit rim."""
    glass = PANEL.toward(edge, 0.1).faded(0.94 * opacity)
    canvas.box(area, glass, radius=radius, foot=NIGHT.faded(0.94 * opacity))
    canvas.box(area, edge.faded(opacity), radius=radius, outline=1.4)


def keycap(canvas: Canvas, label: str, at: Point, colour: Colour = TEXT) -> float:
    """Draws a key from its left edge, and returns the x of its right."""
    area = Rect(at[0], at[1] - 11, keycap_width(canvas, label), 22)
    canvas.box(area, colour.faded(0.2), radius=5, foot=colour.faded(0.08))
    canvas.box(area, colour.faded(0.5), radius=5, outline=1)
    canvas.text(label, area.centre, SMALL, colour, align=0.5)
    return area.right


def keycap_width(canvas: Canvas, label: str) -> float:
    return max(canvas.width_of(label, SMALL) + 10, 22)


def hints(canvas: Canvas, row: Sequence[Hint], at: Point, align: float = 0) -> None:
    """Keys and their meanings, in a line."""
    gap = 11
    width = -gap + sum(
        sum(keycap_width(canvas, key) + 3 for key in keys) + 2 + canvas.width_of(verb, SMALL) + gap
        for keys, verb in row
    )
    x, y = at[0] - align * width, at[1]
    for keys, verb in row:
        for key in keys:
            x = keycap(canvas, key, (x, y)) + 3
        x = canvas.text(verb, (x + 2, y), SMALL, QUIET) + gap


def button(canvas: Canvas, area: Rect, text: str, key: str, colour: Colour) -> None:
    """A button that can be clicked, and that names the key which also presses it."""
    canvas.box(area, colour.faded(0.3), radius=8, foot=colour.faded(0.1))
    canvas.box(area, colour, radius=8, outline=1.6)
    x, y = area.centre
    x -= (canvas.width_of(text, LARGE) + 10 + keycap_width(canvas, key)) / 2
    lettering = TEXT.faded(colour.alpha)
    keycap(canvas, key, (canvas.text(text, (x, y), LARGE, lettering) + 10, y), lettering)
