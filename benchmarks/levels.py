"""Times the largest Labyrinth level beside a small one, and the largest pictures of mazes.

    python -m benchmarks.levels

Needs a display. Exits with 1 if a target is missed.
"""

import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks.frames.entries import DRAWN, OURS, Entry, race
from game.common.dice import Dice
from game.maze.carving import carve
from tests.support.drawn import Style, carved, drawn

MEASURE = DRAWN._replace(runs=1, frames=1200)
MOST_SLOWER, MOST_SECONDS, MOST_MEGABYTES, MOST_SECONDS_TO_REFUSE = 1.2, 5, 500, 1


def write_level(folder: Path, side: int) -> Path:
    squares = carve(side, side, Dice(1))
    squares[side // 2 | 1, side // 2 | 1], squares[1, 1] = b"sf"
    path = folder / f"{side}.txt"
    path.write_bytes(b"\n".join(row.tobytes() for row in squares))
    return path


def write_pictures(folder: Path) -> list[Path]:
    """Each has nearly the most pixels allowed, and the first three have the most squares too."""
    most, few = carved(512, 512, seed=1), carved(60, 60, seed=1, has_spots=True)
    pages = {
        "solved.png": (most, Style(2, 10, margin=60, has_caption=True, solution="red")),
        "light on dark.png": (most, Style(6, 6, "white", "black")),
        "rough.jpg": (most, Style(2, 10)),
        "spots.jpg": (few, Style(10, 90, "white", "#202020", margin=140, has_spots=True)),
    }
    for name, page in pages.items():
        drawn(*page).save(folder / name, quality=20, progressive=True, subsampling=0)
    return [folder / name for name in pages]


def check(path: Path) -> tuple[int, float, float]:
    """The exit status, seconds and megabytes of `mazewars check`, as a whole process."""
    started, quiet = time.perf_counter(), subprocess.DEVNULL
    command = [sys.executable, "-m", "game", "check", path]
    with subprocess.Popen(command, stdout=quiet, stderr=quiet) as process:
        _, status, usage = os.wait4(process.pid, 0)
    return os.waitstatus_to_exitcode(status), time.perf_counter() - started, usage.ru_maxrss / 1024


def main() -> int:
    # Files are made in another process, since a child inherits its parent's peak of memory.
    with tempfile.TemporaryDirectory() as name, ProcessPoolExecutor(1) as maker:
        folder = Path(name)
        *paths, too_big = maker.map(partial(write_level, folder), (51, 1025, 2801))
        pictures = {path: check(path) for path in maker.submit(write_pictures, folder).result()}
        entries = [Entry(OURS, f"labyrinth:{path}", "games", MEASURE) for path in paths]
        race(entries)
        status, refused_in, _ = check(too_big)

    usual, largest = (entry.figures() for entry in entries)
    line = "{p50_ms:.1f} ms a frame, the first at {start_s:.1f} s, {megabytes:.0f} MB"
    for path, figures in zip(paths, (usual, largest), strict=True):
        print(f"{path.name}:", line.format_map(figures))
    for path, (_, seconds, megabytes) in pictures.items():
        print(f"{path.name}: checked in {seconds:.1f} s and {megabytes:.0f} MB")
    print(f"2,801 a side: refused in {refused_in:.2f} s")
    costs = [(0, largest["start_s"], largest["megabytes"]), *pictures.values()]
    met = (
        largest["p50_ms"] <= MOST_SLOWER * usual["p50_ms"],
        all(not failed and s <= MOST_SECONDS and mb <= MOST_MEGABYTES for failed, s, mb in costs),
        status == 1 and refused_in <= MOST_SECONDS_TO_REFUSE,
    )
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
