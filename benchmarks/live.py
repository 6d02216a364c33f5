"""Lets the pilot play each game in turn in the real loop, and reports underruns and memory.

    python -m benchmarks.live

Needs Linux, a display and a sound device. Exits with 1 if a target is missed.
"""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.frames.contestant import megabytes
from benchmarks.soak import start
from engine import loop
from engine.host.speaker import Speaker
from engine.host.window import Window
from engine.program import Activity
from game.cli.games import menus
from game.shell.session import Session
from game.store.files import Folders
from game.store.store import Store

MOST_MEGABYTES = 250
SECONDS_IN_A_MENU = 2


class Tour(Session):
    """Goes from the title through each game's setup into the game, as a player would."""

    def __init__(self, home: Path, seconds: float) -> None:
        super().__init__(menus(), Store(Folders(home, home)), print)
        self.speaker = Speaker(self.make_sounds)
        self._now, self._script = 0.0, self._steps(seconds)

    def activity(self, now: float) -> Activity:
        return Activity.BUSY

    def update(self, now: float) -> None:
        self._now = now
        self.finished = next(self._script, True)
        super().update(now)

    def _steps(self, seconds: float) -> Iterator[None]:
        yield from self._wait(SECONDS_IN_A_MENU)
        for name, game in self.games.items():
            self.set_up(game)
            yield from self._wait(SECONDS_IN_A_MENU)
            page = start(self, name, 0)
            for frame, _ in enumerate(self._wait(seconds)):
                if page.run.result:
                    page.run.play_again()
                elif not game.pace.is_real_time and frame % 9 == 0:
                    page.run.begin_tick(page._clock)
                yield None
            print(f"After {name}: {self.speaker.underruns} underruns, {megabytes():.0f} MB")

    def _wait(self, seconds: float) -> Iterator[None]:
        until = self._now + seconds
        while self._now < until:
            yield None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=60, help="in each game")
    args = parser.parse_args()
    driver = float(subprocess.check_output([sys.executable, "-m", "benchmarks.bare_context"]))

    window = Window("live", (1280, 720), fullscreen=False)
    with tempfile.TemporaryDirectory() as home:
        tour = Tour(Path(home), args.seconds)
        tour.fullscreen = False
        loop.run(tour, window, tour.speaker)
        tour.finish()
    if not tour.speaker.playing:
        sys.exit("No sound device was playing.")
    tour.speaker.close()
    peak = megabytes()
    print(f"{tour.speaker.underruns} underruns on {window.renderer.name}")
    print(f"{peak:.0f} MB resident at most, {peak - driver:.0f} MB beyond the GL driver's own")
    return 1 if tour.speaker.underruns or peak - driver > MOST_MEGABYTES else 0


if __name__ == "__main__":
    sys.exit(main())
