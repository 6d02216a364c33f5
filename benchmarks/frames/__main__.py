"""Times this engine beside Panda3D and raylib, and whole frames of each game.

    python -m benchmarks.frames

Needs the `bench` extra and a display. Exits with 1 if a target is missed.
"""

import argparse
import compileall
import json
import os
import platform
import sys
from importlib import metadata
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Table

from benchmarks.frames.chart import draw_chart
from benchmarks.frames.entries import (
    LARGE,
    OURS,
    PEERS,
    SIZES,
    TITLE,
    USUAL,
    Entry,
    heats,
    installed_peers,
    race,
    time_starts,
)
from benchmarks.frames.targets import Target, targets
from game.cli.terminal import progress


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sizes", nargs="+", default=SIZES, choices=SIZES)
    parser.add_argument("--frames", type=int, default=400, help="in one turn round the hall")
    parser.add_argument("--laps", type=int, default=3, help="at the sizes that have targets")
    parser.add_argument("--out", type=Path, default=Path(__file__).parents[1] / "out")
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    for peer in PEERS.keys() - set(installed_peers()):
        print(f'{peer} is not installed, and is left out. To add it: pip install ".[bench]"')

    for package in ("benchmarks", "engine", "game"):  # as installing did for the peers
        compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)
    planned = list(heats(args.sizes))
    with progress("Timing", len(planned)) as advance:
        for done, heat in enumerate(planned, 1):
            # Each lap starts new processes, since one can be a few percent quicker than its twin.
            for _ in range(1 if heat[0].size == LARGE else args.laps):
                race(heat, args.frames, args.out)
            advance(done)
    listed = [entry for heat in planned for entry in heat]
    if USUAL in args.sizes:
        listed.append(Entry(OURS, TITLE, USUAL, "title"))
        time_starts(
            [e for e in listed if e.scene in ("hall", TITLE) and e.size == USUAL and not e.msaa]
        )

    renderer = listed[0].facts["renderer"]
    judged = list(targets(listed))
    write_json(listed, judged, renderer, args.out / "frames.json")
    size = USUAL if USUAL in args.sizes else args.sizes[0]
    draw_chart(
        [e for e in listed if e.size == size], f"{size} on {renderer}", args.out / "frames.png"
    )
    Console(width=110).print(renderer, figures_table(listed), targets_table(judged), markup=False)
    print(f"The JSON, the chart and each contestant's picture are in {args.out}")
    return int(any(target.is_binding and not target.is_met for target in judged))


def figures_table(listed: list[Entry]) -> Table:
    headings = ("Size", "Work", "Who", "p50 ms", "p99 ms", "Worst ms", "Start s", "MB")
    table = Table(*headings, box=box.MARKDOWN)
    for entry in listed:
        figures = zip(entry.figures().values(), (2, 1, 1, 2, 0), strict=True)
        cells = ("" if value is None else f"{value:.{places}f}" for value, places in figures)
        table.add_row(entry.size, entry.scene, entry.name, *cells)
    return table


def targets_table(judged: list[Target]) -> Table:
    table = Table("Work", "Against", "Share of its time", "At most", "", box=box.MARKDOWN)
    for target in judged:
        verdict = "met" if target.is_met else "MISSED"
        table.add_row(
            target.work, target.against, f"{target.share:.2f}", f"{target.most:.2f}", verdict
        )
    return table


def write_json(listed: list[Entry], judged: list[Target], renderer: str, path: Path) -> None:
    report = {
        "renderer": renderer,
        "system": {"platform": platform.platform(), "cores": os.cpu_count(), "python": sys.version},
        "peers": {peer: metadata.version(PEERS[peer][0]) for peer in installed_peers()},
        "entries": [
            {"who": e.who, "scene": e.scene, "size": e.size, "msaa": e.msaa}
            | e.figures()
            | {"times_ms": e.times}
            for e in listed
        ],
        "targets": [target._asdict() | {"met": bool(target.is_met)} for target in judged],
    }
    path.write_text(json.dumps(report, indent=1))


if __name__ == "__main__":
    sys.exit(main())
