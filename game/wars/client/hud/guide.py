"""How to play, on one illustrated screen."""

import math

from engine import Colour
from engine.hud.canvas import Canvas
from engine.hud.icon import Icon, regular_polygon
from engine.rect import Point, Rect
from game.common.guide import GuideCard, paint_cards
from game.common.widgets import ARROW, NIGHT, QUIET, SMALL, STRONG, TEXT
from game.wars.client import colours
from game.wars.client.hud import chart, icons
from game.wars.client.hud.banners import key_hints
from game.wars.client.hud.radar import paint_dial
from game.wars.client.hud.tactics_guide import paint_tactics_guide
from game.wars.client.words import goal
from game.wars.rules.optics import RADAR_HALF_ANGLE
from game.wars.rules.options import Options
from game.wars.rules.rivals import TEMPERS
from game.wars.rules.rule_sets import ROUNDS, SHIELD
from game.wars.rules.terms import HALL

_HULL = Icon(regular_polygon(6))
_WINGS = Icon(((-1, -0.3), (-0.8, 0), (0.8, 0), (1, -0.3), (0.95, 0.4), (0, 0.25), (-0.95, 0.4)))


def paint_guide(canvas: Canvas, area: Rect, keys: tuple[str, ...], options: Options) -> None:
    if options.is_tactics:
        paint_tactics_guide(canvas, area, keys, options)
        return
    verb = "wins" if options.to == 1 else "win"
    wins = f"{goal(options).capitalize()} {verb}{' for a team' if options.teams else ''}."
    pace = "The clock waits for nobody." if options.is_live else "Nothing moves until you do."
    fires = "in three turns" if options.is_live else "next turn"
    is_the_halls_race = (options.rules, options.arena) == ("race", HALL)
    instrument, picture = ("radar", _paint_radar) if is_the_halls_race else ("chart", _paint_chart)
    find: GuideCard = (
        "Find the gem",
        picture,
        f"It is somewhere in the yellow box on your {instrument}. Go there, and look down each row."
        f" Grey is solid. {wins}",
    )
    wait: GuideCard = (
        "Wait for it",
        _paint_bob,
        "It bobs out of reach for four turns, then in reach for two. Stand under it until it"
        f" sinks. {pace}",
    )
    eye: GuideCard = (
        "Mind the eye",
        _paint_eyes,
        f"A red eye can fire {fires}: leave its row or fire back. Four hits destroy anyone. Green"
        " crates hold rounds, and red ones shield.",
    )
    take: GuideCard = (
        "Find the gem",
        picture,
        f"It is in the yellow box on your {instrument}. Stand under it until it sinks into reach."
        f" {pace} {wins}",
    )
    steal: GuideCard = (
        "Or steal one",
        _paint_theft,
        "Destroy a racer that has gems, and one is yours. They can do the same to you. A crown"
        " marks whoever is one short of winning.",
    )
    hunt: GuideCard = (
        "Hunt them down",
        _paint_lamps,
        "Get a ship in your row and fire. Its lamps show the hits that it can still take."
        f" {pace} {wins}",
    )
    know: GuideCard = (
        "Know your rivals",
        _paint_tempers,
        "The table gives each ship’s temper. Catch one from the side or from behind: it must turn"
        " and aim before it can fire.",
    )
    with_gem = (take, steal) if options.rule_set.steals else (find, wait)
    cards = (*(with_gem if options.has_gem else (hunt, know)), eye)
    paint_cards(canvas, area, cards, colours.GEM, key_hints(keys))


def _paint_theft(canvas: Canvas, centre: Point) -> None:
    x, y = centre
    _paint_ship(canvas, (x + 76, y + 14), colours.RACERS[1].dimmed(0.45), NIGHT)
    _paint_ship(canvas, (x - 76, y + 14), colours.RACERS[0], colours.EYE_CALM)
    for step in range(5):
        at = x + 52 - 25 * step, y - 22 - 26 * math.sin(step * math.pi / 4)
        canvas.icon(icons.GEM, at, 12 + 4 * step, colours.GEM.faded(0.2 + 0.2 * step))


