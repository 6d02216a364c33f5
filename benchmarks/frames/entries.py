"""Who draws what, and running each of them in a process of its own."""

import json
import math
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
from typing import Any

import numpy as np

from game.cli.games import GAMES

TINY, USUAL, LARGE = SIZES = ("64x64", "1280x720", "1920x1080")
PEERS = {"Panda3D": ("panda3d", "panda"), "raylib": ("raylib", "rayl")}  # package and module
OURS, LIMIT, TITLE = "ours", "clear and swap", "title screen"
BURST = 20  # frames
STARTS = 9  # for those whose start-up is compared


@dataclass
class Entry:
    who: str
    scene: str
    size: str
    module: str
    msaa: bool = False
    times: list[float] = field(default_factory=list)
    starts: list[float] = field(default_factory=list)
    facts: dict[str, Any] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.who + ", 4× MSAA" * self.msaa

    def figures(self) -> dict[str, float | None]:
        p50, p99, worst = np.percentile(self.times, (50, 99, 100)) if self.times else [None] * 3
        start, megabytes = statistics.median(self.starts), self.facts.get("megabytes")
        return {
            "p50_ms": p50,
            "p99_ms": p99,
            "max_ms": worst,
            "start_s": start,
            "megabytes": megabytes,
        }

    @contextmanager
    def running(self, frames: int, pictures: Path | None = None) -> Iterator[Callable[[], None]]:
        """Starts its process, and gives a function that has it draw a burst of frames."""
        command = [sys.executable, "-m", f"benchmarks.frames.{self.module}", self.scene]
        command += [
            "--size",
            *self.size.split("x"),
            "--frames",
            str(frames),
            *["--msaa"] * self.msaa,
        ]
        if pictures and self.size == USUAL:
            command += [
                "--picture",
                str(pictures / f"{self.scene}-{self.who}{'-msaa' * self.msaa}.png"),
            ]
        started = time.time()
        with (
            tempfile.TemporaryFile("w+") as errors,
            Popen(command, stdin=PIPE, stdout=PIPE, stderr=errors, text=True) as process,
        ):

            def listen() -> None:
                if not (line := process.stdout.readline()):
                    errors.seek(0)
                    sys.exit(f"{self.name} failed on {self.scene}:\n{errors.read()}")
                self.facts |= json.loads(line)

            def burst() -> None:
                print(BURST, file=process.stdin, flush=True)
                listen()
                self.times += self.facts.pop("times")

            listen()
            self.starts.append(self.facts.pop("first_frame") - started)
            if self.msaa and self.facts["samples"] < 4:
                sys.exit(f"{self.who} was given {self.facts['samples']} samples, not 4.")
            yield burst


def race(heat: list[Entry], frames: int, pictures: Path | None = None) -> None:
    """They take turns every few frames, since a machine's speed drifts from second to second."""
    with ExitStack() as stack:
        bursts = [stack.enter_context(entry.running(frames, pictures)) for entry in heat]
        for burst in bursts * math.ceil(frames / BURST):
            burst()


def time_starts(listed: list[Entry]) -> None:
    for entry in listed * STARTS:
        with entry.running(1):
            pass


def installed_peers() -> list[str]:
    return [name for name, (package, _) in PEERS.items() if find_spec(package)]


def heats(sizes: list[str]) -> Iterator[list[Entry]]:
    for size in sizes:
        for scene in ("hall", "swarm"):
            heat = [Entry(OURS, scene, size, "ours")]
            for msaa in (False, True):
                heat += (
                    Entry(peer, scene, size, PEERS[peer][1], msaa) for peer in installed_peers()
                )
            if scene == "hall":
                heat.append(Entry(LIMIT, "nothing", size, "limit"))
                heat += (Entry(OURS, game, size, "games") for game in GAMES if size == USUAL)
            yield heat
