"""The `mazewars` command. Each subcommand loads GL, SDL and PortAudio only once it needs them."""

import argparse
import sys
from collections.abc import Sequence
from typing import Any

from engine.errors import UnavailableError
from game.cli import (
    bench,
    check,
    doctor,
    host,
    join,
    launch,
    league,
    play,
    replay,
    shot,
    simulate,
    sounds,
    tournament,
)
from game.cli.arguments import Parser
from game.cli.crash import report_crash
from game.cli.terminal import (
    discard,
    has_no_console,
    is_closed_pipe,
    last_told,
    pass_on_warnings,
    prepare_streams,
    tell,
)
from game.common.errors import RefusedError

__all__ = ["main"]


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs a command line, and returns its exit status. Wrong usage raises SystemExit(2)."""
    prepare_streams()
    pass_on_warnings()
    status = 2
    try:
        status = _run(arguments)
    except SystemExit as leaving:
        status = int(bool(leaving.code)) * 2
        raise
    finally:
        if status in (1, 2) and last_told and has_no_console():
            from engine.host.alert import alert

            alert(launch.TITLE, last_told[0][:1].upper() + last_told[0][1:])
    return status


def _run(arguments: Sequence[str] | None) -> int:
    try:
        try:
            args = _parser().parse_args(arguments)
            return args.run(args) or 0
        finally:
            sys.stdout.flush()
    except (UnavailableError, RefusedError) as error:
        tell(str(error))
        return 1
    except OSError as error:
        if not is_closed_pipe(error):  # where the reader has only seen enough
            tell(f"cannot write {error.filename or 'the output'}: {error.strerror}")
        if not error.filename:
            discard(sys.stdout)
        return int(not is_closed_pipe(error))
    except KeyboardInterrupt:
        return launch.INTERRUPTED
    except Exception as error:
        return report_crash(error)


class _Version(argparse.Action):
    """Looks it up only when asked, since that is slow enough to delay the first frame."""

    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib import metadata

        print(f"mazewars {metadata.version('mazewars')}")
        parser.exit()


def _parser() -> Parser:
    parser = Parser(
        prog="mazewars",
        description="Four maze games on one small engine. With no command: the title menu.",
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    launch.add_window_arguments(parser)
    parser.set_defaults(run=launch.launch)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for command in (
        play,
        host,
        join,
        replay,
        shot,
        simulate,
        tournament,
        league,
        check,
        sounds,
        bench,
        doctor,
    ):
        name, summary = command.__name__.rpartition(".")[2], command.__doc__
        subparser = commands.add_parser(name, help=summary, description=summary)
        command.add_arguments(subparser)
        subparser.set_defaults(run=command.run, parser=subparser)
    return parser
