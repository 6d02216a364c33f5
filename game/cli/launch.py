"""Opens the window, for every command that has one."""

import argparse
import signal
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

import engine
from engine import loop
from engine.errors import UnavailableError
from game.cli import arguments
from game.cli.crash import report_crash
from game.cli.terminal import tell

if TYPE_CHECKING:
    from game.shell.page import Page, Shell

TITLE = "Maze Wars"
INTERRUPTED = 130  # as a shell reports Ctrl+C
# Ctrl+C, and a terminal that closes. SDL takes SIGTERM as the window's close button.
SIGNALS = [number for number in signal.Signals if number.name in ("SIGINT", "SIGHUP", "SIGBREAK")]


def add_window_arguments(parser: argparse.ArgumentParser) -> None:
    """They have no defaults here, so that they count before a command as well as after it."""
    group = parser.add_argument_group("window", argument_default=argparse.SUPPRESS)
    group.add_argument("--windowed", action="store_true", help="start in a window")
    group.add_argument("--size", type=arguments.size, metavar="WxH", help="the window's size")
    group.add_argument("--mute", action="store_true", help="open no sound device")


@loop.loading()
def launch(args: argparse.Namespace, first_page: "Callable[[Shell], Page] | None" = None) -> int:
    """Runs until the player quits, starting at the title unless given a page to go over it."""
    from game.cli.games import menus
    from game.shell.session import Session
    from game.store.files import folders
    from game.store.store import Store

    session = Session(menus(), Store(folders()), tell)
    if first_page:
        session.open(first_page(session))
    else:
        _ = session.title.demo  # which is then built while the driver loads
    size = getattr(args, "size", None)
    session.fullscreen &= not ("windowed" in args or size)
    session.starts_maximised &= not size
    remembered = session.player.settings.window_width, session.player.settings.window_height
    size = size or (remembered if all(remembered) else None)
    interrupts = []

    def finish_between_frames(number: int, _: object) -> None:
        interrupts.append(number)
        session.finished = True

    usual_handlers = {
        number: signal.signal(number, finish_between_frames)
        for number in SIGNALS
        if number == signal.SIGINT or signal.getsignal(number) != signal.SIG_IGN  # as by nohup
    }
    try:
        engine.run(session, TITLE, size, fullscreen=session.fullscreen, mute="mute" in args)
        session.finish()
    except UnavailableError:
        raise
    except Exception as error:
        with suppress(Exception):  # the same fault may be in the way of saving
            session.finish()
        return report_crash(error, session.replay())
    finally:
        for number, handler in usual_handlers.items():
            signal.signal(number, handler)
    return 128 + interrupts[0] if interrupts else 0
