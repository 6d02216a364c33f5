"""What you can do in tactics: your gun, parry and gear, each with its key and its state."""

from typing import NamedTuple

from engine import Colour
from engine.hud.canvas import Canvas
from engine.rect import Rect
from game.common.widgets import LABEL, QUIET, RULE, STRONG, TEXT, keycap, keycap_width, plate
from game.wars.client import colours
from game.wars.client.hud import icons
from game.wars.knowledge.report import Report
from game.wars.rules.hulls import GEAR_NAMES
from game.wars.rules.terms import Action, Cause

CARD = (132, 54)
GAP = 6
ROW = 19  # in a shared screen


class Tool(NamedTuple):
    action: Action | None
    label: str
    state: str
    colour: Colour
    is_ready: bool
    gear: int = 0


def tools_of(report: Report) -> tuple[Tool, ...]:
    you, hull = report.you, report.options.seat_hulls[report.seat]
    weapon = "GUN" if hull.attack is Cause.BOLT else hull.attack.upper()
    gun = Tool(Action.FIRE, weapon, "Hot" if you.hot else "Ready", colours.HOT, not you.hot)
    waits = "Up" if you.is_parrying else f"In {you.parry_in}" if you.parry_in else "Ready"
    parry = Tool(Action.PARRY, "PARRY", waits, colours.PARRY, not you.parry_in or you.is_parrying)
    held = (GEAR_NAMES[you.gear] or "none").capitalize()
    gear = Tool(Action.USE, "GEAR", held, colours.ROUNDS, bool(you.gear), you.gear)
    front = "Cooling" if you.hot else "Move on!" if you.is_camping else "Up"
    armour = Tool(None, "ARMOUR", front, TEXT, front == "Up")
    has_gear = bool(you.gear or report.options.crate_kinds)
    return (gun, *[parry] * hull.parries, *[armour] * hull.is_armoured, *[gear] * has_gear)


def paint_tools(
    canvas: Canvas, column: Rect, tools: tuple[Tool, ...], keys: tuple[str, ...]
) -> None:
    """`keys` is by action, or empty for someone who only watches."""
    for row, tool in enumerate(tools):
        card = Rect(column.left, column.top + row * (CARD[1] + GAP), *CARD)
        plate(canvas, card, tool.colour if tool.is_ready else RULE)
        canvas.text(tool.label, (card.left + 12, card.top + 16), LABEL, QUIET)
        ink = tool.colour if tool.is_ready else QUIET
        end = canvas.text(
            tool.state, (card.left + 12, card.top + 37), STRONG._replace(size=20), ink
        )
        if tool.gear:
            icons.paint_gear(canvas, (end + 15, card.top + 37), tool.gear, 15, ink)
        if keys and tool.action is not None:
            left = card.right - 7 - keycap_width(canvas, key := keys[tool.action])
            keycap(canvas, key, (left, card.top + 17), TEXT if tool.is_ready else QUIET)


def paint_small_tools(
    canvas: Canvas, area: Rect, tools: tuple[Tool, ...], shield: int, most: int
) -> None:
    """With the shield, for a corner of a shared screen."""
    plate(canvas, area, colours.DANGER if shield <= 1 else RULE, radius=8)
    pitch = (area.width - 18) / most
    for cell in range(most):
        shade = colours.SHIELD if cell < shield else RULE.faded(0.5)
        canvas.box(
            Rect(area.left + 10 + cell * pitch, area.top + 8, pitch - 2, 11), shade, radius=2
        )
    for row, tool in enumerate(tools):
        y = area.top + 32 + row * ROW
        canvas.text(tool.label, (area.left + 10, y), LABEL, QUIET)
        ink = tool.colour if tool.is_ready else QUIET
        canvas.text(tool.state, (area.right - 10, y), STRONG._replace(size=16), ink, align=1)
