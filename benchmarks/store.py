"""Times seeking in a long replay, what saving adds to a frame, and the cost of doing nothing.

    python -m benchmarks.store

Needs Linux, a display with a window manager, and xdotool. Exits with 1 if a target is missed.
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from engine.host.headless import Headless
from engine.input.events import FrameTimed
from game.common.player import Player
from game.common.replay import Replay
from game.common.runs.viewer import Viewer
from game.shell.pages.playing import Playing
from game.shell.session import Session
from game.store.files import Folders
from game.store.store import Store
from game.wars.game import WARS
from game.wars.match import recording
from game.wars.match.world import play_turn, start_world
from game.wars.menus.title import WarsMenus
from game.wars.rules.options import options_from

SIZE = (1280, 720)
TURNS = 5000
LONGEST_SEEK_MS = 100
MOST_ADDED_BY_SAVING = 0.05  # of a frame: about what two runs of the same thing differ by
MOST_IDLE_SHARE = 0.1


class Forgetful(Store):
    def write(self, *_: object) -> None:
        """Drops it, to give the time of a frame with no saving."""


def long_replay() -> Replay:
    options = options_from(hall=41, ships_ignore_gem=True)
    world, dice = start_world(options, [0]), random.Random(0)
    tape = recording.blank_tape(world.board)
    for _ in range(TURNS):
        world, moves = play_turn(world, {0: np.int8([dice.choice(options.actions)])})
        tape.add(recording.command_of(moves), world.board)
    return tape.replay()


def time_seeking(screen: Headless) -> bool:
    replay, dice, times = long_replay(), random.Random(0), []
    started = time.perf_counter()
    viewer = Viewer(WARS, replay, Player())
    while viewer.read_ahead():
        pass
    opening = time.perf_counter() - started
    screen.present(viewer.presenter.frame(0, SIZE, 0))
    for _ in range(300):
        started = time.perf_counter()
        viewer.seek(dice.randint(0, TURNS), 0)
        screen.present(viewer.presenter.frame(0, SIZE, 0))
        screen.finish()
        times.append((time.perf_counter() - started) * 1000)
    print(f"Reading through {TURNS:,} turns: {opening:.1f} s")
    print(
        f"A seek and its frame: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms"
    )
    return max(times) < LONGEST_SEEK_MS


def time_saving(screen: Headless, home: Path) -> bool:
    """The same games in two sessions, one of which saves. A turn is its frame and the next."""
    times: dict[type[Store], list[float]] = {Store: [], Forgetful: []}
    for seed in range(4):
        players = []
        for kind in times:
            session = Session([WarsMenus(WARS)], kind(Folders(home, home)), print)
            run = WARS.start(request := WARS.setup.request({}, seed), session.player)
            session.open(Playing(session, WARS, run, request))
            players.append((kind, session, run))
        for turn in range(100):
            for kind, session, run in players[:: (-1) ** turn]:
                for frame in range(2):
                    started = time.perf_counter()
                    if frame == 0:
                        run.tick(turn)
                    session.advance(turn + frame / 60)
                    screen.present(session.frame(turn + frame / 60, SIZE))
                    screen.finish()
                    times[kind].append((time.perf_counter() - started) * 1000)
                    session.handle(FrameTimed(0, 0), turn)
                    time.sleep(max(started + 1 / 60 - time.perf_counter(), 0))
    (saving, worst_saving), (not_saving, worst) = (
        np.percentile(t, (50, 99)) for t in times.values()
    )
    print(f"A turn's frames, saving: median {saving:.2f} ms, p99 {worst_saving:.2f} ms")
    print(f"A turn's frames, not saving: median {not_saving:.2f} ms, p99 {worst:.2f} ms")
    return saving <= not_saving * (1 + MOST_ADDED_BY_SAVING)


def time_idling(home: Path) -> bool:
    states = {
        "in a menu": (["key", "Down", "Down", "Return"], 2),
        "waiting for a move": (["key", "Return"], 4),
        "paused": (["key", "Escape"], 2),
        "on the frozen title": (["key", "Up", "Return"], 32),
        "minimised in play": (["key", "Return", "Return", "getactivewindow", "windowminimize"], 2),
    }
    command, shares = [sys.executable, "-m", "game", "--size", "1280x720"], []
    with subprocess.Popen(command, env=os.environ | {"MAZEWARS_HOME": str(home / "idle")}) as game:

        def seconds_used() -> float:
            user, system = Path(f"/proc/{game.pid}/stat").read_text().split()[13:15]
            return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

        time.sleep(5)
        for state, (keys, settling) in states.items():
            subprocess.run(["xdotool", *keys], check=True)
            time.sleep(settling + 4)
            before = seconds_used()
            time.sleep(5)
            shares.append((seconds_used() - before) / 5)
            print(f"Idle {state}: {shares[-1]:.1%} of a core")
        game.terminate()
    return max(shares) < MOST_IDLE_SHARE


def main() -> int:
    screen = Headless(SIZE)
    print(f"{SIZE[0]}x{SIZE[1]} on {screen.renderer.name}")
    with tempfile.TemporaryDirectory() as folder:
        met = [time_seeking(screen), time_saving(screen, Path(folder)), time_idling(Path(folder))]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
