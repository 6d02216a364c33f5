"""The game playing itself on a clock of its own, for pictures and benchmarks."""

from engine.frame import Frame
from engine.input.prompts import Prompts
from engine.rect import Size
from game.wars.options import Options
from game.wars.screen import WarsScreen
from game.wars.terms import Action

SETTLING_SECONDS = 2.0  # longer than any effect lasts


class Demo:
    def __init__(self, options: Options, seed: int) -> None:
        self.screen = WarsScreen(options, seed, Prompts())
        self.now = 0.0

    def skip(self, turns: int, action: Action | None = None) -> None:
        """Plays so many turns, the pilot's unless given an action, and lets all come to rest."""
        for _ in range(turns):
            if self.screen.over:
                break
            self.screen.play(action, self.now)
        self.now += SETTLING_SECONDS

    def act(self) -> None:
        """The pilot's next turn, or after the ending another game."""
        if not self.screen.over:
            self.screen.play(None, self.now)
        elif self.screen.offers_again(self.now - SETTLING_SECONDS):
            self.screen.play_again()

    def frame(self, size: Size, seconds: float) -> Frame:
        """The frame for now, after which the clock moves on by `seconds`."""
        frame = self.screen.frame(self.now, size)
        self.now += seconds
        return frame
