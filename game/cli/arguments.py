"""The flags that commands share, and one-line messages for wrong ones."""

import argparse
import re
import secrets
from collections.abc import Callable
from typing import Any, NoReturn

from engine.rect import Size
from game.cli.terminal import tell
from game.common.dice import MAX_SEED
from game.wars.options import ATTENTIONS, DIFFICULTIES, HALL_SIZES, Options

SIDES = range(16, 8193)


class Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        # An abbreviation that works today would break when a flag like it is added.
        super().__init__(allow_abbrev=False, **settings)

    def error(self, message: str) -> NoReturn:
        tell(f"{message}. See: {self.prog} --help")
        self.exit(2)


def whole_number(first: int, last: int, odd: bool = False) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if re.fullmatch(r"\+?[0-9]{1,30}", text.strip()):
            number = int(text)
            if first <= number <= last and (number % 2 or not odd):
                return number
        kind = "an odd" if odd else "a whole"
        raise argparse.ArgumentTypeError(
            f"needs {kind} number from {first} to {last}, not {text!r}"
        )

    return parse


def size(text: str) -> Size:
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*[xX×]\s*([0-9]{1,9})\s*", text)
    if match and int(match[1]) in SIDES and int(match[2]) in SIDES:
        return int(match[1]), int(match[2])
    raise argparse.ArgumentTypeError(
        f"needs a size such as 1280x720, each side from {SIDES[0]} to {SIDES[-1]}, not {text!r}"
    )


def add_size_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--size", type=size, default=(1280, 720), metavar="WxH", help="default: 1280x720"
    )


def add_game_arguments(
    parser: argparse.ArgumentParser, default_seed: int | None = 0, or_file: bool = False
) -> None:
    """With no default seed, each run picks a new one."""
    if or_file:
        parser.add_argument("game", metavar="GAME|FILE", help="wars, or a replay")
    else:
        parser.add_argument("game", choices=["wars"], metavar="GAME", help="wars")
    group = parser.add_argument_group("game options")
    group.add_argument(
        "--seed",
        type=whole_number(0, MAX_SEED),
        default=secrets.randbelow(10**9) if default_seed is None else default_seed,
        metavar="N",
        help=f"picks the game (default: {'at random' if default_seed is None else default_seed})",
    )
    group.add_argument(
        "--difficulty",
        choices=DIFFICULTIES,
        default=Options.difficulty,
        help="how well the ships play (default: %(default)s)",
    )
    group.add_argument(
        "--hall",
        type=whole_number(HALL_SIZES[0], HALL_SIZES[-1], odd=True),
        default=Options.hall,
        metavar="N",
        help=f"squares a side: odd, {HALL_SIZES[0]} to {HALL_SIZES[-1]} (default: %(default)s)",
    )
    group.add_argument(
        "--attention",
        type=whole_number(ATTENTIONS[0], ATTENTIONS[-1]),
        metavar="N",
        help="ships read their radar on every Nth turn (default: set by the difficulty)",
    )
    group.add_argument("--ships-ignore-gem", action="store_true", help="ships do not look for it")


def options_from(args: argparse.Namespace) -> Options:
    return Options(args.difficulty, args.hall, args.attention, args.ships_ignore_gem)
