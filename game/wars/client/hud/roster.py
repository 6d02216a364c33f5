"""What the HUD has in a stage of the gauntlet: its ships in the table's place, and your perks."""

from typing import NamedTuple

from engine.hud.canvas import Canvas
from engine.rect import Point, Rect
from game.common.widgets import LABEL, NIGHT, QUIET, RULE, SMALL, STRONG, TEXT, fitted
from game.wars.client import colours
from game.wars.client.hud import icons
from game.wars.client.hud.table import HEADER_HEIGHT, TEMPER
from game.wars.knowledge.report import Report, Sighting
from game.wars.rules.hulls import Hull
from game.wars.rules.stages import Briefing

ROW_HEIGHT = 30  # at most
BOSS_BAR = 16
PERK_HEIGHT = 17


class Foe(NamedTuple):
    seat: int
    name: str
    hull: Hull
    shield: int
    state: str


def foes_of(report: Report, names: tuple[str, ...]) -> tuple[Foe, ...]:
    """Those that are flying."""
    hulls = report.options.seat_hulls
    return tuple(
        Foe(seat, names[seat], hulls[seat], racer.shield, _state_of(racer, hulls[seat]))
        for seat in report.options.ships
        if (racer := report.racers[seat])
    )


def _state_of(racer: Sighting, hull: Hull) -> str:
    if racer.stunned:
        return f"{'rests' if hull.is_boss else 'stunned'} for {racer.stunned}"
    return "locked" if racer.aimed else "parry" if racer.is_parrying else "hot" * racer.hot


def paint_roster(canvas: Canvas, area: Rect, briefing: Briefing, foes: tuple[Foe, ...]) -> None:
    y = area.top + HEADER_HEIGHT / 2
    canvas.text(
        fitted(canvas, briefing.goal, SMALL, area.width), (area.left, y), SMALL, colours.GEM
    )
    bars = BOSS_BAR * sum(foe.hull.is_boss for foe in foes)
    height = min(ROW_HEIGHT, (area.height - HEADER_HEIGHT + 6 - bars) / max(len(foes), 1))
    top = area.top + HEADER_HEIGHT
    for seat, name, hull, shield, state in foes:
        colour, y = colours.RACERS[seat], top + height / 2
        canvas.box(Rect(area.left, top, area.width, 0.5), RULE.faded(0.55))
        canvas.icon(icons.HULL_SHAPES[hull.name], (area.left + 9, y), 17, colour)
        end = canvas.text(name, (area.left + 25, y), STRONG, colour)
        canvas.text("" if hull.is_boss else hull.name, (end + 6, y + 1), TEMPER, QUIET)
        ink = {"locked": colours.EYE_AIMED, "parry": colours.PARRY}.get(state, colours.STUN)
        room = 0 if hull.is_boss else 12 * hull.shield + 8
        canvas.text(state, (area.right - room, y + 1), TEMPER, ink, align=1)
        top += height
        if hull.is_boss:
            paint_cells(
                canvas, Rect(area.left, top - 2, area.width, BOSS_BAR - 5), shield, hull.shield
            )
            top += BOSS_BAR
        else:
            for lamp in range(hull.shield):
                at = area.right - 6 - 12 * (hull.shield - 1 - lamp), y
                canvas.disc(at, 4.5, colours.SHIELD if lamp < shield else RULE)


def paint_cells(canvas: Canvas, area: Rect, shield: int, most: int) -> None:
    pitch = (area.width + 3) / most
    for cell in range(most):
        shade = colours.SHIELD if cell < shield else RULE.faded(0.6)
        canvas.box(area._replace(left=area.left + cell * pitch, width=pitch - 3), shade, radius=2)


def paint_perks(canvas: Canvas, corner: Point, foot: float, perks: tuple[str, ...]) -> None:
    """Down from a top right corner. If there is no room for them all, it has the latest."""
    if len(perks) > (rows := max(int((foot - corner[1]) // PERK_HEIGHT), 2)):
        perks = (*perks[1 - rows :], f"and {len(perks) + 1 - rows} more")
    for row, name in enumerate(perks):
        width, top = canvas.width_of(name, TEMPER) + 10, corner[1] + row * PERK_HEIGHT
        canvas.box(
            Rect(corner[0] - width, top, width, PERK_HEIGHT - 1), NIGHT.faded(0.75), radius=4
        )
        canvas.text(name, (corner[0] - 5, top + 8), TEMPER, TEXT.faded(0.85), align=1)


def paint_title(canvas: Canvas, at: Point, title: str) -> None:
    width = canvas.width_of(title.upper(), LABEL) + 20
    canvas.box(Rect(at[0], at[1] - 13, width, 26), NIGHT.faded(0.85), radius=8)
    canvas.text(title.upper(), (at[0] + 10, at[1]), LABEL, TEXT)
