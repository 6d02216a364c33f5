"""The card that ends a run: its result, and what to do next."""

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from engine import Colour
from engine.hud.canvas import Canvas
from engine.hud.hud import Hud
from engine.input.events import Event, PointerDown, PointerMove, Press
from engine.input.prompts import Prompts
from engine.rect import Point, Rect
from game.common.actions import DOWN, LEFT, RIGHT, UP
from game.common.goals import HEIGHT, Goal, paint_goals
from game.common.player import BEST_KEPT, Best
from game.common.runs.rules import RATE
from game.common.widgets import (
    BODY,
    FIGURES,
    HEADING,
    LARGE,
    QUIET,
    SMALL,
    TEXT,
    button,
    fitted,
    paragraph,
    plate,
)

IGNORES_INPUT = 1.0  # seconds, so that a last press cannot dismiss it
FIRST = ("key:Return", "key:Keypad Enter", "pad:a")
SECOND = ("key:Tab", "pad:x")
CARD = (410, 420)
BARE_CARD_HEIGHT = 300
BUTTON_HEIGHT = 42


class Card(NamedTuple):
    heading: str
    subheading: str
    rows: tuple[tuple[str, str], ...]  # the first is shown large
    remark: str
    colour: Colour
    goals: tuple[Goal, ...] = ()


class Button(NamedTuple):
    label: str
    press: Callable[[], object]
    shortcuts: tuple[str, ...] = ()  # that press it whichever is selected


def again(press: Callable[[], object]) -> Button:
    return Button("Again", press, SECOND)


class Ending:
    """The buttons on the card. The first is the large one, and arrows choose among them."""

    def __init__(self, buttons: Sequence[Button], prompts: Prompts, now: float) -> None:
        self.buttons = buttons
        self.selected = 0
        self.areas: list[Rect] = []  # in pixels
        self._prompts = prompts
        self._listens_from = now + IGNORES_INPUT

    def handle(self, event: Event, now: float) -> None:
        if now < self._listens_from:
            return
        control = event.control if isinstance(event, Press) else ""
        at = event.at if isinstance(event, PointerDown | PointerMove) else None
        last = len(self.buttons) - 1
        if control in FIRST:
            self.buttons[self.selected].press()
        elif control in UP + DOWN:
            self.selected = min(int(control in DOWN), last)
        elif control in LEFT + RIGHT:
            self.selected = min(max(self.selected + (1 if control in RIGHT else -1), 0), last)
        for index, each in enumerate(self.buttons):
            if at and self.areas and self.areas[index].holds(at):
                self.selected = index
                if isinstance(event, PointerDown):
                    each.press()
            elif control in each.shortcuts:
                each.press()

    def paint(self, hud: Hud, card: Rect, colour: Colour, now: float) -> None:
        """Puts its buttons at the foot of the card."""
        first = Rect(card.left + 18, card.bottom - 106, card.width - 36, BUTTON_HEIGHT)
        # The rest share the width by the length of their labels.
        shares = list(accumulate((len(each.label) + 3 for each in self.buttons[1:]), initial=0))
        edges = [first.left + (first.width + 6) * share / max(shares[-1], 1) for share in shares]
        areas = [first, *(Rect(a, first.bottom + 8, b - a - 6, 38) for a, b in pairwise(edges))]
        self.areas = [area.scaled(hud.scale) for area in areas]
        buttons = tuple(zip(areas, (each.label for each in self.buttons), strict=True))
        lit = colour.faded(1 if now >= self._listens_from else 0.3)
        hud.show(_paint_buttons, buttons, self.selected, self._prompts.label(FIRST), lit)


def standing(rank: tuple[int, ...], table: Sequence[Best]) -> str:
    """Where a result comes among the earlier ones on its board."""
    place = sum(best.rank <= rank for best in table)
    if not place:
        return "A new record!" if table else "Your first result here."
    if place >= BEST_KEPT:
        return f"Outside your best {BEST_KEPT}."
    return f"Your {('second', 'third', 'fourth', 'fifth')[place - 1]} best."


def card_at(centre: Point, has_buttons: bool) -> Rect:
    return Rect.around(centre, CARD[0], CARD[1] if has_buttons else BARE_CARD_HEIGHT)


def paint_card(canvas: Canvas, area: Rect, card: Card) -> None:
    plate(canvas, area, card.colour, radius=14)
    left, right, width = area.left + 22, area.right - 22, area.width - 44
    canvas.text(
        fitted(canvas, card.heading, HEADING, width), (left, area.top + 38), HEADING, card.colour
    )
    canvas.text(fitted(canvas, card.subheading, BODY, width), (left, area.top + 70), BODY, QUIET)
    y = area.top + 116
    for index, (name, value) in enumerate(card.rows):
        font = FIGURES if index == 0 else LARGE
        room = width - canvas.width_of(value, font) - 10
        canvas.text(fitted(canvas, name, LARGE, room), (left, y), LARGE, QUIET.toward(TEXT, 0.4))
        canvas.text(value, (right, y), font, TEXT, align=1)
        y += 40 if index == 0 else 29
    paint_goals(canvas, card.goals, (left, y - 12), width)
    below = Rect(left, y - 10 + HEIGHT * len(card.goals), width, 0)
    paragraph(canvas, card.remark, below, SMALL, card.colour)


def clock_text(ticks: int, places: int = 2) -> str:
    """Minutes and seconds, rounded down, as in 1:05.25."""
    minutes, rest = divmod(ticks * 10**places // RATE, 60 * 10**places)
    seconds, fraction = divmod(rest, 10**places)
    return f"{minutes}:{seconds:02}" + (f".{fraction:0{places}}" if places else "")


def _paint_buttons(
    canvas: Canvas, buttons: tuple[tuple[Rect, str], ...], selected: int, key: str, colour: Colour
) -> None:
    for index, (area, label) in enumerate(buttons):
        shade = colour if index == selected else QUIET.dimmed(0.6).faded(colour.alpha)
        button(
            canvas,
            area,
            label,
            key if index == selected == 0 else "",
            shade,
            SMALL if index else LARGE,
        )
