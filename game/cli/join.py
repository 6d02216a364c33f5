"""Join a game of Maze Wars that a friend is hosting."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from game.cli import arguments, launch, options
from game.cli.terminal import show, tell
from game.common.bot_file import read_bot
from game.common.errors import RefusedError
from game.common.network import Joining
from game.wars.game import WARS

if TYPE_CHECKING:
    from game.shell.page import Page, Shell


def add_arguments(parser: argparse.ArgumentParser) -> None:
    about = "a name, an IP address or a ws:// URL (default: list the games nearby)"
    parser.add_argument("address", nargs="?", default="", metavar="ADDRESS", help=about)
    arguments.add_guest_arguments(parser)
    parser.add_argument("--bot", metavar="FILE", help="let this bot play, with no window")
    launch.add_window_arguments(parser)
    parser.add_argument("--record", type=Path, metavar="FILE", help="write the game's replay")


def run(args: argparse.Namespace) -> int:
    from game.wars.network.addresses import url_of

    try:
        if args.address:
            url_of(args.address)
        elif args.record or args.bot:
            args.parser.error(f"{'--bot' if args.bot else '--record'} needs an address")
    except RefusedError as error:
        args.parser.error(str(error))
    options.check_writable(args.record)
    joining = Joining(args.address, args.name, args.password)
    if args.bot:
        return run_bot(args, joining._replace(name=args.name or options.name_of_bot(args.bot)))

    def first_page(shell: "Shell") -> "Page":
        from game.shell.pages.joining import JoinPage, guest_page

        if not args.address:
            return JoinPage(shell, WARS, joining)
        page = guest_page(shell, WARS, joining)
        page.attendance.recording = args.record
        return page

    return launch.launch(args, first_page)


def run_bot(args: argparse.Namespace, joining: Joining) -> int:
    import asyncio

    from game.store.files import folders
    from game.store.replays import write_replay
    from game.store.tickets import Ticket, Tickets
    from game.wars.network import addresses, checking, messages
    from game.wars.network.sitting_in import sit_in

    file, address = read_bot(args.bot), addresses.shortest(joining.address)
    stub, seat = Tickets(folders().data / "tickets").stub_for(address), 0

    def hear(message: object) -> None:
        nonlocal seat
        if isinstance(message, messages.Welcome):
            seat = message.seat
            stub.keep(Ticket(address, message.token))
        elif isinstance(message, messages.End):
            outcome = (
                "Unfinished after" if message.winner is None else f"Seat {message.winner} won in"
            )
            show(f"{outcome} {message.turns} turns. The bot had seat {seat}")
            if args.record and message.replay:
                checking.check_replay(message.replay)
                write_replay(args.record, message.replay)

    asyncio.run(sit_in(joining._replace(token=stub.token), file, tell, hear))
    stub.discard()
    return 0
