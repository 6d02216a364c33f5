"""A run's path: a mark for each stage, in its sectors."""

import math

from engine.hud.canvas import Canvas
from engine.rect import Point
from game.common.widgets import NEON, NIGHT, QUIET, RULE, TEXT
from game.wars.client import colours
from game.wars.gauntlet.sectors import STAGES_IN_A_SECTOR
from game.wars.gauntlet.standing import Standing


def paint_path(canvas: Canvas, left: Point, width: float, standing: Standing, stages: int) -> None:
    """Gold is for a stage that left you unhurt. A boss's is a diamond."""
    has_bosses = stages % STAGES_IN_A_SECTOR == 0
    pitch, y = width / (stages - 1 or 1), left[1]
    canvas.line(left, (left[0] + width, y), 2, RULE)
    canvas.line(left, (left[0] + pitch * min(standing.cleared, stages - 1), y), 2, NEON)
    for stage in range(stages):
        at, is_boss = (
            (left[0] + stage * pitch, y),
            has_bosses and (stage + 1) % STAGES_IN_A_SECTOR == 0,
        )
        size, angle = ((18, 18), math.pi / 4) if is_boss else ((15, 15), 0)
        canvas.shape(at, size, NIGHT, angle=angle, radius=3)
        if stage < standing.cleared:
            colour = NEON if standing.visits[stage].hits else colours.GEM
            canvas.shape(at, size, colour.faded(0.5), angle=angle, radius=3, blur=9)
            canvas.shape(at, size, colour, angle=angle, radius=3)
        elif stage == standing.cleared and standing.is_over:
            for slant in (-7, 7):
                canvas.line((at[0] - slant, y - 7), (at[0] + slant, y + 7), 3.5, colours.DANGER)
        else:
            colour = TEXT if stage == standing.cleared else RULE.toward(QUIET, 0.3)
            canvas.shape(at, size, colour, angle=angle, radius=3, outline=2)
