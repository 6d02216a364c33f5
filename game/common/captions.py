"""Names each placed sound and its direction for a moment."""

from collections.abc import Iterable, Mapping

from engine.audio.placing import Cue
from engine.hud.canvas import Canvas
from engine.hud.hud import Hud
from engine.rect import Point, Rect
from game.common.widgets import NIGHT, STRONG, TEXT

SECONDS = 2.5


class Captions:
    def __init__(self, texts: Mapping[str, str]) -> None:
        self.spans: dict[str, tuple[float, float]] = {}  # when each caption starts and ends
        self._texts = texts

    def add(self, cues: Iterable[Cue], now: float) -> None:
        for cue in cues:
            if cue.name in self._texts:
                caption = f"{self._texts[cue.name]}: {direction_of(cue)}"
                self.spans[caption] = (now + cue.delay, now + cue.delay + SECONDS)

    def paint(self, hud: Hud, places: tuple[Point, ...], now: float) -> None:
        """A negative x right-aligns a caption that far from the HUD's right edge."""
        self.spans = {text: span for text, span in self.spans.items() if now < span[1]}
        if begun := sorted((span[0], text) for text, span in self.spans.items() if span[0] <= now):
            hud.show(_paint, tuple(text for _, text in begun[-len(places) :]), places, hud.screen)


def direction_of(cue: Cue) -> str:
    """Names the nearest of eight directions."""
    along = "" if abs(cue.ahead) * 2.4 < abs(cue.right) else "ahead" if cue.ahead > 0 else "behind"
    across = "" if abs(cue.right) * 2.4 < abs(cue.ahead) else "right" if cue.right > 0 else "left"
    return f"{along} {across}".strip()


def _paint(
    canvas: Canvas, captions: tuple[str, ...], places: tuple[Point, ...], screen: Rect
) -> None:
    for caption, (x, y) in zip(captions, places, strict=False):
        width = canvas.width_of(caption, STRONG) + 20
        area = Rect(x if x >= 0 else screen.right + x - width, y, width, 26)
        canvas.box(area, NIGHT.faded(0.9), radius=5)
        canvas.text(caption, (area.left + 10, area.centre[1]), STRONG, TEXT)
