"""The flags that commands share, and one-line messages for wrong ones."""

import argparse
import glob
import os
import re
from collections.abc import Callable, Iterable
from typing import Any, NoReturn

from engine.rect import Size
from game.cli.terminal import tell
from game.common.text import plain
from game.net.handshake import LONGEST_PASSWORD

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


def add_effects_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--effects",
        choices=("plain", "rich"),
        default="plain",
        help="wars: rich adds bloom and a floor that mirrors (default: plain)",
    )


def add_size_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--size", type=size, default=(1280, 720), metavar="WxH", help="default: 1280x720"
    )


def add_guest_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--name", type=plain, default="", metavar="TEXT", help="what others call you"
    )
    parser.add_argument("--password", type=password, default="", metavar="TEXT", help="the game's")


def password(text: str) -> str:
    if len(text) > LONGEST_PASSWORD or not text.isprintable():
        raise argparse.ArgumentTypeError(
            f"needs plain text of {LONGEST_PASSWORD} characters at most"
        )
    return text


def expanded(names: Iterable[str]) -> list[str]:
    """With their wildcards expanded, which Windows shells leave to the program."""

    def matches(name: str) -> list[str]:
        pattern = name.replace("[", "[[]")  # which is no wildcard there
        return [] if os.path.lexists(name) else sorted(glob.glob(pattern))  # noqa: PTH207

    return [match for name in names for match in matches(name) or [name]]
