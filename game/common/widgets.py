"""The colours, fonts and pieces that screens are put together from, in HUD units."""

import textwrap
from bisect import bisect
from collections.abc import Iterator, Sequence
from functools import lru_cache
from string import ascii_letters, digits

from engine import Colour
from engine.hud.atlas import atlas_for
from engine.hud.canvas import Canvas, Font
from engine.hud.fonts import Weight
from engine.hud.icon import Icon
from engine.rect import Point, Rect

NIGHT = Colour.hex(0x06091C)
PANEL = Colour.hex(0x0A1229)
RULE = Colour.hex(0x21406E)
NEON = Colour.hex(0x45DCFF)
ALARM = Colour.hex(0xFF6B74)
TEXT = Colour.hex(0xEAF3FF)
QUIET = Colour.hex(0x93A9CC)

# Every window is at least this many units across. The largest HUD size leaves 540 of the height.
LEAST_WIDTH, USUAL_HEIGHT = 900, 675

LABEL = Font(14, Weight.SEMIBOLD, tracking=0.1)
SMALL = Font(16, Weight.SEMIBOLD)
BODY = Font(18)
STRONG = Font(18, Weight.BOLD)
NAME = Font(21, Weight.BOLD)
LARGE = Font(22, Weight.SEMIBOLD)
HEADING = Font(30, Weight.BOLD)
TITLE = Font(52, Weight.BOLD, tracking=0.04)
FIGURES = Font(40, Weight.BOLD)  # the first of an ending's

Hint = tuple[tuple[str, ...], str]  # the labels of some keys, and what they do
HINT_GAP = 11

ARROW = Icon(((0, -1), (0.8, 0.95), (0, 0.5), (-0.8, 0.95)))
CHEVRON = Icon(((0, -0.65), (0.95, 0.3), (0.62, 0.63), (0, 0.02), (-0.62, 0.63), (-0.95, 0.3)))


def hud_scale(size: Point, percent: int = 100) -> float:
    """Pixels in a HUD unit."""
    usual = min(size[0] / LEAST_WIDTH, size[1] / USUAL_HEIGHT)
    return min(usual * percent / 100, size[0] / LEAST_WIDTH)


def draw_some_glyphs(scale: float) -> bool:
    """Call it in each frame, so that an ending finds its letters drawn. False once all are."""
    return next(_drawing_glyphs(scale), False)


@lru_cache(maxsize=1)
def _drawing_glyphs(scale: float) -> Iterator[bool]:
    canvas = Canvas(atlas_for(scale), scale)
    for font in (LABEL, SMALL, BODY, STRONG, NAME, LARGE, HEADING, FIGURES, TITLE):
        for letters in textwrap.wrap(f"{digits}{ascii_letters}.,:;!?’()/%+-−…·×", 6):
            canvas.width_of(letters, font)
            yield True


def fitted(canvas: Canvas, text: str, font: Font, width: float) -> str:
    """Cut short, with an ellipsis, if it is too wide."""
    if canvas.width_of(text[:200], font) <= width:
        return text[:200]
    fits = bisect(range(200), width, key=lambda length: canvas.width_of(f"{text[:length]}…", font))
    return f"{text[: max(fits - 1, 0)]}…"


def fitted_name(canvas: Canvas, name: str, font: Font, width: float) -> str:
    """It keeps any number at the end, which may be all that tells two people apart."""
    stem, _, number = name.rpartition(" ")
    if not number.isdigit():
        return fitted(canvas, name, font, width)
    room = width - canvas.width_of(f" {number}", font)
    return f"{fitted(canvas, stem, font, room)} {number}".strip()


def wrap(canvas: Canvas, text: str, font: Font, width: float) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and canvas.width_of(f"{lines[-1]} {word}", font) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(fitted(canvas, word, font, width))
    return lines


def paragraph(canvas: Canvas, text: str, area: Rect, font: Font, colour: Colour) -> None:
    for index, line in enumerate(wrap(canvas, text, font, area.width)):
        canvas.text(line, (area.left, area.top + (index + 0.5) * font.size * 1.3), font, colour)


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
    x, y = at[0] - align * hints_width(canvas, row), at[1]
    for keys, verb in row:
        for key in keys:
            x = keycap(canvas, key, (x, y)) + 3
        x = canvas.text(verb, (x + 2, y), SMALL, QUIET) + HINT_GAP


def hints_width(canvas: Canvas, row: Sequence[Hint]) -> float:
    keys = sum(keycap_width(canvas, key) + 3 for keys, _ in row for key in keys)
    return keys + sum(2 + canvas.width_of(verb, SMALL) + HINT_GAP for _, verb in row) - HINT_GAP


def paint_keys(canvas: Canvas, screen: Rect, row: tuple[Hint, ...], rise: float = 28) -> None:
    """A line of hints on a dark strip, at the foot of the screen."""
    centre = (screen.centre[0], screen.bottom - rise)
    canvas.box(Rect.around(centre, hints_width(canvas, row) + 20, 34), NIGHT.faded(0.8), radius=9)
    hints(canvas, row, centre, align=0.5)


def button(
    canvas: Canvas, area: Rect, text: str, key: str, colour: Colour, font: Font = LARGE
) -> None:
    """A button that can be clicked, and that names any key which also presses it."""
    canvas.box(area, colour.faded(0.3), radius=8, foot=colour.faded(0.1))
    canvas.box(area, colour, radius=8, outline=1.6)
    (x, y), lettering = area.centre, TEXT.faded(colour.alpha)
    x -= (canvas.width_of(text, font) + (10 + keycap_width(canvas, key) if key else 0)) / 2
    end = canvas.text(text, (x, y), font, lettering)
    if key:
        keycap(canvas, key, (end + 10, y), lettering)
