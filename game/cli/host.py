"""Host Maze Wars for friends on the network."""

import argparse
import json
import math
import signal
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from game.cli import arguments, launch, options
from game.cli.terminal import show, tell
from game.common.errors import RefusedError
from game.common.network import PORT, Hosting, Offer
from game.common.player import Records
from game.common.runs.rules import TURNS
from game.wars.game import WARS
from game.wars.options import GUEST, Options
from game.wars.playing.gathering import with_usual_devices
from game.wars.rules import terms
from game.wars.rules.terms import LIVE, PLAYER

if TYPE_CHECKING:
    from game.shell.page import Page, Shell

LONGEST_TURN_LIMIT = 3600


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_option_arguments(parser, WARS, "a secret one for each game")
    launch.add_window_arguments(parser)
    arguments.add_guest_arguments(parser)
    add = parser.add_argument
    add("--headless", action="store_true", help="host one game with no window")
    add("--listen", metavar="ADDRESS", help="default: all addresses, or loopback if headless")
    port = arguments.whole_number(0, 65535)
    add("--port", type=port, metavar="N", help=f"0 picks one (default: {PORT}, if it is free)")
    limit = "at turns, how long a person may take; 0 for no limit (default: 10)"
    add("--turn-limit", type=seconds, default=Hosting().turn_limit, metavar="SECONDS", help=limit)
    add("--record", type=Path, metavar="FILE", help="write the game's replay")
    add("--json", action="store_true", help="headless: print the port and the result as JSON")


def seconds(text: str) -> float:
    with suppress(ValueError):
        if math.isfinite(number := float(text)) and 0 <= number <= LONGEST_TURN_LIMIT:
            return number
    raise argparse.ArgumentTypeError(f"needs seconds from 0 to {LONGEST_TURN_LIMIT}, not {text!r}")


def run(args: argparse.Namespace) -> int:
    grows = "seats" not in args and not args.headless
    vars(args).setdefault(
        "seats", "guest,guest,ship,ship" if args.headless else "player,guest,guest,guest"
    )
    request = options.request_from(args, takes_guests=True)[1]
    offer = Offer(
        checked_options(args, request.options),
        request.level,
        args.name,
        args.password,
        request.bots,
    )
    listen = args.listen or ("127.0.0.1" if args.headless else "")
    hosting = Hosting(listen, args.port, args.turn_limit, args.seed, grows)
    assert WARS.setup.plan_of
    if problem := WARS.setup.plan_of(request, Records()).problem:
        raise RefusedError(problem.removeprefix("Too small: ").removesuffix("."))
    options.check_writable(args.record)
    if args.headless:
        return run_headless(args, hosting, offer)

    def first_page(shell: "Shell") -> "Page":
        from game.shell.pages.room import RoomPage

        assert WARS.network
        named = offer._replace(name=offer.name or shell.player.settings.name)
        room = WARS.network.host(hosting, named, shell.player)
        page = RoomPage(shell, WARS, room, room)
        page.attendance.recording = args.record
        return page

    return launch.launch(args, first_page)


def checked_options(args: argparse.Namespace, given: Options) -> Options:
    """Several people play live, unless the pace is given."""
    if GUEST not in given.kinds:
        args.parser.error("--seats needs a guest, as in player,guest,ship,ship")
    if not (args.headless or PLAYER in given.kinds):
        args.parser.error("--seats needs a player, unless the host is --headless")
    if args.json and not args.headless:
        args.parser.error("--json is only for a host that is --headless")
    people = given.kinds.count(GUEST) + given.kinds.count(PLAYER) * (not args.headless)
    paced = msgspec.structs.replace(given, pace=given.pace or (LIVE if people > 1 else terms.TURNS))
    try:
        paced = paced if args.headless else with_usual_devices(paced)
    except msgspec.ValidationError as error:
        args.parser.error(str(error))
    return paced


def run_headless(args: argparse.Namespace, hosting: Hosting, offer: Offer) -> int:
    import asyncio

    from game.store.replays import write_replay
    from game.wars.network import addresses
    from game.wars.network.hosting import host_one_game
    from game.wars.network.table import Table

    table, status = Table(hosting, offer), 0
    table.longest = TURNS.tick_limit
    with addresses.listener(hosting) as listening:
        port, where = listening.getsockname()[1], addresses.address_of(listening)
        show(
            json.dumps({"port": port})
            if args.json
            else f"Hosting. Guests run: mazewars join {where}"
        )
        signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
        try:
            asyncio.run(host_one_game(table, listening))
        except KeyboardInterrupt:
            status = launch.INTERRUPTED
    if not ((end := table.ending) and end.replay):
        tell("no game was played")
        return status
    if args.record:
        write_replay(args.record, end.replay)
    outcome = (
        "Unfinished after"
        if end.winner is None
        else f"{end.replay.options['names'][end.winner] or 'The pilot'} won in"
    )
    result = {"winner": end.winner, "turns": end.turns}
    show(json.dumps(result) if args.json else f"{outcome} {end.turns} turns")
    return status
