"""Times every frame from the last move of each stage of the gauntlet to the first of the next.

    python -m benchmarks.interludes

A player here chooses as soon as the screen lets them, and looks at both rooms. Exits with 1 if a
frame would be late at 60 a second. The picture is small, so that a software renderer's time to
fill it hides nothing.
"""

import sys
import time
from collections import defaultdict

import numpy as np

from engine.host.headless import Headless
from engine.input.events import Press
from engine.loop import settle_memory
from game.common.contract import Request
from game.common.player import Player
from game.common.runs.rules import RATE
from game.wars.gauntlet.run import GauntletRun
from game.wars.gauntlet.screens.interlude import GUARD
from game.wars.gauntlet.standing import Phase
from game.wars.rules.options import options_from

SIZE = (640, 480)
RUNS = 3
FIGHTING, BETWEEN, ENTERING = "in a fight, after a turn", "between stages", "entering a room"


def time_a_run(seed: int, screen: Headless, times: dict[str, list[float]]) -> None:
    run, now = GauntletRun.start(Request(options_from(gauntlet=True), seed), Player()), 0.0

    def frame(name: str, key: str = "") -> None:
        nonlocal now
        now, began = now + 1 / RATE, time.perf_counter()
        if key:
            run.handle(Press(key), now)
        run.update(now)
        screen.present(run.frame(now, SIZE))
        screen.finish()
        times[name].append(1000 * (time.perf_counter() - began))

    while not run.result:
        if not (interlude := run.interlude):
            run.tick(now)
            frame(FIGHTING)
            continue
        while now < interlude.appears + GUARD:
            frame(BETWEEN)
        is_fork = run.standing.phase is Phase.FORK
        for _ in range(2 * is_fork):
            frame(BETWEEN, "key:Right")
        frame(ENTERING if is_fork else BETWEEN, "key:Return")


def main() -> int:
    screen, times = Headless(SIZE, waits=False), defaultdict[str, list[float]](list)
    time_a_run(RUNS, screen, defaultdict(list))  # which compiles shaders, as the title does
    settle_memory()
    for seed in range(RUNS):
        time_a_run(seed, screen, times)
    late = {name: sum(ms > 1000 / RATE for ms in each) for name, each in times.items()}
    for name, each in times.items():
        figures = f"median {np.median(each):.1f} ms, worst {max(each):.1f}"
        print(f"{name}: {len(each)} frames, {figures}, {late[name]} late")
    return int(late[BETWEEN] + late[ENTERING] > 0)


if __name__ == "__main__":
    sys.exit(main())
