"""Names each placed sound and its direction, for a moment."""

from engine.audio.placing import Cue
from engine.frame import Frame
from engine.hud.canvas import Canvas
from engine.rect import Point, Rect
from game.common.contract import Game
from game.common.palette import NIGHT, TEXT
from game.common.widgets import STRONG

SECONDS = 2.5


class Captions:
    def __init__(self, game: Game) -> None:
        self.spans: dict[str, tuple[float, float]] = {}  # when each starts and ends
        self._game = game

    def paint(self, frame: Frame, now: float, screen: Rect) -> None:
        game = self._game
        for cue in frame.cues:
            if cue.name in game.captions:
                caption = f"{game.captions[cue.name]}: {direction_of(cue)}"
                self.spans[caption] = (now + cue.delay, now + cue.delay + SECONDS)
        self.spans = {text: span for text, span in self.spans.items() if now < span[1]}
        begun = sorted((start, text) for text, (start, _) in self.spans.items() if start <= now)
        if frame.hud:
            shown = tuple(text for _, text in begun[-len(game.caption_places) :])
            frame.hud.show(_paint, shown, game.caption_places, screen)


def direction_of(cue: Cue) -> str:
    """One of eight."""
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
