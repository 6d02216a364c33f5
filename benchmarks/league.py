"""Checks a league's ranking against bots of known strength, and how its costs grow.

    python -m benchmarks.league

Exits with 1 if a target is missed.
"""

import json
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import combinations
from pathlib import Path

import psutil

from tests.support.classroom import BROKEN, write_class

WASTED = (0, 0.3, 0.5, 0.7, 0.9)  # the share of its turns, for each kind of sound bot
OF_EACH = 5
RANKED = ("--hall", "11", "--games", "600")
SHORT = ("--hall", "11", "--to", "1", "--table", "2")
SIZES = (500, 5000)
MOST_TIME, MOST_MEMORY = 1.15, 1.1  # for a game, and in all: the larger league's over the smaller's


def league(*arguments: object) -> tuple[dict, float, float]:
    """Its result, its seconds, and the most MB that the command and its two jobs held."""
    command = [
        sys.executable,
        "-m",
        "game",
        "league",
        *map(str, arguments),
        "--jobs",
        "2",
        "--json",
    ]
    began, most = time.perf_counter(), 0
    with psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                most = max(most, sum(p.memory_info().rss for p in (process, *process.children())))
            time.sleep(0.25)
        return json.load(process.stdout), time.perf_counter() - began, most / 1e6


def ranks_truly(folder: Path) -> bool:
    wasted = {f"bot-{n:02}.py": WASTED[n * 3 % len(WASTED)] for n in range(len(WASTED) * OF_EACH)}
    result, seconds, _ = league(write_class(folder, wasted), *RANKED)
    truth = [wasted.get(bot["name"], 1) for bot in result["bots"]]
    for share in (*WASTED, 1):
        own = [bot["rating"] for bot, w in zip(result["bots"], truth, strict=True) if w == share]
        print(f"wasting {share:.0%} of its turns: rated {min(own):.1f} to {max(own):.1f}")
    pairs = [first > second for first, second in combinations(truth, 2) if first != second]
    print(f"{len(wasted) + len(BROKEN)} files, {result['games']} games, {seconds:.0f} s")
    print(f"pairs of unequal bots in the wrong order: {sum(pairs)} of {len(pairs)}")
    return not any(pairs)


def grows_evenly(folder: Path) -> bool:
    write_class(folder, {f"bot-{n:02}.py": 0 for n in range(30)}, broken={})
    costs = []
    for games in SIZES:
        _, seconds, memory = league(folder, *SHORT, "--games", games, "--out", folder / str(games))
        print(f"{games:,} short games: {1000 * seconds / games:.0f} ms each, in {memory:.0f} MB")
        costs.append((seconds / games, memory))
    (small_time, small_memory), (large_time, large_memory) = costs
    return large_time <= MOST_TIME * small_time and large_memory <= MOST_MEMORY * small_memory


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        checks = ranks_truly(Path(folder, "class")), grows_evenly(Path(folder, "equals"))
    return int(not all(checks))


if __name__ == "__main__":
    sys.exit(main())
