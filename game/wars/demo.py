"""The game playing itself on a clock of its own, for pictures and benchmarks."""

from engine.frame import Frame
from engine.rect import Size
from game.common.contract import Player
from game.wars import timing
from game.wars.options import Options
from game.wars.screen import WarsScreen
from game.wars.simulation import TURN_LIMIT
from game.wars.terms import Action

ATTRACT_PACE = 0.55  # seconds a turn: calm enough to sit behind a menu
FILM_PACE = 0.15
FEWEST_FRAMES_A_TURN = 6


class Demo:
    def __init__(self, options: Options, seed: int, player: Player | None = None) -> None:
        self.screen = WarsScreen(options, seed, player or Player())
        self.now = 0.0

    def skip(self, turns: int, action: Action | None = None) -> None:
        """Plays so many turns, the pilot's unless given an action, and lets all come to rest."""
        for _ in range(turns):
            if self.screen.over:
                break
            self.screen.play(action, self.now)
        self.now += timing.ALL_AT_REST

    def act(self) -> None:
        """The pilot's next turn, or after the ending another game."""
        if not self.screen.over:
            self.screen.play(None, self.now)
        elif self.screen.offers_again(self.now - timing.ALL_AT_REST):
            self.screen.play_again()

    def frame(self, size: Size, seconds: float) -> Frame:
        """The frame for now, after which the clock moves on by `seconds`."""
        frame = self.screen.frame(self.now, size)
        self.now += seconds
        return frame


class Film(Demo):
    def __init__(self, options: Options, seed: int, turns: int, rate: int) -> None:
        super().__init__(options, seed)
        self._rate, self._frames = rate, 0
        self._frames_a_turn = max(round(rate * FILM_PACE), FEWEST_FRAMES_A_TURN)
        self.skip(min(turns, TURN_LIMIT))

    def __call__(self, size: Size) -> Frame:
        if self._frames % self._frames_a_turn == 1:
            self.act()
        self._frames += 1
        return self.frame(size, 1 / self._rate)


class Attract(Demo):
    """For the title: gives a frame with no HUD for any time that it is asked about."""

    def __init__(self, seed: int, player: Player) -> None:
        super().__init__(Options(), seed, player)
        self._next_turn = ATTRACT_PACE

    def __call__(self, now: float, size: Size) -> Frame:
        self.now = now
        if now >= self._next_turn:
            self._next_turn = now + ATTRACT_PACE
            self.act()
        return self.screen.backdrop(now, size)
