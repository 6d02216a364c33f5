"""How to play tactics, on one illustrated screen."""

import math
from functools import partial

from engine.hud.canvas import Canvas
from engine.rect import Point, Rect
from game.common.guide import GuideCard, paint_cards
from game.common.widgets import LABEL, PANEL, QUIET, RULE, TEXT
from game.wars.client import colours
from game.wars.client.hud import floor, icons
from game.wars.client.hud.banners import TACTICS_VERBS, key_hints
from game.wars.client.words import how_to_win
from game.wars.rules.hulls import GEARS
from game.wars.rules.options import Options
from game.wars.rules.snapshot import Danger
from game.wars.rules.terms import Cause

SQUARE = 32


def paint_tactics_guide(
    canvas: Canvas, area: Rect, keys: tuple[str, ...], options: Options
) -> None:
    cards: tuple[GuideCard, ...] = (
        (
            "Read the red",
            _paint_lock,
            "A locked ship attacks its red squares after your next move, whoever is there. Step"
            " aside, and it hits its friend.",
        ),
        (
            "Fire, or parry",
            _paint_parry,
            "Your gun needs a move to cool. A parry sends a bolt or a ram back, from any side, and"
            " then rests for five moves.",
        ),
        (
            "Use the room",
            _paint_things,
            "A drum bursts when hit, and a vent blows every sixth turn. Green crates hold gear."
            f" {how_to_win(options)}.",
        ),
    )
    paint_cards(canvas, area, cards, colours.GEM, key_hints(keys, TACTICS_VERBS))


def _point(centre: Point, x: float, y: float) -> Point:
    return centre[0] + x * SQUARE, centre[1] + y * SQUARE


def _paint_row(canvas: Canvas, centre: Point, last: int) -> None:
    """A strip of floor, with a gunner at its left end that is locked down the middle."""
    for x in range(-3, 4):
        for y in (-1, 0, 1):
            cell = Rect.around(_point(centre, x, y), SQUARE - 2, SQUARE - 2)
            canvas.box(cell, PANEL.toward(RULE, 0.42))
    row = [Danger((x, 0), Cause.BOLT) for x in range(-2, last + 1)]
    floor.paint_danger(canvas, partial(_point, centre), SQUARE, row)
    gunner = icons.HULL_SHAPES["gunner"]
    canvas.icon(gunner, _point(centre, -3, 0), 26, colours.RACERS[1], math.pi / 2)


def _paint_lock(canvas: Canvas, centre: Point) -> None:
    _paint_row(canvas, centre, 3)
    scout = icons.HULL_SHAPES["scout"]
    for y, opacity in ((0, 0.4), (1, 1)):
        canvas.icon(scout, _point(centre, 0, y), 26, colours.RACERS[0].faded(opacity), -math.pi / 2)
    canvas.icon(icons.HULL_SHAPES["rammer"], _point(centre, 3, 0), 26, colours.RACERS[2])


def _paint_parry(canvas: Canvas, centre: Point) -> None:
    _paint_row(canvas, centre, 3)
    canvas.icon(icons.HULL_SHAPES["scout"], you := _point(centre, 2, 0), 26, colours.RACERS[0])
    canvas.disc(you, 21, colours.PARRY, outline=3)
    tip = _point(centre, -2.3, 0)
    for end in (_point(centre, 1.2, 0), _point(centre, -2, -0.25), _point(centre, -2, 0.25)):
        canvas.line(tip, end, 3, colours.PARRY)


def _paint_things(canvas: Canvas, centre: Point) -> None:
    point = partial(_point, (centre[0], centre[1] - 34))
    floor.paint_fixtures(canvas, point, SQUARE, [(1, 0)], [(-1, 0)], ())
    for name, across in (("drum", -1), ("vent", 1)):
        canvas.text(name, point(across, 0.85), LABEL, QUIET, align=0.5)
    for number, gear in enumerate(GEARS):
        x, y = point((number - 1.5) * 1.8, 2)
        icons.paint_gear(canvas, (x, y), number + 1, 22, colours.ROUNDS)
        canvas.text(gear, (x, y + 26), LABEL, TEXT, align=0.5)
