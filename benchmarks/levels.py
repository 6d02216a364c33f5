"""Times the largest Labyrinth level beside a small one.

    python -m benchmarks.levels

Needs a display. Exits with 1 if a target is missed.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.frames.entries import DRAWN, OURS, Entry, race
from game.common.dice import Dice
from game.maze.carving import carve

MEASURE = DRAWN._replace(runs=1, frames=1200)
MOST_SLOWER, MOST_SECONDS, MOST_MEGABYTES, MOST_SECONDS_TO_REFUSE = 1.2, 5, 500, 1


def write_level(folder: Path, side: int) -> Path:
    squares = carve(side, side, Dice(1))
    squares[side // 2 | 1, side // 2 | 1], squares[1, 1] = b"sf"
    path = folder / f"{side}.txt"
    path.write_bytes(b"\n".join(row.tobytes() for row in squares))
    return path


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        small, huge, too_big = (write_level(folder, side) for side in (51, 1025, 2801))
        entries = [Entry(OURS, f"labyrinth:{path}", "games", MEASURE) for path in (small, huge)]
        race(entries)
        started = time.perf_counter()
        refusal = subprocess.run(
            [sys.executable, "-m", "game", "check", too_big], capture_output=True
        )
        refused_in = time.perf_counter() - started

    usual, largest = (entry.figures() for entry in entries)
    for side, figures in (("51", usual), ("1,025", largest)):
        print(
            f"{side} a side:",
            "{p50_ms:.1f} ms a frame, the first at {start_s:.1f} s, {megabytes:.0f} MB".format_map(
                figures
            ),
        )
    print(f"2,801 a side: refused in {refused_in:.2f} s, as a whole process")
    met = (
        largest["p50_ms"] <= MOST_SLOWER * usual["p50_ms"],
        largest["start_s"] <= MOST_SECONDS,
        largest["megabytes"] <= MOST_MEGABYTES,
        refusal.returncode == 1 and refused_in <= MOST_SECONDS_TO_REFUSE,
    )
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
