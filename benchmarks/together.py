"""Measures the live pace against the wall clock.

    python -m benchmarks.together

Exits with 1 if a figure misses its target.
"""

import math
import random
import sys
import time
from itertools import pairwise

import numpy as np

from benchmarks.limits import report
from engine.host.headless import Headless
from engine.input.events import Press, Release
from game.common.contract import Request
from game.common.player import Player
from game.wars.match.recording import action_in
from game.wars.rules.options import options_from
from game.wars.rules.terms import LIVE, Action
from game.wars.run import WarsRun

SIZE = (480, 270)  # small enough for a software renderer to keep up
FRAME = 1 / 60
KEYS = {"key:A": Action.LEFT, "key:D": Action.RIGHT, "key:S": Action.BACK, "key:W": Action.FORWARD}


class Game:
    """One person's live game, drawn sixty times a second, from the end of its count."""

    def __init__(self, screen: Headless) -> None:
        options = options_from(
            difficulty="easy", hall=41, ships_ignore_gem=True, seats="player,ship", pace=LIVE
        )
        self.run, self._screen = WarsRun.start(Request(options, 0), Player()), screen
        self.frame()
        while self.run.client.waiting.count:
            self.frame()

    def frame(self) -> None:
        time.sleep(FRAME - time.perf_counter() % FRAME)
        self.now = time.perf_counter()
        self.run.update(self.now)
        self._screen.present(self.run.frame(self.now, SIZE))

    def wait(self, seconds: float) -> None:
        until = self.now + seconds
        while self.now < until:
            self.frame()

    def tap(self, key: str, seconds: float) -> None:
        self.run.handle(Press(key), self.now)
        self.wait(seconds)
        self.run.handle(Release(key), self.now)


def frames_to_show(screen: Headless) -> float:
    """The most frames from a key to a picture in which a tenth of the pixels have changed."""
    game, dice, counts = Game(screen), random.Random(0), []
    for _ in range(20):
        game.wait(dice.uniform(0.45, 0.65))
        before = np.asarray(screen.picture())
        game.tap("key:D", 0)
        counts.append(0)
        while (np.asarray(screen.picture()) != before).any(axis=2).mean() < 0.1:
            game.frame()
            counts[-1] += 1
    return max(counts)


def taps_wrong(screen: Headless) -> float:
    """Of 100 taps of 20 to 150 ms, at about four a second."""
    game, dice = Game(screen), random.Random(0)
    keys = dice.choices(list(KEYS), k=100)
    for key in keys:
        game.tap(key, held := dice.uniform(0.02, 0.15))
        game.wait(dice.uniform(0.2, 0.3) - held)
    game.wait(1)
    played = [a for a in map(action_in, game.run.replay().commands[::2]) if a != Action.WAIT]
    wrong = sum(KEYS[key] != action for key, action in zip(keys, played, strict=False))
    return wrong + abs(len(played) - len(keys))


def unevenness(screen: Headless) -> float:
    """The most that any frame's speed differs from the mean, in percent, once it is under way."""
    game, samples = Game(screen), []
    game.run.handle(Press("key:W"), game.now)
    game.wait(0.6)
    for _ in range(120):
        game.frame()
        samples.append((game.now, game.run.client.screen.panes[0].stage.viewpoint(game.now)[:2]))
    pairs = pairwise(samples)
    speeds = np.array([math.dist(a, b) / (later - sooner) for (sooner, a), (later, b) in pairs])
    return float(100 * abs(speeds / speeds.mean() - 1).max())


def main() -> int:
    screen = Headless(SIZE)
    figures = {
        "frames from a key to its picture": (frames_to_show(screen), 1),
        "taps lost or doubled": (taps_wrong(screen), 0),
        "a held key's speed, percent off its mean": (unevenness(screen), 15),
    }
    return report(figures)


if __name__ == "__main__":
    sys.exit(main())
