"""The warning of tactics: what is about to strike your square."""

from engine.hud.canvas import Canvas
from engine.rect import Rect
from game.common import widgets
from game.common.widgets import LARGE, TEXT, Hint, plate
from game.wars.client import colours
from game.wars.client.hud import banners
from game.wars.client.hud.log import FROM, Line, line_width, write_line
from game.wars.knowledge.report import Report, Threat
from game.wars.rules.terms import Action, Cause

_WILL = {Cause.BOLT: "fire", Cause.RAM: "ram you", Cause.BEAM: "fire its beam"}
_UNDERFOOT = {
    Cause.DRUM: "The drum beside you is about to burst",
    Cause.VENT: "The vent under you blows at the end of this turn",
    Cause.EDGE: "The edge is closing in. Move toward the middle",
}
MOST_LINES = 3


def lines_for(report: Report) -> tuple[Line, ...]:
    """None if your square is safe."""
    options, causes = report.options, report.dangers_at(report.you.place)
    lines: list[Line] = []
    for threat in report.threats:
        attack = options.seat_hulls[threat.seat].attack
        if threat.seat in options.players:
            lines.append((threat.seat, f"has you {FROM[threat.bearing]}"))
        elif attack is Cause.SHELL:
            lines.append((threat.seat, "will shell this square"))
        else:
            lines.append((threat.seat, f"will {_WILL[attack]} {FROM[threat.bearing]}"))
    lines += ((words,) for cause, words in _UNDERFOOT.items() if cause in causes)
    if causes and not lines:
        lines.append(("You are in a locked row, behind something that may not last",))
    return tuple(lines[:MOST_LINES]) if report.you.shield else ()


def tip_for(report: Report, keys: tuple[str, ...]) -> tuple[Hint, ...]:
    """The kinds of answer that there are, and not which is best."""
    attacks = {report.options.seat_hulls[threat.seat].attack for threat in report.threats}
    causes = {*report.dangers_at(report.you.place)}
    leave = "Leave the red squares" if causes else "Leave its row"
    if (
        Action.PARRY in report.refused
        or not attacks
        or (attacks | causes) - {Cause.BOLT, Cause.RAM}
    ):
        return (((), leave),)
    return ((), f"{leave}, or"), ((keys[Action.PARRY],), "parry to send it back")


def paint_perils(
    canvas: Canvas,
    view: Rect,
    lines: tuple[Line, ...],
    names: tuple[str, ...],
    tip: tuple[Hint, ...],
    threats: tuple[Threat, ...],
) -> None:
    """At the top, since the floor shows the danger."""
    widths = [line_width(canvas, line, names, LARGE) for line in lines]
    width = max(*widths, widgets.hints_width(canvas, tip)) + 48
    x = view.centre[0]
    area = Rect(x - width / 2, 14, width, 30 * len(lines) + (44 if tip else 16))
    plate(canvas, area, colours.DANGER)
    for index, line in enumerate(lines):
        at = x - widths[index] / 2, area.top + 23 + 30 * index
        write_line(canvas, line, names, at, LARGE, TEXT)
    widgets.hints(canvas, tip, (x, area.bottom - 20), align=0.5)
    banners.paint_bearings(canvas, view, threats)
