"""Plays a game's sounds, and names each placed one and its direction for a moment."""

from engine.audio.placing import Cue
from engine.feedback import Feedback
from engine.hud.canvas import Canvas
from engine.rect import Point, Rect
from game.common.contract import AnyGame
from game.common.palette import NIGHT, TEXT
from game.common.widgets import STRONG
from game.shell.page import Shell

SECONDS = 2.5


class GameSounds:
    def __init__(self, shell: Shell, game: AnyGame) -> None:
        self.spans: dict[str, tuple[float, float]] = {}  # when each caption starts and ends
        self._shell, self._game = shell, game

    def play(self, feedback: Feedback, now: float) -> None:
        settings, captions = self._shell.player.settings, self._game.soundtrack.captions
        for cue in feedback.cues:
            if settings.captions and cue.name in captions:
                caption = f"{captions[cue.name]}: {direction_of(cue)}"
                self.spans[caption] = (now + cue.delay, now + cue.delay + SECONDS)
        self.spans = {text: span for text, span in self.spans.items() if now < span[1]}
        played, name = self._shell.feedback, self._game.name
        if not feedback.is_silent:
            played.cues += [cue._replace(name=f"{name}-{cue.name}") for cue in feedback.cues]
        played.loops += [loop._replace(name=f"{name}-{loop.name}") for loop in feedback.loops]
        if share := settings.rumble / 100:
            played.rumbles += [r._replace(strength=r.strength * share) for r in feedback.rumbles]

    def paint_captions(self, now: float) -> None:
        places = self._game.soundtrack.caption_places
        if begun := sorted((span[0], text) for text, span in self.spans.items() if span[0] <= now):
            shown = tuple(text for _, text in begun[-len(places) :])
            self._shell.hud.show(_paint, shown, places, self._shell.screen)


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
