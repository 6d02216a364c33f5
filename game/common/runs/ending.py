"""The card that ends a run: its result, and what to do next."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine import Colour
from engine.hud.canvas import Canvas, Font
from engine.hud.hud import Hud
from engine.input.events import Event, PointerDown, Press
from engine.input.prompts import Prompts
from engine.rect import Point, Rect
from game.common.palette import QUIET, TEXT
from game.common.runs.rules import RATE
from game.common.widgets import BODY, HEADING, LARGE, SMALL, button, fitted, paragraph, plate

IGNORES_INPUT = 1.0  # seconds, so that a last press cannot dismiss it
FIRST = ("key:Return", "key:Keypad Enter", "pad:a")
SECOND = ("key:Tab", "pad:x")
CARD = (320, 400)
BARE_CARD_HEIGHT = 270
BUTTON_HEIGHT = 42


class Card(NamedTuple):
    heading: str
    subheading: str
    rows: tuple[tuple[str, str], ...]  # the first is shown large
    remark: str
    colour: Colour


class Offer(NamedTuple):
    label: str
    take: Callable[[], object]


class Ending:
    def __init__(self, offers: Sequence[Offer], prompts: Prompts, now: float) -> None:
        self._offers = offers
        self._prompts = prompts
        self._listens_from = now + IGNORES_INPUT
        self._buttons: list[Rect] = []  # in pixels

    def handle(self, event: Event, now: float) -> None:
        if now < self._listens_from:
            return
        if isinstance(event, Press) and event.control in FIRST + SECOND:
            self._offers[0 if event.control in FIRST else -1].take()
        for offer, area in zip(self._offers, self._buttons, strict=False):
            if isinstance(event, PointerDown) and area.holds(event.at):
                offer.take()

    def paint(self, hud: Hud, card: Rect, colour: Colour, now: float) -> None:
        """Puts its buttons at the foot of the card."""
        tops = (card.bottom - 10 - row * 52 for row in range(len(self._offers), 0, -1))
        areas = [Rect(card.left + 20, top, card.width - 40, BUTTON_HEIGHT) for top in tops]
        self._buttons = [area.scaled(hud.scale) for area in areas]
        keys = map(self._prompts.label, (FIRST, SECOND))
        buttons = tuple(zip(areas, (offer.label for offer in self._offers), keys, strict=False))
        hud.show(_paint_buttons, buttons, colour.faded(1 if now >= self._listens_from else 0.3))


def card_at(centre: Point, has_buttons: bool) -> Rect:
    return Rect.around(centre, CARD[0], CARD[1] if has_buttons else BARE_CARD_HEIGHT)


def paint_card(canvas: Canvas, area: Rect, card: Card) -> None:
    plate(canvas, area, card.colour, radius=14)
    left, right, width = area.left + 22, area.right - 22, area.width - 44
    canvas.text(card.heading, (left, area.top + 38), HEADING, card.colour)
    canvas.text(fitted(canvas, card.subheading, BODY, width), (left, area.top + 70), BODY, QUIET)
    y = area.top + 116
    for index, (name, value) in enumerate(card.rows):
        canvas.text(name, (left, y), LARGE, QUIET.toward(TEXT, 0.4))
        font = Font(40, HEADING.weight) if index == 0 else LARGE
        canvas.text(value, (right, y), font, TEXT, align=1)
        y += 40 if index == 0 else 29
    paragraph(canvas, card.remark, Rect(left, y - 8, width, 0), SMALL, card.colour)


def clock_text(ticks: int, places: int = 2) -> str:
    """Minutes and seconds, rounded down, as in 1:05.25."""
    minutes, rest = divmod(ticks * 10**places // RATE, 60 * 10**places)
    seconds, fraction = divmod(rest, 10**places)
    return f"{minutes}:{seconds:02}" + (f".{fraction:0{places}}" if places else "")


def _paint_buttons(
    canvas: Canvas, buttons: tuple[tuple[Rect, str, str], ...], colour: Colour
) -> None:
    for index, (area, label, key) in enumerate(buttons):
        button(canvas, area, label, key, colour if index == 0 else QUIET.faded(colour.alpha))
