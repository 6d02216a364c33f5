"""Join a game of Maze Wars that a friend is hosting."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from game.cli import arguments, launch, options
from game.common.errors import RefusedError
from game.common.network import Joining
from game.wars.game import WARS

if TYPE_CHECKING:
    from game.shell.page import Page, Shell


def add_arguments(parser: argparse.ArgumentParser) -> None:
    about = "a name, an IP address or a ws:// URL (default: list the games nearby)"
    parser.add_argument("address", nargs="?", default="", metavar="ADDRESS", help=about)
    arguments.add_guest_arguments(parser)
    launch.add_window_arguments(parser)
    parser.add_argument("--record", type=Path, metavar="FILE", help="write the game's replay")


def run(args: argparse.Namespace) -> int:
    from game.wars.network.addresses import url_of

    try:
        if args.address:
            url_of(args.address)
        elif args.record:
            args.parser.error("--record needs an address")
    except RefusedError as error:
        args.parser.error(str(error))
    options.check_writable(args.record)
    joining = Joining(args.address, args.name, args.password)

    def first_page(shell: "Shell") -> "Page":
        from game.shell.pages.joining import JoinPage, guest_page

        if not args.address:
            return JoinPage(shell, WARS, joining)
        page = guest_page(shell, WARS, joining)
        page.attendance.recording = args.record
        return page

    return launch.launch(args, first_page)
