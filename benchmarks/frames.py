"""Times the hall beside Panda3D, and whole Maze Wars frames, in one run.

    python -m benchmarks.frames

Needs the `bench` extra and a display. Exits with 1 if a target is missed.
"""

import argparse
import json
import statistics
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.table import Table

PANDA, HALL, WARS = "Panda3D hall, jagged", "our hall, smooth", "whole Maze Wars frame"
MOST_OF_PANDAS_TIME = {HALL: 1.0, WARS: 2.0}
MOST_P99_OVER_P50 = 2.5
MOST_DRAW_CALLS = 16


def commands(args: argparse.Namespace) -> dict[str, list[str]]:
    width, height = args.size.split("x")
    hall = ["--size", width, height, "--frames", str(args.frames), "--picture"]
    return {
        PANDA: ["benchmarks.hall.panda", *hall, str(args.out / "panda3d.png")],
        HALL: ["benchmarks.hall.ours", *hall, str(args.out / "ours.png")],
        WARS: ["game", "bench", "wars", "--size", args.size, "--frames", "900", "--json"],
    }


def measure(command: list[str]) -> dict[str, Any]:
    done = subprocess.run([sys.executable, "-m", *command], capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{command[0]} failed:\n{done.stderr}")
    return json.loads(done.stdout.splitlines()[-1])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--size", default="1280x720")
    parser.add_argument("--frames", type=int, default=360, help="in one turn round the hall")
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--out", type=Path, default=Path(__file__).parent / "out")
    args = parser.parse_args()
    if not find_spec("panda3d"):
        sys.exit('Panda3D is not installed: pip install ".[bench]"')
    args.out.mkdir(parents=True, exist_ok=True)

    runs: dict[str, list[dict[str, Any]]] = {name: [] for name in commands(args)}
    for _ in range(args.rounds):
        for name, command in commands(args).items():
            runs[name].append(measure(command))

    def median(name: str, key: str) -> float:
        return statistics.median(run[key] for run in runs[name])

    title = f"{args.size} on {runs[HALL][0]['renderer']}"
    table = Table("", "p50 ms", "range of p50", "p99 ms", "of Panda3D's", "target", title=title)
    met = True
    for name, results in runs.items():
        p50, p99 = median(name, "p50_ms"), median(name, "p99_ms")
        share, target = p50 / median(PANDA, "p50_ms"), MOST_OF_PANDAS_TIME.get(name)
        if target:
            met &= share <= target and p99 <= MOST_P99_OVER_P50 * p50
        spread = sorted(run["p50_ms"] for run in results)
        figures = (f"{p50:.2f}", f"{spread[0]:.2f}–{spread[-1]:.2f}", f"{p99:.2f}", f"{share:.2f}×")
        table.add_row(name, *figures, f"{target:g}×" if target else "")
    draw_calls = max(run["draw_calls"] for run in runs[WARS])
    Console(width=100).print(table, f"At most {draw_calls} draw calls. Pictures: {args.out}")
    return 0 if met and draw_calls <= MOST_DRAW_CALLS else 1


if __name__ == "__main__":
    sys.exit(main())
