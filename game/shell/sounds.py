"""Plays a game's sounds and rumble, with their captions."""

from engine.feedback import Feedback
from game.common.captions import Captions
from game.common.contract import AnyGame
from game.shell.page import Shell


class GameSounds:
    def __init__(self, shell: Shell, game: AnyGame) -> None:
        self.captions = Captions(game.soundtrack.captions)
        self._shell, self._game = shell, game

    def play(self, feedback: Feedback, now: float) -> None:
        settings = self._shell.player.settings
        if settings.captions and not feedback.is_captioned:
            self.captions.add(feedback.cues, now)
        played = self._shell.feedback
        if not feedback.is_silent:
            played.cues += [cue._replace(name=self.named(cue.name)) for cue in feedback.cues]
        played.loops += [loop._replace(name=self.named(loop.name)) for loop in feedback.loops]
        if share := settings.rumble / 100:
            played.rumbles += [r._replace(strength=r.strength * share) for r in feedback.rumbles]

    def named(self, sound: str) -> str:
        """As the speaker knows it."""
        return sound and f"{self._game.name}-{sound}"

    def paint_captions(self, now: float) -> None:
        self.captions.paint(self._shell.hud, self._game.soundtrack.caption_places, now)
