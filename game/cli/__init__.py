"""The `mazewars` command. Each subcommand loads GL, SDL and PortAudio only once it needs them."""

import os
import sys
from collections.abc import Sequence
from importlib import metadata

from engine.errors import UnavailableError
from game.cli import bench, play, shot, simulate, sounds
from game.cli.arguments import Parser
from game.cli.terminal import tell

__all__ = ["main"]

INTERRUPTED = 130  # as a shell reports Ctrl+C


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs a command line, and returns its exit status. Wrong usage raises SystemExit(2)."""
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    if not arguments or (
        arguments[0].startswith("--") and arguments[0] not in ("--help", "--version")
    ):
        arguments = ["play", "wars", *arguments]
    args = _parser().parse_args(arguments)
    try:
        args.run(args)
        sys.stdout.flush()
    except UnavailableError as error:
        tell(str(error))
        return 1
    except BrokenPipeError:
        # The reader has seen enough. Python would complain again as it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        tell(f"cannot write {error.filename or 'the output'}: {error.strerror}")
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0


def _parser() -> Parser:
    parser = Parser(
        prog="mazewars",
        description="A first-person, turn-based race for gems. With no command, it starts a game.",
    )
    version = f"mazewars {metadata.version('mazewars')}"
    parser.add_argument("--version", action="version", version=version)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for command in (play, shot, simulate, sounds, bench):
        name, summary = command.__name__.rpartition(".")[2], command.__doc__
        subparser = commands.add_parser(name, help=summary, description=summary)
        command.add_arguments(subparser)
        subparser.set_defaults(run=command.run, parser=subparser)
    return parser
