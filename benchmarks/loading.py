"""Times each bundled level from being chosen to its first whole picture, in the real loop.

    python -m benchmarks.loading

Needs a display. Exits with 1 if any takes a second.
"""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from time import perf_counter

from benchmarks.limits import report
from engine import loop
from engine.host.window import Window
from engine.program import Activity
from game.cli.games import menus
from game.shell.pages.playing import Playing
from game.shell.session import Session
from game.store.files import Folders
from game.store.store import Store

LOW_FRAME_CAP = 30


class Chooser(Session):
    """It goes straight from the title, so no menu has had the time to load anything."""

    def __init__(self, home: Path) -> None:
        super().__init__(menus(), Store(Folders(home, home)), print)
        self.change(frame_cap=LOW_FRAME_CAP)
        self.fullscreen, self.seconds, self._script = False, dict[str, float](), self._steps()

    def activity(self, now: float) -> Activity:
        return Activity.BUSY

    def update(self, now: float) -> None:
        self.finished = next(self._script, True)
        super().update(now)

    def _steps(self) -> Iterator[None]:
        for game in self.games.values():
            levels = [choice.values for choice in game.setup.choices if choice.key == "bundled"]
            for level in filter(None, levels[0]) if levels else [None]:
                self.go_home()
                yield from [None] * 10
                began, chosen = perf_counter(), {"bundled": level} if level else {}
                self.open(Playing.of(self, game, game.setup.request(chosen, 0)))
                yield None
                while self.loaded < 1:
                    yield None
                slowest = max(perf_counter() - began, self.seconds.get(game.title, 0))
                self.seconds[game.title] = slowest


def main() -> int:
    window = Window("loading", (1280, 720), fullscreen=False)
    with tempfile.TemporaryDirectory() as home:
        loop.run(chooser := Chooser(Path(home)), window)
        chooser.finish()
    return report({f"{name}: seconds, at most": (s, 1) for name, s in chooser.seconds.items()})


if __name__ == "__main__":
    sys.exit(main())
