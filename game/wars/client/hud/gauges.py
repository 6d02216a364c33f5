"""The instruments over the hall: rounds, shield, the gem's height, the sights and the buttons."""

import math

from engine import Colour
from engine.colour import WHITE
from engine.hud.canvas import Canvas
from engine.rect import Rect
from game.common.widgets import (
    CHEVRON,
    HEADING,
    LABEL,
    NEON,
    QUIET,
    RULE,
    SMALL,
    STRONG,
    TEXT,
    hints,
    plate,
)
from game.wars.client import colours
from game.wars.client.hud import icons
from game.wars.client.hud.banners import card_in
from game.wars.client.hud.layout import Layout
from game.wars.client.view.stage import GEM_HEIGHTS
from game.wars.rules import terms
from game.wars.rules.terms import Action

_ARROW_TURNS = {Action.FORWARD: 0, Action.RIGHT: 1, Action.BACK: 2, Action.LEFT: 3}
_SIDESTEPS = {Action.SIDESTEP_LEFT: 3, Action.SIDESTEP_RIGHT: 1}
_WORDS = {Action.WAIT: "Wait", Action.PARRY: "Parry", Action.USE: "Use"}


def paint_rounds(canvas: Canvas, area: Rect, rounds: int) -> None:
    _paint_gauge(canvas, area, "ROUNDS", rounds, terms.MAX_ROUNDS, colours.ROUNDS)


def paint_shield(canvas: Canvas, area: Rect, shield: int, most: int) -> None:
    _paint_gauge(canvas, area, "SHIELD", shield, most, colours.SHIELD)


def _paint_gauge(
    canvas: Canvas, area: Rect, label: str, value: int, most: int, colour: Colour
) -> None:
    is_low = value <= max(most / 4, 1)
    plate(canvas, area, colour if is_low else RULE)
    middle = area.centre[0]
    canvas.text(str(value), (middle, area.top + 25), HEADING, colour, align=0.5)
    canvas.text(label, (middle, area.bottom - 17), LABEL._replace(tracking=0.04), QUIET, align=0.5)
    # Whole pixels from cell to cell keep the gaps even.
    pitch = max(math.floor((area.height - 78) / most * canvas.scale), 1) / canvas.scale
    gap = max(round(2.6 * canvas.scale), 1) / canvas.scale
    foot = area.top + 47 + ((area.height - 78) + pitch * most) / 2
    for cell in range(most):
        place = Rect(middle - 17, foot - (cell + 1) * pitch, 34, pitch - gap)
        if cell < value:
            canvas.box(place, colour.toward(WHITE, 0.22), radius=2.5, foot=colour.dimmed(0.85))
        else:
            canvas.box(place, RULE.faded(0.4), radius=2.5)


def paint_gem_instrument(
    canvas: Canvas, view: Rect, height: float, turns_to_go: int, wait_key: str, note: str
) -> None:
    """The gem's height for the coming turn, against the line that it must sink below."""
    area = card_in(view, max(260, canvas.width_of(note, SMALL) + 100), 98)
    plate(canvas, area, colours.GEM)
    shaft = Rect(area.left + 14, area.top + 9, 52, area.height - 18)
    lowest, between, highest = sorted(set(GEM_HEIGHTS))

    def y_of(height: float) -> float:
        return shaft.bottom - 13 - (shaft.height - 26) * (height - lowest) / (highest - lowest)

    line = y_of((lowest + between) / 2)
    canvas.box(shaft, RULE.faded(0.3), radius=4)
    within_reach = Rect(shaft.left, line, shaft.width, shaft.bottom - line)
    canvas.box(within_reach, colours.GEM.faded(0.3), foot=colours.GEM.faded(0.04))
    canvas.box(Rect(shaft.left - 4, line - 1, shaft.width + 8, 2), TEXT)
    canvas.icon(icons.GEM, (shaft.centre[0], y_of(height) - 1), 22, colours.GEM)

    left = shaft.right + 18
    turns = "next turn" if turns_to_go == 1 else f"in {turns_to_go} turns"
    heading, verb = (f"In reach {turns}", "wait") if turns_to_go else ("In reach", "take it")
    canvas.text(note or "UNDER THE GEM", (left, area.top + 20), SMALL if note else LABEL, QUIET)
    canvas.text(heading, (left, area.top + 45), STRONG, colours.GEM)
    hints(canvas, [((wait_key,), verb)], (left, area.top + 75))


def paint_sights(canvas: Canvas, view: Rect) -> None:
    x, y = view.centre
    for side in (-1, 1):
        canvas.line((x + side * 26, y), (x + side * 33, y), 1.5, TEXT.faded(0.65))


def paint_buttons(
    canvas: Canvas, layout: Layout, pressed: frozenset[Action], actions: tuple[Action, ...]
) -> None:
    for action in actions:
        area = layout.buttons[action]
        colour = colours.DANGER if action is Action.FIRE else NEON
        radius = area.width / 2 if action is Action.FIRE or action in _WORDS else 12
        plate(canvas, area, colour, opacity=0.8, radius=radius)
        if action in pressed:
            canvas.box(area, colour.faded(0.5), radius=radius)
        if action is Action.FIRE:
            canvas.box(area.grown(-9), colour.faded(0.5), radius=radius, foot=colour.faded(0.15))
            canvas.text("FIRE", area.centre, HEADING, TEXT, align=0.5)
        elif action in _SIDESTEPS:
            x, y = area.centre
            for offset in (-6, 6):
                canvas.icon(CHEVRON, (x + offset, y), 18, TEXT, _SIDESTEPS[action] * math.pi / 2)
        elif action in _WORDS:
            canvas.text(_WORDS[action], area.centre, SMALL, TEXT, align=0.5)
        else:
            canvas.icon(CHEVRON, area.centre, 26, TEXT, _ARROW_TURNS[action] * math.pi / 2)
