"""Lets the pilot play in the real loop, with sound, and reports underruns and memory.

    python -m benchmarks.live GAME

Needs Linux, a display and a sound device. Exits with 1 if a target is missed.
"""

import argparse
import subprocess
import sys

from benchmarks.frames.contestant import megabytes
from engine import loop
from engine.frame import Frame
from engine.host.speaker import Speaker
from engine.host.window import Window
from engine.input.events import Event
from engine.rect import Size
from game.cli.games import GAMES
from game.common.contract import Player
from game.shell.sounds import all_sounds, name_sounds

MOST_MEGABYTES = 200


class Piloted:
    finished = False

    def __init__(self, name: str, seconds: float) -> None:
        self._game, self._seconds = GAMES[name], seconds
        self._film = self._game.film({}, 0, 0, 60)

    def resting(self, now: float) -> bool:
        return False

    def handle(self, event: Event, now: float) -> None:
        """The pilot needs no input."""

    def frame(self, now: float, size: Size) -> Frame:
        self.finished = now > self._seconds
        return name_sounds(self._film(size), self._game)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--seconds", type=float, default=60)
    args = parser.parse_args()
    driver = float(subprocess.check_output([sys.executable, "-m", "benchmarks.bare_context"]))

    window = Window("live", (1280, 720), fullscreen=False)
    title = GAMES["wars"].attract(0, Player())  # which stays in memory behind every game
    window.present(title(0, window.pixels))
    speaker = Speaker(lambda synth: all_sounds(GAMES.values(), synth))
    loop.run(Piloted(args.game, args.seconds), window, speaker)
    if not speaker.playing:
        sys.exit("No sound device was playing.")
    speaker.close()
    peak = megabytes()
    print(f"{speaker.underruns} underruns in {args.seconds:g} s on {window.renderer.name}")
    print(f"{peak:.0f} MB resident at most, {peak - driver:.0f} MB beyond the GL driver's own")
    return 1 if speaker.underruns or peak - driver > MOST_MEGABYTES else 0


if __name__ == "__main__":
    sys.exit(main())
