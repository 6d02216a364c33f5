"""Plays each row of the balance table, and checks it against its band.

    python -m benchmarks.balance

Exits with 1 if a figure is outside its band.
"""

import argparse
import json
import subprocess
import sys

from rich.console import Console
from rich.table import Table

# The flags of each row, and the least and most that the script should win, in percent.
BANDS = {
    "--difficulty easy": (75, 100),
    "--difficulty normal": (52, 60),
    "--difficulty hard": (0, 25),
    "--attention 1": (25, 45),
    "--ships-ignore-gem": (99, 100),
}
NORMAL_HITS = (200, 450)  # by ships, per 1,000 turns
NORMAL_ON_SCRIPT = (25, 40)  # percent of those


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", default="30000")
    parser.add_argument("--jobs", default="1")
    args = parser.parse_args()
    simulate = [sys.executable, "-m", "game", "simulate", "wars", "--json"]
    simulate += ["--games", args.games, "--jobs", args.jobs]

    table = Table("", "script wins", "band", "turns", "hits", "on the script", "unfinished")
    balanced = True
    for flags, (least, most) in BANDS.items():
        totals = json.loads(subprocess.check_output([*simulate, *flags.split()]))
        wins, turns = 100 * totals["wins"][0] / totals["games"], totals["ticks"] / totals["games"]
        hits = 1000 * totals["ship_hits"] / totals["ticks"]
        on_script = 100 * totals["ship_hits_on_player"] / totals["ship_hits"]
        balanced &= least <= wins <= most and not totals["unfinished"]
        if "normal" in flags:
            balanced &= NORMAL_HITS[0] <= hits <= NORMAL_HITS[1]
            balanced &= NORMAL_ON_SCRIPT[0] <= on_script <= NORMAL_ON_SCRIPT[1]
        figures = (f"{turns:.0f}", f"{hits:.0f}", f"{on_script:.0f}%", str(totals["unfinished"]))
        table.add_row(flags, f"{wins:.1f}%", f"{least}–{most}%", *figures)
    Console(width=100).print(table)
    return 0 if balanced else 1


if __name__ == "__main__":
    sys.exit(main())
