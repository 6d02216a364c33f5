"""Lets the pilot play in the real loop, with sound, and reports underruns and memory.

    python -m benchmarks.live

Needs Linux, a display and a sound device. Exits with 1 if a target is missed.
"""

import argparse
import resource
import subprocess
import sys

from engine import loop
from engine.frame import Frame
from engine.host.speaker import Speaker
from engine.host.window import Window
from engine.input.events import Event
from engine.rect import Size
from game.wars import timing
from game.wars.demo import Demo
from game.wars.options import Options
from game.wars.sounds import make_sounds

MOST_MEGABYTES = 200


class Piloted:
    finished = False

    def __init__(self, seconds: float) -> None:
        self._demo = Demo(Options(), 0)
        self._seconds = seconds
        self._next_turn = 0.0

    def resting(self, now: float) -> bool:
        return False

    def handle(self, event: Event, now: float) -> None:
        """The pilot needs no input."""

    def frame(self, now: float, size: Size) -> Frame:
        self._demo.now, self.finished = now, now > self._seconds
        if now >= self._next_turn:
            self._demo.act()
            self._next_turn = now + timing.GLIDE
        return self._demo.frame(size, 0)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=60)
    seconds = parser.parse_args().seconds
    driver = float(subprocess.check_output([sys.executable, "-m", "benchmarks.bare_context"]))

    window, speaker = Window("live", (1280, 720), fullscreen=False), Speaker(make_sounds)
    loop.run(Piloted(seconds), window, speaker)
    if not speaker.playing:
        sys.exit("No sound device was playing.")
    speaker.close()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
    print(f"{speaker.underruns} underruns in {seconds:g} s on {window.renderer.name}")
    print(f"{peak:.0f} MB resident at most, {peak - driver:.0f} MB beyond the GL driver's own")
    return 1 if speaker.underruns or peak - driver > MOST_MEGABYTES else 0


if __name__ == "__main__":
    sys.exit(main())
