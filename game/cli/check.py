"""Read level files, and report on each."""

import argparse
import json
from pathlib import Path

from game.cli.arguments import expanded
from game.cli.terminal import progress, show, tell
from game.common.errors import RefusedError
from game.common.replay import Data
from game.common.text import plain
from game.maze import routes
from game.maze.reading import read_level

MOST_GOALS_LISTED = 4


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE")
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each")


def run(args: argparse.Namespace) -> int:
    names = expanded(args.files)
    with progress("Reading", len(names)) as advance:
        reports = []
        for name in names:
            reports.append(report_on(name))
            advance(len(reports))
    for report in reports:
        if args.json:
            show(json.dumps(report))
        elif "error" in report:
            tell(report["error"])
        else:
            show(describe(report))
    return int(any("error" in report for report in reports))


def report_on(name: str) -> Data:
    try:
        level, form, note = read_level(Path(name))
    except RefusedError as error:
        return {"file": name, "error": str(error)}
    return {
        "file": name,
        "form": form,
        "title": level.title,
        "width": level.width,
        "height": level.height,
        "start": level.start,
        "goals": level.goals,
        "steps": routes.route_length(level),
        "distance": round(routes.distance(level), 4),
    } | ({"note": note} if note else {})


def describe(report: Data) -> str:
    goals = ", ".join(map(str, report["goals"][:MOST_GOALS_LISTED]))
    more = len(report["goals"]) - MOST_GOALS_LISTED
    lines = [
        report["file"] + (f": {report['title']}" if report["title"] else ""),
        "  {width} x {height} squares, read as {form}".format_map(report),
        f"  from {report['start']} to {goals}" + (f" or {more:,} more" if more > 0 else ""),
        "  shortest route: {steps:,}, or {distance:,.1f} with diagonals".format_map(report),
        *([f"  {report['note']}"] if "note" in report else []),
    ]
    return "\n".join(map(plain, lines))
