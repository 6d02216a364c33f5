"""Host Maze Wars for friends on the network."""

import argparse
import json
import math
import signal
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from game.cli import arguments, launch, options, series
from game.cli.terminal import show, tell
from game.common.contract import Request
from game.common.runs.rules import TURNS
from game.net import addresses
from game.wars.game import WARS
from game.wars.match.company import Hosting
from game.wars.match.lobby import Lobby
from game.wars.match.match import Match
from game.wars.match.series import Series
from game.wars.match.unattended import Unattended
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
    add("--headless", action="store_true", help="host one game or series with no window")
    add("--stay", action="store_true", help="headless: go on hosting, series after series")
    add("--no-watchers", action="store_true", help="let nobody watch")
    series.add_arguments(parser)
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
    add("--record", type=Path, metavar="FILE", help="write each game's replay, over the last")
    add("--json", action="store_true", help="headless: print the port and each result as JSON")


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
    hosting = series.with_series(args, hosting._replace(allows_watchers=not args.no_watchers))
    options.check_writable(args.record)
    if args.headless:
        return run_headless(args, Lobby(hosting))

    def first_page(shell: "Shell") -> "Page":
        from game.wars.menus.lobby import LobbyPage
        from game.wars.network.rooms import HostRoom

        named = hosting._replace(name=args.name or shell.player.settings.name)
        room = HostRoom(named, shell.player)
        room.open(args.listen or "", args.port)
        page = LobbyPage(shell, WARS, room)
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
    for flag in ("json", "stay"):
        if getattr(args, flag) and not args.headless:
            args.parser.error(f"--{flag} is only for a host that is --headless")
    people = roles.count(GUEST) + (0 if args.headless else roles.count(PLAYER))
    pace = request.options.pace or (terms.LIVE if people > 1 else terms.TURNS)
    request = replace(request, options=replace(request.options, pace=pace))
    return request if args.headless else options.with_usual_devices(args, request)


def run_headless(args: argparse.Namespace, lobby: Lobby) -> int:
    import asyncio

    from game.wars.network.server import Server

    played = False

    def report(match: Match) -> None:
        nonlocal played
        played = True
        report_on(args, match, lobby.series)

    async def serve(server: Server) -> None:
        """A script's `&` ignores SIGINT, so SIGTERM cannot simply be passed on as one."""
        task, loop = asyncio.current_task(), asyncio.get_running_loop()
        assert task
        signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(task.cancel))
        invitation = f"Hosting. Guests run: mazewars join {server.addresses[0]}"
        show(json.dumps({"port": listening.getsockname()[1]}) if args.json else invitation)
        try:
            await server.run(Unattended(lobby, args.stay).is_done)
        finally:
            signal.signal(signal.SIGTERM, signal.SIG_IGN)

    status = 0
    lobby.longest, lobby.on_end = TURNS.tick_limit, report
    if args.stay:
        lobby.on_news = log
    with addresses.listener(args.listen or "127.0.0.1", args.port) as listening:
        try:
            asyncio.run(serve(Server(lobby, listening)))
        except KeyboardInterrupt:
            status = launch.INTERRUPTED
        except asyncio.CancelledError:
            status = 0 if args.stay else launch.INTERRUPTED
    if not played:
        tell("no game was played")
    return status


def report_on(args: argparse.Namespace, match: Match, series: Series) -> None:
    from game.store.replays import write_replay

    end = match.ending
    assert end and end.replay
    if args.stay and not end.turns:
        return
    if args.record:
        write_replay(args.record, end.replay)
    winner = match.options.seats[end.winner or 0].name or "The pilot"
    summary = end.summary(winner) + ", and takes the series" * (series.is_decided and series.to > 1)
    if args.stay:
        log(summary)
    if args.json or not args.stay:
        show(json.dumps({"winner": end.winner, "turns": end.turns}) if args.json else summary)


def log(line: str) -> None:
    tell(f"{time.strftime('%Y-%m-%d %H:%M:%S')} {line}")
