"""Go straight into a game."""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from game.cli import launch, options
from game.wars.game import WARS

if TYPE_CHECKING:
    from game.shell.page import Page, Shell


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_game_arguments(parser, plays=True)
    launch.add_window_arguments(parser)
    parser.add_argument("--record", type=Path, metavar="FILE", help="write a replay as you play")


def run(args: argparse.Namespace) -> int:
    from game.shell.pages.continuing import saved_wins
    from game.shell.pages.playing import Playing

    game, request = options.request_from(args)
    if game is WARS:
        request = options.with_usual_devices(args, request)

    def first_page(shell: "Shell") -> "Page":
        run = game.start(replace(request, wins=saved_wins(shell, game)), shell.player)
        options.check_writable(args.record)
        page = Playing(shell, game, run, request)
        page.autosaver.recording = args.record
        return page

    return launch.launch(args, first_page)