def _paint_lamps(canvas: Canvas, centre: Point) -> None:
    for hits in (1, 2, 3):
        x, y = centre[0] + (hits - 2) * 80, centre[1] + 12
        _paint_ship(canvas, (x, y), colours.RACERS[hits], colours.EYE_CALM)
        for lamp in range(4):
            colour = colours.SHIELD if lamp < 4 - hits else QUIET.dimmed(0.4)
            canvas.disc((x + (lamp - 1.5) * 13, y - 40), 4.5, colour)


def _paint_tempers(canvas: Canvas, centre: Point) -> None:
    habits = ("avoids fights", "goes for the leader", "lies in wait", "hits back")
    for row, (temper, habit) in enumerate(zip(TEMPERS, habits, strict=True)):
        x, y = centre[0] - 44, centre[1] - 44 + 30 * row
        canvas.text(temper, (x, y), STRONG, colours.RACERS[row + 1], align=1)
        canvas.text(habit, (x + 12, y), SMALL, TEXT)


def _paint_radar(canvas: Canvas, centre: Point) -> None:
    x, y = apex = (centre[0], centre[1] + 56)
    paint_dial(canvas, apex, 118)
    with canvas.wedge(apex, 118, RADAR_HALF_ANGLE):
        box = Rect(x + 8, y - 96, 44, 44)
        canvas.box(box, colours.GEM.faded(0.22))
        canvas.box(box, colours.GEM, outline=2)
    canvas.icon(ARROW, (x - 36, y - 84), 15, colours.RACERS[2], math.pi / 2)
    icons.paint_crate(canvas, (x - 48, y - 48), ROUNDS)
    icons.paint_crate(canvas, (x - 12, y - 36), SHIELD)
    canvas.icon(ARROW, apex, 15, colours.RACERS[0])


def _paint_chart(canvas: Canvas, centre: Point) -> None:
    x, y = centre
    canvas.box(Rect.around(centre, 168, 120), chart.FLOOR)
    for across, down, width, height in (-48, -12, 24, 72), (36, 36, 72, 24), (0, -48, 24, 24):
        canvas.box(Rect.around((x + across, y + down), width, height), chart.SOLID)
    box = Rect(x + 24, y - 48, 48, 48)
    canvas.box(box, colours.GEM.faded(0.22))
    canvas.box(box, colours.GEM, outline=2)
    canvas.icon(ARROW, (x - 72, y + 36), 17, colours.RACERS[2], math.pi / 2)
    canvas.disc((x, y + 12), 11, TEXT)
    canvas.icon(ARROW, (x, y + 12), 15, NIGHT)


def _paint_bob(canvas: Canvas, centre: Point) -> None:
    x, y = centre
    reach = Rect(x - 112, y + 14, 224, 46)
    canvas.box(reach, colours.GEM.faded(0.2), foot=colours.GEM.faded(0))
    canvas.box(reach._replace(height=2), TEXT)
    canvas.text("in reach", (reach.left + 8, y + 32), SMALL, QUIET)
    for turn, height in enumerate((10, 42, 42, 10, -34, -34)):
        colour = colours.GEM.faded(1 if height < 0 else 0.5)
        canvas.icon(icons.GEM, (x + (turn - 2.5) * 36, y - height), 26, colour)


def _paint_eyes(canvas: Canvas, centre: Point) -> None:
    moods = (
        ("calm", colours.EYE_CALM),
        ("aimed", colours.EYE_AIMED),
        ("has you", colours.EYE_HAS_YOU),
    )
    for index, (name, eye) in enumerate(moods):
        at = (centre[0] + (index - 1) * 80, centre[1] - 8)
        _paint_ship(canvas, at, colours.RACERS[(index + 1) % 3 + 1], eye)
        canvas.text(name, (at[0], at[1] + 48), SMALL, QUIET, align=0.5)


def _paint_ship(canvas: Canvas, at: Point, hull: Colour, eye: Colour) -> None:
    canvas.icon(_WINGS, at, 74, hull.dimmed(0.7))
    canvas.icon(_HULL, at, 48, hull)
    for radius, colour in ((17, NIGHT), (14, eye), (5, NIGHT)):
        canvas.disc(at, radius, colour)
