"""A game's last few turns from above, so that nobody loses to something that they never saw."""

from collections.abc import Sequence

from engine.hud.canvas import Canvas
from engine.hud.hud import Hud
from engine.rect import Rect
from game.common.widgets import LABEL, NIGHT, QUIET, STRONG, TEXT
from game.wars.client import colours, timing
from game.wars.client.hud import log, plan
from game.wars.client.view.motion import Glide, Pose, pose_of
from game.wars.knowledge.report import Report, Sighting

TURN_SECONDS = 0.9
LAST_TURN_SECONDS = 1.8
MOST_LINES = 2


class Recap:
    def __init__(self, reports: Sequence[Report], names: tuple[str, ...], begins: float) -> None:
        """The reports hold the whole board."""
        self._reports, self._names, self.begins = reports, names, begins
        self.ends = begins + TURN_SECONDS * (len(reports) - 1) + LAST_TURN_SECONDS

    def paint(self, hud: Hud, view: Rect, now: float, is_calm: bool) -> None:
        index = min(int((now - self.begins) / TURN_SECONDS), len(self._reports) - 1)
        report, began = self._reports[index], self.begins + index * TURN_SECONDS
        assert report.board
        seconds = timing.GLIDE if is_calm else min(now - began, 2 * timing.GLIDE) / 2
        poses = tuple(
            _between(*pair, seconds) for pair in zip(report.before, report.racers, strict=True)
        )
        lines = [line for event in report.events if (line := log.line_for(event, report))]
        below = view._replace(height=view.height - 30)
        hud.show(
            _paint_words, view, index, len(self._reports), tuple(lines[-MOST_LINES:]), self._names
        )
        hud.show(plan.paint_arena, below, report.arena)
        hud.show(plan.paint_plan, below, report, report.board, poses, self._names)


def _between(before: Sighting | None, after: Sighting | None, seconds: float) -> Pose | None:
    if not (before and after):
        return pose_of(after) if after else None
    return Glide(pose_of(before), pose_of(before)).on_to(pose_of(after), 0).at(seconds)


def _paint_words(
    canvas: Canvas,
    view: Rect,
    index: int,
    count: int,
    lines: tuple[log.Line, ...],
    names: tuple[str, ...],
) -> None:
    canvas.box(view, NIGHT)
    x = view.centre[0]
    end = canvas.text("HOW IT ENDED", (x - 10 * count, 18), LABEL, colours.GEM, align=0.5)
    for turn in range(count):
        canvas.disc(
            (end + 18 + 16 * turn, 18), 4.5, colours.GEM.faded(1 if turn <= index else 0.25)
        )
    for row, line in enumerate(lines):
        left = x - log.line_width(canvas, line, names, STRONG) / 2
        log.write_line(canvas, line, names, (left, 43 + 23 * row), STRONG, TEXT)
    canvas.text("ANY KEY SKIPS", (x, view.bottom - 18), LABEL, QUIET, align=0.5)
