"""What shows of the others on the network: their phrases, the watchers, and a pause."""

import math

from engine.hud.canvas import Canvas
from engine.rect import Point, Rect
from game.common.widgets import (
    HEADING,
    NIGHT,
    QUIET,
    RULE,
    SMALL,
    STRONG,
    TEXT,
    Hint,
    hints,
    hints_width,
    plate,
    wrap,
)
from game.wars.client import colours
from game.wars.messages import PHRASES, WATCHING_DELAY, Said

SAID_FOR = 4.0  # seconds
LINE = 19
NAMED_AT_ONCE, NAMED_FOR = 3, 4.0  # watchers, and seconds


def paint_said(canvas: Canvas, corner: Point, said: tuple[Said, ...]) -> None:
    """Downwards from a top right corner."""
    right, top = corner
    for each in said:
        name, phrase = f"{each.name}:", PHRASES[each.phrase]
        colour = QUIET if each.seat is None else colours.RACERS[each.seat]
        width = canvas.width_of(name, STRONG) + canvas.width_of(phrase, STRONG) + 32
        area = Rect(right - width, top, width, 32)
        canvas.box(area, NIGHT.faded(0.9), radius=16)
        plate(canvas, area, colour, radius=16)
        end = canvas.text(name, (area.left + 13, area.centre[1]), STRONG, colour)
        canvas.text(phrase, (end + 6, area.centre[1]), STRONG, TEXT)
        top += 36


def watching(names: tuple[str, ...], now: float) -> str:
    """A crowd is named a few at a time, so that it hides little."""
    first = NAMED_AT_ONCE * (int(now / NAMED_FOR) % math.ceil(len(names) / NAMED_AT_ONCE))
    shown = names[first : first + NAMED_AT_ONCE]
    rest = f" and {len(names) - len(shown)} more" * (len(shown) < len(names))
    return f"Watching: {', '.join(shown)}{rest}"


def paint_watchers(canvas: Canvas, corner: Point, width: float, words: str) -> None:
    """Upwards from a bottom left corner."""
    lines = wrap(canvas, words, SMALL, width)
    widest = max(canvas.width_of(line, SMALL) for line in lines)
    area = Rect(corner[0], corner[1] - LINE * len(lines) - 6, widest + 16, LINE * len(lines) + 6)
    canvas.box(area, NIGHT.faded(0.75), radius=8)
    for number, line in enumerate(lines):
        canvas.text(line, (area.left + 8, area.top + 3 + LINE * (number + 0.5)), SMALL, QUIET)


def paint_following(
    canvas: Canvas, screen: Rect, name: str, seat: int, note: str, keys: tuple[Hint, ...]
) -> None:
    words = f"Watching {name}, {WATCHING_DELAY} turns late"
    lower = canvas.width_of(note, SMALL) + 18 + hints_width(canvas, keys)
    area = Rect.around((screen.centre[0], 48), max(canvas.width_of(words, STRONG), lower) + 36, 68)
    canvas.box(area, NIGHT.faded(0.85), radius=12)
    plate(canvas, area, colours.RACERS[seat], radius=12)
    canvas.text(words, (area.centre[0], area.top + 20), STRONG, colours.RACERS[seat], align=0.5)
    end = canvas.text(note, (area.centre[0] - lower / 2, area.top + 48), SMALL, TEXT)
    hints(canvas, keys, (end + 18, area.top + 48))


def paint_pause(canvas: Canvas, screen: Rect, name: str, advice: str) -> None:
    words = f"{name} has paused the game"
    width = max(canvas.width_of(words, HEADING), canvas.width_of(advice, SMALL)) + 56
    area = Rect.around((screen.centre[0], screen.height * 0.42), width, 104)
    canvas.box(screen, NIGHT.faded(0.6))
    canvas.box(area, NIGHT, radius=14)
    plate(canvas, area, RULE, radius=14)
    canvas.text(words, (area.centre[0], area.top + 38), HEADING, TEXT, align=0.5)
    canvas.text(advice, (area.centre[0], area.top + 76), SMALL, QUIET, align=0.5)
