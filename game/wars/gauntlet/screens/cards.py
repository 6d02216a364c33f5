"""The cards that are chosen among between stages: a perk's, the mending, and a room's."""

import math
from collections import Counter

from engine import Colour
from engine.hud.canvas import Canvas
from engine.rect import Rect
from game.common.widgets import (
    BODY,
    LABEL,
    LARGE,
    NEON,
    NIGHT,
    QUIET,
    RULE,
    SMALL,
    STRONG,
    TEXT,
    plate,
    wrap,
)
from game.wars.client import colours
from game.wars.client.hud import floor, icons
from game.wars.client.hud.plan import paint_walls
from game.wars.client.hud.roster import paint_cells
from game.wars.client.words import GEAR_DOES, counted
from game.wars.gauntlet.foes import BOSSES
from game.wars.gauntlet.perks import FULL_SHIELD, PERKS
from game.wars.gauntlet.route import Prize, Room
from game.wars.gauntlet.screens.diagrams import paint_diagram
from game.wars.rules.arena import Arena
from game.wars.rules.hulls import GEAR_NAMES

PLAN_SIDE = 176


def paint_plate(canvas: Canvas, area: Rect) -> None:
    canvas.box(area, NIGHT.faded(0.85), radius=14)
    plate(canvas, area, RULE, radius=14)


def paint_choice(canvas: Canvas, area: Rect, opacity: float) -> None:
    canvas.box(area.grown(2), NEON.faded(0.7 * opacity), radius=16, outline=5, blur=10)
    canvas.box(area, NEON.faded(0.1 * opacity), radius=14, foot=NEON.faded(0))
    canvas.box(area, NEON.toward(TEXT, 0.4).faded(opacity), radius=14, outline=2.6)


def paint_perk(canvas: Canvas, area: Rect, name: str) -> None:
    paint_plate(canvas, area)
    paint_diagram(canvas, (area.centre[0], area.top + 84), 27, PERKS[name].picture)
    _paint_words(canvas, area, name, PERKS[name].about, colours.GEM)


def paint_mending(canvas: Canvas, area: Rect, shield: int, mending: int) -> None:
    paint_plate(canvas, area)
    mended = min(shield + mending, FULL_SHIELD)
    bar = Rect.around((area.centre[0], area.top + 104), 140, 34)
    paint_cells(canvas, bar, shield, FULL_SHIELD)
    pitch = (bar.width + 3) / FULL_SHIELD
    for cell in range(shield, mended):
        place = bar._replace(left=bar.left + cell * pitch, width=pitch - 3)
        canvas.box(place, colours.SHIELD.toward(TEXT, 0.5), radius=2, outline=2)
        canvas.text("+", place.centre, LARGE, TEXT, align=0.5)
    figures = f"{shield} → {mended}" if mended > shield else "Full"
    canvas.text(figures, (bar.centre[0], bar.top - 28), LARGE._replace(size=30), TEXT, align=0.5)
    about = (
        f"Mend {mended - shield} shield, and take no perk."
        if mended > shield
        else "Your shield needs no mending."
    )
    _paint_words(canvas, area, "Mend", about, colours.SHIELD if mended > shield else QUIET)


def _paint_words(canvas: Canvas, area: Rect, name: str, about: str, colour: Colour) -> None:
    x = area.centre[0]
    canvas.text(name, (x, area.top + 180), LARGE._replace(size=24), colour, align=0.5)
    for row, line in enumerate(wrap(canvas, about, SMALL, area.width - 22)):
        canvas.text(line, (x, area.top + 209 + 20 * row), SMALL, TEXT.faded(0.9), align=0.5)


def paint_room(canvas: Canvas, area: Rect, room: Room, arena: Arena, label: str, gear: int) -> None:
    paint_plate(canvas, area)
    left, right = area.left + 18, area.right - 18
    ink = colours.GEM if room.has_gem else colours.DANGER if room.boss else TEXT
    canvas.text(f"Boss: {room.boss}" if room.boss else room.task, (left, area.top + 27), LARGE, ink)
    canvas.text(
        label, (right, area.top + 27), LABEL, colours.HOT if label == "HARDER" else QUIET, align=1
    )
    _paint_plan(canvas, Rect(left, area.top + 52, PLAN_SIDE, PLAN_SIDE), arena)

    x, y = left + PLAN_SIDE + 18, area.top + 64
    for ship, count in Counter(room.flying).items():
        is_boss = ship.hull in BOSSES
        colour = colours.DANGER if is_boss else colours.RACERS[1]
        canvas.icon(icons.HULL_SHAPES[ship.hull], (x + 9, y), 19, colour, math.pi)
        canvas.text(
            ship.hull.capitalize() if is_boss else counted(count, ship.hull),
            (x + 26, y),
            STRONG,
            TEXT,
        )
        canvas.text(str(ship.shield), (right - 14, y), SMALL, QUIET, align=1)
        canvas.disc((right - 5, y), 4.5, colours.SHIELD)
        y += 27
    if room.arrivals:
        who = "Its escort is renewed" if room.boss else "A ship may land"
        for line in wrap(
            canvas,
            f"{who} every {room.arrivals} turns",
            SMALL,
            right - x,
        ):
            canvas.text(line, (x, y), SMALL, colours.PARRY)
            y += 20
    if room.prize.points:
        _paint_prize(canvas, Rect(left, area.top + 240, right - left, 0), room.prize, gear)


def _paint_plan(canvas: Canvas, area: Rect, arena: Arena) -> None:
    scale = paint_walls(canvas, area, arena)
    drums = [arena.place_of(square) for square in arena.drums.tolist()]
    floor.paint_fixtures(canvas, scale.point, scale.square, floor.vents_of(arena), drums, ())


def _paint_prize(canvas: Canvas, area: Rect, prize: Prize, held: int) -> None:
    canvas.box(area._replace(height=1), RULE)
    name, about = prize_in_words(prize)
    if prize.gear and held:
        about += f" It replaces your {GEAR_NAMES[held]}, if you still have that."
    x = canvas.text("PRIZE", (area.left, area.top + 19), LABEL, QUIET) + 10
    x = canvas.text(f"{prize.points} points", (x, area.top + 19), STRONG, colours.GEM)
    canvas.text(name and f" and {name}", (x, area.top + 19), STRONG, TEXT)
    for row, line in enumerate(wrap(canvas, about, BODY._replace(size=16), area.width)):
        canvas.text(line, (area.left, area.top + 41 + 18 * row), BODY._replace(size=16), QUIET)


def prize_in_words(prize: Prize) -> tuple[str, str]:
    """What it has besides points, and what that does."""
    if prize.perk:
        return f"the perk {prize.perk}", PERKS[prize.perk].about
    if prize.gear:
        return f"a {GEAR_NAMES[prize.gear]}", f"{GEAR_DOES[prize.gear]}, once."
    return (
        (f"{prize.mends} shield", "It is mended as you leave the room.")
        if prize.mends
        else ("", "")
    )
