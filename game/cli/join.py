"""Join a game of Maze Wars that a friend is hosting."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from game.cli import arguments, launch, options
from game.cli.terminal import show
from game.common.bot_file import read_bot
from game.common.errors import RefusedError
from game.net import addresses
from game.net.handshake import PROTOCOL, Join, Welcome
from game.wars.game import WARS
from game.wars.league.entrants import short_names

if TYPE_CHECKING:
    from game.shell.page import Page, Shell


def add_arguments(parser: argparse.ArgumentParser) -> None:
    about = "a name, an IP address or a ws:// URL (default: list the games nearby)"
    parser.add_argument("address", nargs="?", default="", metavar="ADDRESS", help=about)
    arguments.add_guest_arguments(parser)
    parser.add_argument("--bot", metavar="FILE", help="let this bot play, with no window")
    options.add_debug_argument(parser)
    parser.add_argument("--watch", action="store_true", help="only watch, and take no seat")
    launch.add_window_arguments(parser)
    parser.add_argument("--record", type=Path, metavar="FILE", help="write the game's replay")


def run(args: argparse.Namespace) -> int:
    try:
        if args.address:
            addresses.url_of(args.address)
        elif args.record or args.bot:
            args.parser.error(f"{'--bot' if args.bot else '--record'} needs an address")
    except RefusedError as error:
        args.parser.error(str(error))
    if args.watch and args.bot:
        args.parser.error("give --watch or --bot, not both")
    options.check_writable(args.record)
    if args.bot:
        return run_bot(args)
    join = Join(PROTOCOL, args.name or None, args.password or None, plays=not args.watch)

    def first_page(shell: "Shell") -> "Page":
        from game.wars.menus.joining import GuestPage, JoinPage

        if not args.address:
            return JoinPage(shell, WARS, join)
        page = GuestPage(shell, WARS, args.address, join)
        page.recording = args.record
        return page

    return launch.launch(args, first_page)


def run_bot(args: argparse.Namespace) -> int:
    import asyncio

    from game.store.files import folders
    from game.store.replays import write_replay
    from game.store.tickets import Ticket, Tickets
    from game.wars.match.bots import Bot
    from game.wars.messages import End
    from game.wars.network.rooms import sit_in

    bot = Bot(read_bot(args.bot, options.limits_from(args)))
    address = addresses.shortest(args.address)
    stub = Tickets(folders().data / "tickets").stub_for(address)
    seat: int | None = 0

    def hear(message: object) -> None:
        nonlocal seat
        if isinstance(message, Welcome):
            seat = message.seat
            stub.keep(Ticket(address, message.token))
        elif isinstance(message, End):
            show(f"{message.summary(f'Seat {message.winner}')}. The bot had seat {seat}")
            if args.record and message.replay:
                write_replay(args.record, message.replay)

    name = args.name or short_names([args.bot])[0]
    join = Join(PROTOCOL, name, args.password or None, stub.token or None)
    asyncio.run(sit_in(args.address, join, bot, hear))
    stub.discard()
    return 0
