"""The `mazewars` command. Each subcommand loads GL, SDL and PortAudio only once it needs them."""

import os
import sys
from collections.abc import Sequence
from importlib import metadata

from engine.errors import UnavailableError
from game.cli import bench, check, doctor, launch, play, replay, shot, simulate, sounds
from game.cli.arguments import Parser
from game.cli.terminal import tell
from game.common.errors import RefusedError

__all__ = ["main"]


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs a command line, and returns its exit status. Wrong usage raises SystemExit(2)."""
    args = _parser().parse_args(arguments)
    try:
        status: int | None = args.run(args)
        sys.stdout.flush()
        return status or 0
    except (UnavailableError, RefusedError) as error:
        tell(str(error))
        return 1
    except BrokenPipeError:
        # The reader has seen enough. Python would complain again as it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        tell(f"cannot write {error.filename or 'the output'}: {error.strerror}")
        return 1
    except KeyboardInterrupt:
        return launch.INTERRUPTED
    return 0


def _parser() -> Parser:
    parser = Parser(
        prog="mazewars",
        description="Four maze games on one small engine. With no command: the title menu.",
    )
    version = f"mazewars {metadata.version('mazewars')}"
    parser.add_argument("--version", action="version", version=version)
    launch.add_window_arguments(parser)
    parser.set_defaults(run=launch.launch)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for command in (play, replay, shot, simulate, check, sounds, bench, doctor):
        name, summary = command.__name__.rpartition(".")[2], command.__doc__
        subparser = commands.add_parser(name, help=summary, description=summary)
        command.add_arguments(subparser)
        subparser.set_defaults(run=command.run, parser=subparser)
    return parser
