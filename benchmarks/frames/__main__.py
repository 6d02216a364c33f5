"""Times this engine beside Panda3D and raylib, and whole frames of each game.

    python -m benchmarks.frames

Needs the `bench` extra, a display, and Mesa for the CPU's share. Exits with 1 if a target is
missed.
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
    CPU,
    DRAWN,
    FOUR_VIEWS,
    OURS,
    PEERS,
    TITLE,
    Entry,
    heats,
    installed_peers,
    race,
    time_starts,
)
from benchmarks.frames.targets import Target, targets
from game.cli.terminal import progress

MEASURES = {"cpu": CPU, "drawn": DRAWN}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", choices=MEASURES, help="default: both")
    parser.add_argument("--out", type=Path, default=Path(__file__).parents[1] / "out")
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    for peer in PEERS.keys() - set(installed_peers()):
        print(f'{peer} is not installed, and is left out. To add it: pip install ".[bench]"')
    for package in ("benchmarks", "engine", "game"):  # as installing did for the peers
        compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)

    measures = [MEASURES[args.only]] if args.only else list(MEASURES.values())
    planned = [heat for measure in measures for heat in heats(measure)]
    with progress("Timing", len(planned)) as advance:
        for done, heat in enumerate(planned, 1):
            race(heat, args.out)
            advance(done)
    listed = [entry for heat in planned for entry in heat]
    for entry in listed:
        if entry.measure is CPU and entry.facts.get("renderer", "NOOP") != "NOOP":
            sys.exit("The CPU's share needs Mesa's no-op driver. Without Mesa, add: --only drawn")
        is_whole = entry.scene == FOUR_VIEWS or entry.facts.get("has_ended") != [False]
        if entry.measure is CPU and not is_whole:
            sys.exit(f"The pilot did not finish {entry.scene}, so its ending was not timed.")
    draw_chart(listed, args.out / "frames.png")
    if DRAWN in measures:
        listed.append(Entry(OURS, TITLE, "title", DRAWN))
        time_starts(
            [e for e in listed if e.measure is DRAWN and e.scene in ("hall", TITLE) and not e.msaa]
        )
    judged = list(targets(listed))
    write_json(listed, judged, args.out / "frames.json")
    Console(width=120).print(figures_table(listed), targets_table(judged), markup=False)
    print(f"The JSON, the chart and each contestant's picture are in {args.out}")
    return int(not all(target.is_met for target in judged))


def figures_table(listed: list[Entry]) -> Table:
    headings = (
        "Measure",
        "Work",
        "Who",
        "p50 ms",
        "p99 ms",
        "Worst CPU",
        "Worst ms",
        "Start s",
        "MB",
    )
    table = Table(*headings, box=box.MARKDOWN)
    for entry in listed:
        figures = zip(entry.figures().values(), (3, 2, 1, 1, 2, 0), strict=True)
        cells = ("" if value is None else f"{value:.{places}f}" for value, places in figures)
        table.add_row(entry.measure.name, entry.scene, entry.name, *cells)
    return table


def targets_table(judged: list[Target]) -> Table:
    table = Table("Work", "Against", "Multiple", "At most", "", box=box.MARKDOWN)
    for target in judged:
        verdict = (f"{target.most:g}", "met" if target.is_met else "MISSED") if target.most else ()
        table.add_row(target.work, target.against, f"{target.multiple:.2f}", *verdict)
    return table


def write_json(listed: list[Entry], judged: list[Target], path: Path) -> None:
    report = {
        "system": {"platform": platform.platform(), "cores": os.cpu_count(), "python": sys.version},
        "peers": {peer: metadata.version(PEERS[peer][0]) for peer in installed_peers()},
        "entries": [
            {"measure": e.measure.name, "who": e.who, "scene": e.scene, "msaa": e.msaa}
            | e.facts
            | e.figures()
            | {"runs_ms": e.runs}
            for e in listed
        ],
        "targets": [target._asdict() | {"met": target.is_met} for target in judged],
    }
    path.write_text(json.dumps(report, indent=1))


if __name__ == "__main__":
    sys.exit(main())
