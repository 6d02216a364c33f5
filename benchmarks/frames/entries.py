"""Who draws what, and running each of them in a process of its own."""

import json
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from subprocess import PIPE, Popen
from typing import Any, NamedTuple

import numpy as np

from benchmarks.frames.scenes import LAP
from game.cli.games import GAMES

PEERS = {"Panda3D": ("panda3d", "panda"), "raylib": ("raylib", "rayl")}  # package and module
OURS, LIMIT, TITLE = "ours", "clear and swap", "title screen"
GAUNTLET, FOUR_VIEWS = "gauntlet", "four-views"  # of Maze Wars
STARTS = 9  # for those whose start-up is compared


class Measure(NamedTuple):
    name: str
    environment: dict[str, str]
    runs: int  # each in new processes, since one can be a few percent quicker than its twin
    frames: int  # in a run
    burst: int  # frames that one contestant draws before the next has its turn


# Mesa's no-op driver takes every GL call and draws nothing. Its own thread is switched off, so
# that all of its work is timed, and because raylib's calls to glBufferSubData crash that thread's
# queue in Mesa 22.3.
CPU = Measure("CPU's share", {"GALLIUM_NOOP": "1", "GALLIUM_THREAD": "0"}, 5, 3000, 100)
DRAWN = Measure("drawn", {}, 3, LAP, 20)


@dataclass
class Entry:
    who: str
    scene: str
    module: str
    measure: Measure
    msaa: bool = False
    runs: list[list[float]] = field(default_factory=list)  # each frame's milliseconds
    most_cpu: list[float] = field(default_factory=list)  # by run: its worst frame's milliseconds
    starts: list[float] = field(default_factory=list)
    facts: dict[str, Any] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.who + ", 4× MSAA" * self.msaa

    def figures(self) -> dict[str, float | None]:
        """Each figure of a frame's time is the median of the runs' own."""
        by_run = [np.percentile(times, (50, 99, 100)) for times in self.runs if times]
        p50, p99, worst = np.median(by_run, axis=0).tolist() if by_run else [None] * 3
        return {
            "p50_ms": p50,
            "p99_ms": p99,
            "max_cpu_ms": statistics.median(filter(None, self.most_cpu)) if by_run else None,
            "max_ms": worst,
            "start_s": statistics.median(self.starts),
            "megabytes": self.facts.get("megabytes"),
        }

    @contextmanager
    def running(self, pictures: Path | None = None) -> Iterator[Callable[[], None]]:
        """Starts its process, and gives a function that has it draw a burst of frames."""
        command = [sys.executable, "-m", f"benchmarks.frames.{self.module}", self.scene]
        command += ["--msaa"] * self.msaa
        if pictures and self.measure is DRAWN:
            picture = pictures / f"{self.scene}-{self.who}{'-msaa' * self.msaa}.png"
            command += ["--picture", str(picture)]
        environment, started = os.environ | self.measure.environment, time.time()
        self.runs.append([])
        self.most_cpu.append(0)
        with (
            tempfile.TemporaryFile("w+") as errors,
            Popen(
                command, stdin=PIPE, stdout=PIPE, stderr=errors, text=True, env=environment
            ) as process,
        ):

            def listen() -> None:
                if not (line := process.stdout.readline()):
                    errors.seek(0)
                    sys.exit(f"{self.name} failed on {self.scene}:\n{errors.read()}")
                self.facts |= json.loads(line)

            def burst() -> None:
                print(self.measure.burst, file=process.stdin, flush=True)
                listen()
                self.runs[-1] += self.facts.pop("times")
                self.most_cpu[-1] = max(self.most_cpu[-1], self.facts.pop("most_cpu"))

            listen()
            self.starts.append(self.facts.pop("first_frame") - started)
            if self.msaa and self.facts["samples"] < 4:
                sys.exit(f"{self.who} was given {self.facts['samples']} samples, not 4.")
            yield burst


def race(heat: list[Entry], pictures: Path | None = None) -> None:
    """They take turns every few frames, since a machine's speed drifts from second to second."""
    measure = heat[0].measure
    for _ in range(measure.runs):
        with ExitStack() as stack:
            bursts = [stack.enter_context(entry.running(pictures)) for entry in heat]
            for burst in bursts * (measure.frames // measure.burst):
                burst()


def time_starts(listed: list[Entry]) -> None:
    for entry in listed * STARTS:
        with entry.running():
            pass


def installed_peers() -> list[str]:
    return [name for name, (package, _) in PEERS.items() if find_spec(package)]


def heats(measure: Measure) -> Iterator[list[Entry]]:
    for scene in ("hall", "swarm", "movers"):
        heat = [Entry(OURS, scene, "ours", measure)]
        heat += (Entry(peer, scene, PEERS[peer][1], measure) for peer in installed_peers())
        if scene == "hall":
            if measure is DRAWN:
                heat += (Entry(p, scene, PEERS[p][1], measure, True) for p in installed_peers())
            heat.append(Entry(LIMIT, "nothing", "limit", measure))
            heat += (Entry(OURS, game, "games", measure) for game in GAMES)
            if measure is CPU:
                heat += (Entry(OURS, game, "games", measure) for game in (GAUNTLET, FOUR_VIEWS))
        yield heat
