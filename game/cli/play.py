"""Go straight into a game."""

import argparse
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from game.cli import arguments, launch

if TYPE_CHECKING:
    from game.shell.page import Page, Shell


def add_arguments(parser: argparse.ArgumentParser) -> None:
    arguments.add_game_arguments(parser, default_seed=None)
    launch.add_window_arguments(parser)
    parser.add_argument("--record", type=Path, metavar="FILE", help="write a replay as you play")


def run(args: argparse.Namespace) -> int:
    from game.shell.pages.playing import Playing
    from game.store.replays import write_replay

    def first_page(shell: "Shell") -> "Page":
        game = shell.games[args.game]
        run = game.start(asdict(arguments.options_from(args)), args.seed, shell.player)
        if args.record and (args.record.is_dir() or not args.record.exists()):
            write_replay(args.record, run.replay())  # fails now, and not after the game
        return Playing(shell, game, run, args.record)

    return launch.launch(args, first_page)
