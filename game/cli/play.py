"""Go straight into a game."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from game.cli import launch, options

if TYPE_CHECKING:
    from game.shell.page import Page, Shell


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_game_arguments(parser, plays=True)
    launch.add_window_arguments(parser)
    parser.add_argument("--record", type=Path, metavar="FILE", help="write a replay as you play")


def run(args: argparse.Namespace) -> int:
    from game.shell.pages.match_setup import saved_match
    from game.shell.pages.playing import Playing
    from game.store.replays import write_replay

    game, chosen, seed = options.request_from(args)

    def first_page(shell: "Shell") -> "Page":
        if game.match:
            chosen["match"] = saved_match(shell, game)
        run = game.start(chosen, seed, shell.player)
        if args.record and (args.record.is_dir() or not args.record.exists()):
            write_replay(args.record, run.replay())  # fails now, and not after the game
            args.record.unlink()
        page = Playing(shell, game, run, chosen)
        page.keeper.recording = args.record
        return page

    return launch.launch(args, first_page)
