"""Paints a lobby's seats, in a row above its menu."""

from typing import NamedTuple

from engine import Colour
from engine.hud.canvas import Canvas
from engine.rect import Rect
from game.common.palette import NIGHT, QUIET, RULE, TEXT
from game.common.widgets import LARGE, SMALL, STRONG, fitted, fitted_name, plate
from game.shell.menu_look import HEAD, MARGIN, MenuLayout

HEIGHT = 78
GAP = 10


class Card(NamedTuple):
    name: str
    colour: int
    device: str  # or "" if it is free
    team: str
    invitation: str = "Press a button to join"


def paint_seats(canvas: Canvas, screen: Rect, layout: MenuLayout, cards: tuple[Card, ...]) -> None:
    left, top = layout.area.left - MARGIN, layout.area.top - HEAD - HEIGHT
    pitch = (screen.width - 2 * left + GAP) / len(cards)
    for index, card in enumerate(cards):
        area, colour = (
            Rect(left + index * pitch, top, pitch - GAP, HEIGHT - GAP),
            Colour.hex(card.colour),
        )
        (x, y), font = area.centre, LARGE if len(cards) <= 5 else STRONG
        canvas.box(area, NIGHT.faded(0.8), radius=12)
        plate(canvas, area, colour if card.device else RULE, radius=12)
        if card.device:
            canvas.box(area, colour.faded(0.3), radius=12, foot=colour.faded(0.04))
        canvas.text(
            fitted_name(canvas, card.name, font, area.width - 12),
            (x, y - 12),
            font,
            colour.faded(1 if card.device else 0.5),
            align=0.5,
        )
        words = (
            ", ".join(filter(None, (card.device, card.team.lower())))
            if card.device
            else card.invitation
        )
        canvas.text(
            fitted(canvas, words, SMALL, area.width - 8),
            (x, y + 15),
            SMALL,
            TEXT if card.device else QUIET,
            align=0.5,
        )
