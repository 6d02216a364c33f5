"""Stars and medals: things to earn, as a picker or an ending lists them."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from engine import Colour
from engine.hud.canvas import Canvas
from engine.hud.icon import Icon
from engine.rect import Point
from game.common.widgets import NIGHT, QUIET, RULE, SMALL, TEXT, fitted

GOLD = Colour.hex(0xFFD54A)
MEDALS = {"Gold": GOLD, "Silver": Colour.hex(0xD4DEEA), "Bronze": Colour.hex(0xDB8E56)}
STAR = Icon(
    tuple(
        (reach * math.sin(point * math.pi / 5), 0.08 - reach * math.cos(point * math.pi / 5))
        for point, reach in enumerate((1.05, 0.46) * 5)
    )
)
HEIGHT = 25


class Goal(NamedTuple):
    words: str
    is_met: bool
    medal: Colour | None = None  # None for a star


def medals(terms: Sequence[str], met: Sequence[bool]) -> tuple[Goal, ...]:
    """From gold down."""
    rows = zip(MEDALS.items(), terms, met, strict=True)
    return tuple(Goal(f"{name}: {words}", is_met, colour) for (name, colour), words, is_met in rows)


def best_medal(goals: Sequence[Goal]) -> tuple[Goal, ...]:
    """The best that is met, or else the easiest, to aim for."""
    return tuple([goal for goal in goals if goal.is_met][:1] or goals[-1:])


def paint_goals(canvas: Canvas, goals: Sequence[Goal], at: Point, width: float) -> None:
    for row, (words, is_met, medal) in enumerate(goals):
        x, y = at[0] + 9, at[1] + (row + 0.5) * HEIGHT
        if medal:
            canvas.disc((x, y), 10, medal.faded(1 if is_met else 0.6), outline=0 if is_met else 1.4)
        colour = (NIGHT if medal else GOLD) if is_met else RULE.toward(QUIET, 0.3)
        canvas.icon(STAR, (x, y), 12 if medal else 19, colour)
        canvas.text(
            fitted(canvas, words, SMALL, width - 27), (x + 18, y), SMALL, TEXT if is_met else QUIET
        )
