"""Watch a replay, or check that it still plays the same."""

import argparse
import json
from pathlib import Path
from typing import TYPE_CHECKING

from game.cli import launch
from game.cli.terminal import progress, show, tell
from game.common.runs.tape import verify

if TYPE_CHECKING:
    from game.shell.page import Page, Shell


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--verify", action="store_true", help="rerun it with no window")
    parser.add_argument("--json", action="store_true", help="verify it, and print JSON")
    launch.add_window_arguments(parser)


def run(args: argparse.Namespace) -> int:
    from game.cli.games import opened

    with opened(args.file) as (game, replay):
        if not (args.verify or args.json):
            from game.shell.pages.watching import Watching

            def first_page(shell: "Shell") -> "Page":
                return Watching(shell, game, replay)

            return launch.launch(args, first_page)
        with progress("Verifying", replay.ticks) as advance:
            difference, result = verify(game.rules_of(replay), replay, advance)

    verified = difference is None
    if args.json:
        summary = {"game": game.name, "ticks": replay.ticks, "verified": verified, "result": result}
        show(json.dumps(summary | {"first_difference": difference}))
    elif verified:
        show(f"Verified {replay.ticks} ticks of {game.title}.")
    if not verified:
        tell(f"{args.file.name} differs from its recording at tick {difference}")
    return 0 if verified else 1
