"""A great win's finale: the eye leaves the cockpit, and circles the arena under fireworks."""

import math

from engine import Camera
from engine.hud.canvas import Canvas
from engine.hud.hud import Hud
from engine.rect import Rect
from engine.scene.model import NOT_MIRRORED
from game.common.dice import Dice
from game.common.widgets import LABEL, LARGE, NIGHT, QUIET, TEXT, TITLE
from game.wars.client import colours, timing
from game.wars.client.view.stage import EYE_HEIGHT, Stage

SECONDS = 9.0
RISES_FOR = 5.0
WORDS_FROM = 2.0
ROCKETS_EVERY = 0.3
CIRCLING = 0.09  # radians a second


class Finale:
    def __init__(self, heading: str, line: str, begins: float) -> None:
        self._words = heading, line
        self.begins, self.ends = begins, begins + SECONDS
        self._rockets = 0

    def arrange(self, stage: Stage, now: float, is_calm: bool) -> Camera:
        """If it `is_calm`, it cuts to where it would have risen to."""
        width, height = stage.arena.width - 1, stage.arena.height - 1
        self._launch(stage, now)
        stage.arrange(now, is_outside=True)
        seconds = RISES_FOR if is_calm else now - self.begins
        share = timing.progress(seconds, 0, RISES_FOR)
        share *= share * (3 - 2 * share)
        x, y, heading = stage.viewpoint(now)
        heading += CIRCLING * seconds * share
        far = 0.62 * max(width, height)
        to_x, to_y = width / 2 - far * math.sin(heading), height / 2 + far * math.cos(heading)
        # It is over the walls before it has gone far across them.
        rise, across = EYE_HEIGHT + 3.6 * share**0.5, share**2
        position = x + (to_x - x) * across, rise, y + (to_y - y) * across
        return Camera(position, heading, -0.27 * share, least_fov_x=80, layers=~NOT_MIRRORED)

    def _launch(self, stage: Stage, now: float) -> None:
        due = int((now - self.begins) / ROCKETS_EVERY)
        if self._rockets <= due:
            self._rockets, dice = due + 1, Dice(due)
            x, z = (1 + dice.below(side - 2) for side in (stage.arena.width, stage.arena.height))
            stage.firework((x, 3 + dice.below(20) / 10, z), dice.pick(colours.RACERS), now)

    def paint(self, hud: Hud, view: Rect, now: float, is_calm: bool) -> None:
        if opacity := timing.progress(now, self.begins + WORDS_FROM, 1.2):
            hud.show(_paint_words, view, *self._words, opacity)


def _paint_words(canvas: Canvas, view: Rect, heading: str, line: str, opacity: float) -> None:
    x, y = view.centre[0], view.top + 84
    canvas.box(view._replace(height=250), NIGHT.faded(0.9 * opacity), foot=NIGHT.faded(0))
    canvas.line((x - 250, y), (x + 250, y), 50, colours.GEM.faded(0.16 * opacity), blur=70)
    canvas.text(heading, (x, y), TITLE, colours.GEM.faded(opacity), align=0.5)
    canvas.text(line, (x, y + 52), LARGE, TEXT.faded(opacity), align=0.5)
    canvas.text("ANY KEY SKIPS", (x, view.bottom - 24), LABEL, QUIET.faded(opacity), align=0.5)
