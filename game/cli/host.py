"""Host Maze Wars for friends on the network."""

import argparse
import json
import math
import signal
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from game.cli import arguments, launch, options
from game.cli.terminal import show, tell
from game.common.contract import Request
from game.common.runs.rules import TURNS
from game.net import addresses
from game.wars import arenas
from game.wars.game import WARS
from game.wars.match.lobby import Hosting, Lobby
from game.wars.rules import terms
from game.wars.rules.options import Options
from game.wars.rules.seats import GUEST, PLAYER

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
    add(
        "--port",
        type=port,
        metavar="N",
        help=f"0 picks one (default: {addresses.PORT}, if it is free)",
    )
    limit = "at turns, how long a person may take; 0 for no limit (default: 10)"
    add("--turn-limit", type=seconds, default=10, metavar="SECONDS", help=limit)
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
    request = checked(args, options.request_from(args, takes_guests=True)[1])
    hosting = Hosting(request, args.name, args.password, args.turn_limit, args.seed, grows)
    arena, _ = arenas.arena_for(request.options, request.seed, request.level)
    arenas.check_room(arena, len(request.options.seats))
    options.check_writable(args.record)
    if args.headless:
        return run_headless(args, Lobby(hosting))

    def first_page(shell: "Shell") -> "Page":
        from game.wars.menus.lobby import LobbyPage
        from game.wars.network.rooms import HostRoom

        named = hosting._replace(name=args.name or shell.player.settings.name)
        page = LobbyPage(shell, WARS, HostRoom(named, shell.player, args.listen or "", args.port))
        page.recording = args.record
        return page

    return launch.launch(args, first_page)


def checked(args: argparse.Namespace, request: Request[Options]) -> Request[Options]:
    """Several people play live, unless the pace is given."""
    roles = [seat.role for seat in request.options.seats]
    if GUEST not in roles:
        args.parser.error("--seats needs a guest, as in player,guest,ship,ship")
    if not (args.headless or PLAYER in roles):
        args.parser.error("--seats needs a player, unless the host is --headless")
    if args.json and not args.headless:
        args.parser.error("--json is only for a host that is --headless")
    people = roles.count(GUEST) + (0 if args.headless else roles.count(PLAYER))
    pace = request.options.pace or (terms.LIVE if people > 1 else terms.TURNS)
    request = replace(request, options=replace(request.options, pace=pace))
    return request if args.headless else options.with_usual_devices(args, request)


def run_headless(args: argparse.Namespace, lobby: Lobby) -> int:
    import asyncio

    from game.store.replays import write_replay
    from game.wars.network.server import Server

    status = 0
    lobby.longest = TURNS.tick_limit
    with addresses.listener(args.listen or "127.0.0.1", args.port) as listening:
        invitation = f"Hosting. Guests run: mazewars join {addresses.address_of(listening)}"
        show(json.dumps({"port": listening.getsockname()[1]}) if args.json else invitation)
        signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
        try:
            asyncio.run(Server(lobby, listening).run_one_game())
        except KeyboardInterrupt:
            status = launch.INTERRUPTED
    if not (lobby.match and (end := lobby.match.ending) and end.replay):
        tell("no game was played")
        return status
    if args.record:
        write_replay(args.record, end.replay)
    winner = lobby.match.options.seats[end.winner or 0].name or "The pilot"
    result = {"winner": end.winner, "turns": end.turns}
    show(json.dumps(result) if args.json else end.summary(winner))
    return status
