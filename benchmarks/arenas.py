"""Times the set-up of the largest arenas, and their frames with eight racers beside the hall's.

    python -m benchmarks.arenas

Exits with 1 if one misses its target.
"""

import json
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from resource import RUSAGE_SELF, getrusage
from statistics import median

from rich.console import Console
from rich.table import Table

from game.common.contract import Request
from game.common.player import Player
from game.wars import arenas
from game.wars.rules.options import options_from
from game.wars.run import WarsRun

SEATS = "player" + ",ship" * 7
EIGHT = options_from(rules="plunder", seats=SEATS)
LARGEST = {
    "a maze of 65 × 65": arenas.carved(65, 1).rows(),
    "open floor of 50 × 50": ("#" * 52, *["#" + "." * 50 + "#"] * 50, "#" * 52),
}
MOST = {"set-up, s": 2, "more MB": 150, "p50, times the hall's": 1.5, "p99, times the hall's": 1.5}
ROUNDS = 3


def set_up(level: Path) -> tuple[float, float]:
    """Seconds up to the end of the first turn, and peak megabytes, beyond a game in the hall."""
    WarsRun.start(Request(EIGHT, 0), Player()).tick(0)
    started, peak = time.perf_counter(), getrusage(RUSAGE_SELF).ru_maxrss
    WarsRun.start(Request(EIGHT, 0, level), Player()).tick(0)
    return time.perf_counter() - started, (getrusage(RUSAGE_SELF).ru_maxrss - peak) / 1024


def frames(*flags: str) -> tuple[float, float]:
    bench = [sys.executable, "-m", "game", "bench", "wars", "--headless", "--json"]
    result = json.loads(subprocess.check_output([*bench, "--frames", "900", *flags]))
    return result["p50_ms"], result["p99_ms"]


def measure(level: Path) -> list[float]:
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        cost = fresh.submit(set_up, level).result()
    here = frames("--level", str(level), "--rules", EIGHT.rules, "--seats", SEATS)
    return [*cost, *(a / b for a, b in zip(here, frames(), strict=True))]


def main() -> int:
    table, misses = Table("", *(f"{name} ({most})" for name, most in MOST.items())), 0
    with tempfile.TemporaryDirectory() as folder:
        for name, rows in LARGEST.items():
            (level := Path(folder, "level.txt")).write_text("\n".join(rows))
            rounds = [measure(level) for _ in range(ROUNDS)]
            figures = list(map(median, zip(*rounds, strict=True)))
            misses += sum(a > b for a, b in zip(figures, MOST.values(), strict=True))
            table.add_row(name, *(f"{figure:.2f}" for figure in figures))
    Console(width=110).print(table)
    return int(misses > 0)


if __name__ == "__main__":
    sys.exit(main())
