"""Go straight into a game."""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from game.cli import launch, options, series
from game.common.contract import AnyGame, Request
from game.wars.game import WARS
from game.wars.match.company import Hosting

if TYPE_CHECKING:
    from game.shell.page import Page, Shell


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_game_arguments(parser, plays=True)
    series.add_arguments(parser)
    launch.add_window_arguments(parser)
    parser.add_argument("--record", type=Path, metavar="FILE", help="write a replay as you play")


def run(args: argparse.Namespace) -> int:
    from game.shell.pages.continuing import saved_wins
    from game.shell.pages.playing import Playing

    game, request = options.request_from(args)
    if game is WARS:
        request = options.with_usual_devices(args, request)
    if args.series or args.playlist or args.shuffle:
        return run_series(args, game, request)

    def first_page(shell: "Shell") -> "Page":
        run = game.start(replace(request, wins=saved_wins(shell, game)), shell.player)
        options.check_writable(args.record)
        page = Playing(shell, game, run, request)
        page.autosaver.recording = args.record
        return page

    return launch.launch(args, first_page)


def run_series(args: argparse.Namespace, game: AnyGame, request: Request[Any]) -> int:
    if not args.series:
        args.parser.error("a playlist needs --series")
    if game is not WARS or request.options.gauntlet or request.options.challenge:
        args.parser.error("--series is only for matches of wars")
    if not request.options.people:
        args.parser.error("--series needs a player among the seats")
    hosting = series.with_series(args, Hosting(request, "Player 1", turn_limit=0, seed=args.seed))
    options.check_writable(args.record)

    def first_page(shell: "Shell") -> "Page":
        from game.wars.menus.lobby import LobbyPage
        from game.wars.network.rooms import HostRoom

        page = LobbyPage(shell, game, room := HostRoom(hosting, shell.player))
        page.recording = args.record
        room.start()
        return page

    return launch.launch(args, first_page)
