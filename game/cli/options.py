"""The flags that choose a game, its options and its seed."""

import argparse
from pathlib import Path
from typing import Any

from game.cli.arguments import whole_number
from game.cli.games import GAMES
from game.common.contract import AnyGame, Request
from game.common.dice import MAX_SEED
from game.common.seeds import random_seed
from game.wars.options import ATTENTIONS, DIFFICULTIES, HALL_SIZES, Options

# By the key of the game's choice that each one sets.
FLAGS: dict[str, dict[str, Any]] = {
    "level": {"metavar": "FILE", "help": "all but wars: play this level file"},
    "bundled": {
        "type": whole_number(1, 999),
        "metavar": "N",
        "help": "labyrinth, hover: play this bundled level",
    },
    "difficulty": {
        "choices": DIFFICULTIES,
        "help": f"wars: how well the ships play (default: {Options().difficulty})",
    },
    "hall": {
        "type": whole_number(HALL_SIZES[0], HALL_SIZES[-1], odd=True),
        "metavar": "N",
        "help": f"wars: squares a side, odd, {HALL_SIZES[0]} to {HALL_SIZES[-1]}"
        f" (default: {Options().hall})",
    },
    "attention": {
        "type": whole_number(ATTENTIONS[0], ATTENTIONS[-1]),
        "metavar": "N",
        "help": "wars: ships read their radar on every Nth turn (default: set by the difficulty)",
    },
    "ships_ignore_gem": {"action": "store_true", "help": "wars: ships do not look for it"},
}
FLAGS |= {
    choice.key: {
        "type": whole_number(1, 5) if isinstance(choice.default, int) else str.lower,
        "choices": list(choice.values),
        "help": f"chase: {choice.key.replace('_', ' ')} (default: {choice.default})",
    }
    for choice in GAMES["chase"].setup.choices
    if choice.key != "sound"  # which --mute does
}


def add_game_arguments(
    parser: argparse.ArgumentParser, plays: bool = False, or_file: bool = False
) -> None:
    """Where a person `plays`, the seed is a new one unless they give it. Elsewhere it is 0."""
    names = ", ".join(GAMES)
    if or_file:
        parser.add_argument("game", metavar="GAME|FILE", help=f"{names}, or a replay")
    else:
        parser.add_argument("game", choices=list(GAMES), metavar="GAME", help=names)
    group = parser.add_argument_group("game options", argument_default=argparse.SUPPRESS)
    group.add_argument(
        "--seed",
        type=whole_number(0, MAX_SEED),
        default=None if plays else 0,
        metavar="N",
        help=f"picks the game, and generates its maze (default: {'at random' if plays else 0})",
    )
    for key, settings in FLAGS.items():
        group.add_argument(flag_of(key), **settings)


def request_from(args: argparse.Namespace) -> tuple[AnyGame, Request[Any]]:
    game, given = GAMES[args.game], {key: vars(args)[key] for key in FLAGS if key in args}
    choices = {choice.key: choice for choice in game.setup.choices}
    for key in given:
        if key not in choices and not (key == "level" and game.setup.takes_levels):
            args.parser.error(f"{flag_of(key)} is not an option of {game.name}")
    if "bundled" in given and given["bundled"] not in (numbers := choices["bundled"].values):
        args.parser.error(f"--bundled needs a number from 1 to {max(numbers)} for {game.name}")
    if given.keys() >= {"bundled", "level"}:
        args.parser.error("give --bundled or --level, not both")
    if given.get("level") == "":
        args.parser.error("--level needs a file's name")
    defaults = {key: choice.default for key, choice in choices.items()}
    if game.setup.lobby and (problem := game.setup.lobby.problem(defaults | given)):
        args.parser.error(problem[0].lower() + problem[1:])
    level = Path(given.pop("level")) if "level" in given else None
    refuse_overwriting(args, level)
    if args.seed is None:
        return game, game.setup.request(defaults | given, random_seed(), level)
    return game, game.setup.request(defaults | game.setup.seeded | given, args.seed, level)


def refuse_overwriting(args: argparse.Namespace, source: Path | None) -> None:
    for output in filter(None, map(vars(args).get, ("record", "output"))):
        if source and source.is_file() and output.exists() and output.samefile(source):
            args.parser.error(f"{output} is being read, so write to another file")


def flag_of(key: str) -> str:
    return f"--{key.replace('_', '-')}"
