"""What the shell draws over any page: notices, captions and the frame-time graph."""

import math

from engine.hud.canvas import Canvas
from engine.rect import Rect
from game.common.widgets import (
    ALARM,
    NEON,
    NIGHT,
    QUIET,
    RULE,
    SMALL,
    TEXT,
    TITLE,
    hints,
    keycap_width,
    paragraph,
    plate,
    wrap,
)
from game.shell.page import Shell

GRAPH_FRAMES = 120
GRAPH_MILLISECONDS = 1000 / 30


def pause_corner(screen: Rect) -> Rect:
    """Covers both the button and the hint that stands there until a pointer is used."""
    return Rect(screen.right - 104, 0, 104, 52)


def paint_pause_button(canvas: Canvas, screen: Rect) -> None:
    area = Rect(screen.right - 54, 10, 40, 40)
    plate(canvas, area, RULE, radius=20)
    for side in (-4, 4):
        canvas.box(Rect.around((area.centre[0] + side, area.centre[1]), 4, 14), TEXT, radius=1)


def paint_pause_hint(canvas: Canvas, screen: Rect, key: str, verb: str) -> None:
    width = keycap_width(canvas, key) + canvas.width_of(verb, SMALL) + 17
    canvas.box(Rect(screen.right - 10 - width, 9, width, 30), NIGHT.faded(0.85), radius=8)
    hints(canvas, [((key,), verb)], (screen.right - 16, 24), align=1)


def paint_count(canvas: Canvas, screen: Rect, count: int) -> None:
    plate(canvas, Rect.around(screen.centre, 96, 96), NEON, radius=48)
    canvas.text(str(count), screen.centre, TITLE, TEXT, align=0.5)


def paint_restarting(canvas: Canvas, screen: Rect, share: float) -> None:
    _paint_progress(canvas, screen, share, "Keep holding to restart")


def paint_loading(canvas: Canvas, screen: Rect, share: float) -> None:
    _paint_progress(canvas, screen, 0.15 + 0.85 * share, "Building the level")


def _paint_progress(canvas: Canvas, screen: Rect, share: float, words: str) -> None:
    plate(canvas, area := Rect.around(screen.centre, 260, 44), NEON, radius=12)
    canvas.box(area._replace(width=area.width * min(share, 1)), NEON.faded(0.4), radius=12)
    canvas.text(words, screen.centre, SMALL, TEXT, align=0.5)


def paint_notice(canvas: Canvas, screen: Rect, text: str, top: float) -> None:
    width = min(canvas.width_of(text, SMALL) + 1, screen.width - 240)
    height = len(wrap(canvas, text, SMALL, width)) * SMALL.size * 1.3
    words = Rect(screen.centre[0] - width / 2, top, width, height)
    area = Rect.around(words.centre, width + 32, height + 12)
    canvas.box(area, NIGHT, radius=14)
    plate(canvas, area, QUIET, radius=14)
    paragraph(canvas, text, words, SMALL, TEXT)


def paint_graph(canvas: Canvas, screen: Rect, times: tuple[float, ...], draw_calls: int) -> None:
    area = Rect(screen.right - 370, 144, 264, 104)
    plate(canvas, area, RULE, radius=8)
    foot, tallest = area.bottom - 10, 62
    for index, time in enumerate(times):
        height = tallest * min(time / GRAPH_MILLISECONDS, 1)
        colour = NEON if time <= GRAPH_MILLISECONDS / 2 else ALARM
        canvas.box(Rect(area.left + 12 + 2 * index, foot - height, 2, height), colour)
    canvas.box(Rect(area.left + 12, foot - tallest / 2, 2 * GRAPH_FRAMES, 1), TEXT.faded(0.5))
    ordered = sorted(times) or [0.0]
    words = f"{ordered[len(ordered) // 2]:.1f} ms, worst {ordered[-1]:.0f}, {draw_calls} draw calls"
    canvas.text(words, (area.left + 12, area.top + 16), SMALL, TEXT)


COUNT, SECONDS_EACH = 3, 0.4


class Countdown:
    """The short count before a game in real time goes on."""

    def __init__(self) -> None:
        self.left = COUNT
        self._ends: float | None = None

    def update(self, shell: Shell, now: float) -> bool:
        """Returns whether it is still counting."""
        self._ends = self._ends or now + COUNT * SECONDS_EACH
        left = math.ceil((self._ends - now) / SECONDS_EACH - 1e-6)
        if left != self.left:
            shell.play("move" if left > 0 else "choose")
        self.left = left
        return left > 0
