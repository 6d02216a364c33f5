"""The setup of a game that people join by pressing a button. Their seats show above it."""

from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple

from engine import Colour
from engine.hud.canvas import Canvas
from engine.hud.hud import Hud
from engine.input.events import Event, PadLost, PointerDown, Press
from engine.rect import Rect
from game.common.actions import Actions
from game.common.contract import AnyGame, Choice, Setup
from game.common.goals import GOLD
from game.common.replay import Data
from game.common.seating import HALVES, UNUSED, pad_of
from game.common.widgets import (
    LABEL,
    LARGE,
    NIGHT,
    QUIET,
    RULE,
    SMALL,
    STRONG,
    TEXT,
    fitted,
    fitted_name,
    plate,
)
from game.shell.menu import CHOOSE, Item
from game.shell.menu_look import HEAD, MARGIN, MenuLayout
from game.shell.page import Shell
from game.shell.pages.setup import SetupPage

INVITATION = "A friend joins with another pad, or with W or an arrow."
LEAVE, FREE_LAST = "pad:b", "key:Delete"
HEIGHT, GAP = 78, 10  # of the row of seats
GROUP_HEIGHT = 23


class SeatCard(NamedTuple):
    name: str
    colour: int  # as 0xRRGGBB
    detail: str
    is_taken: bool
    note: str = ""  # under its detail, where the cards are tall
    is_note_lit: bool = False
    wins: int = 0
    group: str = ""  # which is named over the neighbours that share it


class SeatingPage(SetupPage):
    headroom = HEIGHT

    def __init__(self, shell: Shell, game: AnyGame, setup: Setup[Any]) -> None:
        assert setup.seating
        self.seating = setup.seating
        self.choices = {choice.key: choice for choice in setup.choices}
        self.overrides: Data = {}  # in place of what the settings hold
        super().__init__(shell, game, setup)
        # Enter belongs to neither half of the keyboard, so the key before it decides.
        devices = [self.device_of(event) for event in reversed(shell.recent)] or [None]
        half = next((device for device in devices if device in HALVES), "arrows")
        opener = half if devices[0] == "mouse" else devices[0] or half  # a click is no choice
        self.overrides |= self.seating.opened_by(opener, self.chosen())

    def uncovered(self) -> None:
        super().uncovered()
        self.saves = []  # which are continued from the title

    def cards(self) -> tuple[SeatCard, ...]:
        raise NotImplementedError

    def takes_people(self) -> bool:
        return True

    def seat(self, changes: Data) -> None:
        """Is given a device, or UNUSED, for each seat that changes hands."""
        self.overrides |= changes

    def items(self) -> list[Item]:
        start, *items = super().items()
        if problem := self.problem():
            return [replace(start, value="not yet", help=f"{problem}.", clashes=True), *items]
        has_room = self.seating.free_seat(self.chosen())
        return [replace(start, help=INVITATION if has_room else ""), *items]

    def handle(self, event: Event, now: float) -> None:
        is_on_panel = isinstance(event, PointerDown) and (
            self.layout(len(self.items())).area.grown(40).holds(self.shell.units(event.at))
        )
        device = None if is_on_panel else self.device_of(event)
        chosen = self.chosen()
        own = self.seat_of(device)
        control = event.control if isinstance(event, Press) else ""
        is_a_menus_key = control.startswith("key:") and control in CHOOSE  # Space is also a gun's
        may_join = device and not (own or is_a_menus_key)
        if may_join and self.takes_people() and (free := self.seating.free_seat(chosen)):
            self.seat({free: device})
            self.shell.play("choose")
        elif own and control == LEAVE and own != self.seating.keys[0]:
            self.seat({own: UNUSED})
            self.shell.play("back")
        elif control == FREE_LAST:
            taken = [key for key in self.seating.keys[1:] if chosen[key] != UNUSED]
            self.seat(dict.fromkeys(taken[-1:], UNUSED))
        elif isinstance(event, PadLost) and (own := self.seat_of(f"pad{event.pad}")):
            self.seat({own: UNUSED})
        else:
            super().handle(event, now)

    def problem(self) -> str:
        return self.seating.problem(self.chosen())

    def paint_behind(self, hud: Hud, layout: MenuLayout) -> None:
        super().paint_behind(hud, layout)
        hud.show(paint_seats, self.shell.screen, layout, self.cards(), self.headroom)

    def device_of(self, event: Event) -> str | None:
        """The device that was pressed, if the game offers it."""
        device = "mouse" if isinstance(event, PointerDown) else None
        if isinstance(event, Press):
            actions = Actions(self.shell.player, self.game.name, self.game.bindings)
            device = f"pad{event.pad}" if event.pad else actions.half_of(event.control)
        return device if device in self.choices[self.seating.keys[0]].values else None

    def seat_of(self, device: str | None) -> str | None:
        return next(
            (k for k in self.seating.keys if self.value_of(self.choices[k]) == device), None
        )

    def offered(self, choice: Choice) -> list[Any]:
        pads = self.shell.player.prompts.pads
        return [value for value in choice.values if pad_of(str(value)) in (0, *pads)]

    def value_of(self, choice: Choice) -> Any:
        return self.overrides.get(choice.key, super().value_of(choice))

    def set(self, choice: Choice, value: Any) -> None:
        self.overrides[choice.key] = value
        super().set(choice, value)


def paint_seats(
    canvas: Canvas, screen: Rect, layout: MenuLayout, cards: tuple[SeatCard, ...], height: float
) -> None:
    left = layout.area.left - MARGIN
    pitch = (screen.width - 2 * left + GAP) / max(len(cards), 1)
    font = LARGE if len(cards) <= 5 else STRONG
    top = layout.area.top - HEAD - height
    band = GROUP_HEIGHT * any(card.group for card in cards)
    first = 0
    for group, members in groupby(cards, lambda card: card.group):
        count = len(list(members))
        if group:
            area = Rect(left + first * pitch, top, count * pitch - GAP, band - 3)
            shade = Colour.hex(cards[first].colour)
            canvas.box(area, NIGHT.toward(shade, 0.45), radius=7)
            canvas.text(group.upper(), area.centre, LABEL, TEXT, align=0.5)
        first += count
    for index, card in enumerate(cards):
        area = Rect(left + index * pitch, top + band, pitch - GAP, height - GAP - band)
        colour = Colour.hex(card.colour)
        x, y = area.centre[0], area.centre[1] - 9 * (height > HEIGHT)
        canvas.box(area, NIGHT.faded(0.8), radius=12)
        plate(canvas, area, colour if card.is_taken else RULE, radius=12)
        if card.is_taken:
            canvas.box(area, colour.faded(0.3), radius=12, foot=colour.faded(0.04))
        name = fitted_name(canvas, card.name, font, area.width - 12)
        canvas.text(name, (x, y - 12), font, colour.faded(1 if card.is_taken else 0.5), align=0.5)
        detail = fitted(canvas, card.detail, SMALL, area.width - 8)
        canvas.text(detail, (x, y + 12), SMALL, TEXT if card.is_taken else QUIET, align=0.5)
        note = fitted(canvas, card.note, SMALL, area.width - 8)
        canvas.text(note, (x, y + 31), SMALL, GOLD if card.is_note_lit else QUIET, align=0.5)
        if card.wins:
            corner = area.right - 7, area.bottom - 7
            canvas.disc(corner, 12, GOLD)
            canvas.text(str(card.wins), corner, STRONG, NIGHT, align=0.5)
