"""Who draws what, and running each of them in a process of its own."""

import json
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from game.cli.games import GAMES

TINY, USUAL, LARGE = SIZES = ("64x64", "1280x720", "1920x1080")
PEERS = {"Panda3D": ("panda3d", "panda"), "raylib": ("raylib", "rayl")}  # package and module
OURS, LIMIT, TITLE = "ours", "clear and swap", "title screen"
GAME_FRAMES = 600  # enough to take in shots and explosions


@dataclass
class Entry:
    who: str
    scene: str
    size: str
    module: str
    msaa: bool = False
    runs: list[dict[str, Any]] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.who + ", 4× MSAA" * self.msaa

    @property
    def times(self) -> list[float]:
        return [time for run in self.runs for time in run["times"]]

    def figures(self) -> dict[str, float | None]:
        """Each is the median over the rounds, but the worst frame is the worst of them all."""
        timed = [run["times"] for run in self.runs if run["times"]]
        p50, p99 = (
            np.median(np.percentile(timed, (50, 99), axis=1), axis=1) if timed else (None, None)
        )
        return {
            "p50_ms": p50,
            "p99_ms": p99,
            "max_ms": max(self.times, default=None),
            "start_s": statistics.median(run["start"] for run in self.runs),
            "megabytes": statistics.median(run["megabytes"] for run in self.runs),
        }

    def run(self, frames: int, pictures: Path | None) -> None:
        command = [sys.executable, "-m", f"benchmarks.frames.{self.module}", self.scene]
        command += ["--size", *self.size.split("x"), *["--msaa"] * self.msaa]
        command += ["--frames", str(GAME_FRAMES if self.module == "games" else frames)]
        if pictures and self.size == USUAL and not self.runs:
            command += [
                "--picture",
                str(pictures / f"{self.scene}-{self.who}{'-msaa' * self.msaa}.png"),
            ]
        started = time.time()
        done = subprocess.run(command, capture_output=True, text=True)
        if done.returncode:
            sys.exit(f"{self.name} failed on {self.scene}:\n{done.stderr}")
        result = json.loads(done.stdout.splitlines()[-1])
        if self.msaa and result["samples"] < 4:
            sys.exit(f"{self.who} was given {result['samples']} samples, not 4.")
        self.runs.append(result | {"start": result["first_frame"] - started})


def installed_peers() -> list[str]:
    return [name for name, (package, _) in PEERS.items() if find_spec(package)]


def entries(sizes: list[str]) -> list[Entry]:
    """Those that are compared come close together, since a machine's speed drifts."""
    listed = []
    for size in sizes:
        listed.append(Entry(LIMIT, "nothing", size, "limit"))
        for scene in ("swarm", "hall"):
            for msaa in (True, False):
                listed += (
                    Entry(peer, scene, size, PEERS[peer][1], msaa) for peer in installed_peers()
                )
            listed.append(Entry(OURS, scene, size, "ours"))
        if size == USUAL:
            listed.append(Entry(OURS, TITLE, size, "title"))
            listed += (Entry(OURS, game, size, "games") for game in GAMES)
    return listed
