"""Opens the window, for every command that has one."""

import argparse
import signal
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from typing import TYPE_CHECKING

from engine import loop
from game.cli import arguments
from game.cli.crash import report_crash
from game.cli.terminal import tell

if TYPE_CHECKING:
    from game.shell.page import Page, Shell

TITLE = "Maze Wars"
INTERRUPTED = 130  # as a shell reports Ctrl+C


def add_window_arguments(parser: argparse.ArgumentParser) -> None:
    """They have no defaults here, so that they count before a command as well as after it."""
    group = parser.add_argument_group("window", argument_default=argparse.SUPPRESS)
    group.add_argument("--windowed", action="store_true", help="start in a window")
    group.add_argument("--size", type=arguments.size, metavar="WxH", help="the window's size")
    group.add_argument("--mute", action="store_true", help="open no sound device")


@loop.loading()
def launch(args: argparse.Namespace, first_page: "Callable[[Shell], Page] | None" = None) -> int:
    """Runs until the player quits, starting at the title unless given a page to go over it."""
    from engine.host.speaker import Speaker
    from engine.host.window import Window
    from game.cli.games import GAMES
    from game.shell.session import Session
    from game.shell.sounds import all_sounds
    from game.store.files import folders
    from game.store.store import Store

    session = Session(GAMES.values(), Store(folders()), tell)
    if first_page:
        session.open(first_page(session))
    size = getattr(args, "size", None)
    session.fullscreen &= not ("windowed" in args or size)
    interrupts = []
    with ExitStack() as cleanup:
        with ThreadPoolExecutor(1) as meanwhile:
            # Loading the driver leaves the interpreter free for long enough to build the title.
            if not first_page:
                meanwhile.submit(session.backdrop, 0, (1, 1))
            window = Window(TITLE, size, session.fullscreen)
        cleanup.callback(window.destroy)
        speaker = None if "mute" in args else Speaker(partial(all_sounds, GAMES.values()))
        if speaker:
            cleanup.callback(speaker.close)

        def close_between_frames(number: int, _: object) -> None:
            interrupts.append(number)
            window.close()

        cleanup.callback(
            signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, close_between_frames)
        )
        try:
            loop.run(session, window, speaker)
            session.finish()
        except Exception as error:
            with suppress(Exception):  # the same fault may be in the way of saving
                session.finish()
            cleanup.close()
            return report_crash(error, session.replay())
    return INTERRUPTED if interrupts else 0
