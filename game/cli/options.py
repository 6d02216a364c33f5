"""The flags that choose a game, its options and its seed."""

import argparse
import re
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import Any

from game.cli.arguments import whole_number
from game.cli.games import GAMES
from game.cli.terminal import tell
from game.common.bot_file import DEBUGGED, USUAL, BotFile, Limits, read_bot
from game.common.contract import AnyGame, Request
from game.common.dice import MAX_SEED
from game.common.errors import RefusedError
from game.common.player import Records
from game.common.seating import DEVICES
from game.common.seeds import random_seed
from game.wars import tour
from game.wars.game import WARS
from game.wars.league.entrants import short_names
from game.wars.rules.options import MASHER, OPTIONS, Option, Options
from game.wars.rules.seats import BOT, GUEST, with_devices
from game.wars.rules.terms import BUNDLED, FOR_TACTICS

GAUNTLET = ("gauntlet", "tier", "hull")


def flag_for(option: Option, default: Any) -> dict[str, Any]:
    allowed = option.allowed
    about = f"wars: {option.flag}" + (f" (default: {default})" if default else "")
    if isinstance(default, bool):
        return {"action": "store_true", "help": about}
    if isinstance(allowed, range):
        number = whole_number(allowed[0], allowed[-1], odd=allowed.step == 2)
        return {"type": number, "metavar": "N", "help": about}
    if not allowed:
        return {"metavar": "LIST", "help": about}
    kind = int if isinstance(allowed[0], int) else str.lower
    return {"type": kind, "choices": allowed, "help": about}


# By the key of the option that each one sets.
FLAGS: dict[str, dict[str, Any]] = {
    "level": {"metavar": "FILE", "help": "play this level file"},
    "bundled": {
        "type": whole_number(1, 999),
        "metavar": "N",
        "help": "labyrinth, hover: play this bundled level",
    },
}
FLAGS |= {
    key: flag_for(OPTIONS[key], default)
    for key, default in Options().as_data().items()
    if key in OPTIONS and OPTIONS[key].flag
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
    add_option_arguments(parser, None, "at random" if plays else "")


def add_option_arguments(
    parser: argparse.ArgumentParser, game: AnyGame | None, seed: str, without: Collection[str] = ()
) -> None:
    """Of one game, or of all. `seed` says how one is drawn, if it is not 0 by default."""
    group = parser.add_argument_group("game options", argument_default=argparse.SUPPRESS)
    if game:
        parser.set_defaults(game=game.name)
    group.add_argument(
        "--seed",
        type=whole_number(0, MAX_SEED),
        default=None if seed else 0,
        metavar="N",
        help=f"picks the game, and generates its maze (default: {seed or 0})",
    )
    for key, settings in FLAGS.items():
        if not game or key in flags_of(game) - {"challenge", *GAUNTLET, *without}:
            group.add_argument(flag_of(key), **settings)
    add_debug_argument(parser)


def add_debug_argument(parser: argparse.ArgumentParser) -> None:
    about = "lift the bots' limits, and let their breakpoint() work"
    parser.add_argument("--debug", action="store_true", help=about)


def limits_from(args: argparse.Namespace, usual: Limits = USUAL) -> Limits:
    if args.debug and (vars(args).get("scheduler") or (vars(args).get("jobs") or 1) > 1):
        args.parser.error("--debug needs this terminal, and so one job and no scheduler")
    return DEBUGGED if args.debug else usual


def flags_of(game: AnyGame) -> set[str]:
    own = OPTIONS if game is WARS else game.setup.options.__struct_fields__
    return {*own, "level"} if game.setup.takes_levels else set(own)


def request_from(
    args: argparse.Namespace, takes_guests: bool = False
) -> tuple[AnyGame, Request[Any]]:
    game, given = GAMES[args.game], {key: vars(args)[key] for key in FLAGS if key in args}
    choices = {choice.key: choice for choice in game.setup.choices}
    for key in sorted(given.keys() - flags_of(game)):
        args.parser.error(f"{flag_of(key)} is not an option of {game.name}")
    if "bundled" in given and given["bundled"] not in (numbers := choices["bundled"].values):
        args.parser.error(f"--bundled needs a number from 1 to {max(numbers)} for {game.name}")
    for key in given.keys() & {"bundled", "arena", "hall"} if "level" in given else ():
        args.parser.error(f"give {flag_of(key)} or --level, not both")
    if "hall" in given and given.get("arena") in BUNDLED | FOR_TACTICS:
        args.parser.error(f"--hall does not apply to the {given['arena']}, which has its own size")
    if "to" in given and given.get("rules") == "last":
        args.parser.error("--to does not apply to last, which the last side flying wins")
    if "look" in given and given.get("pilot") == MASHER:
        args.parser.error("--look is for the planner, and not the masher")
    if given.get("level") == "":
        args.parser.error("--level needs a file's name")
    if "gauntlet" in given:
        for key in given.keys() - {*GAUNTLET, "pilot", "look"}:
            args.parser.error(f"give {flag_of(key)} or --gauntlet, not both")
    for key in given.keys() & GAUNTLET if "gauntlet" not in given else ():
        args.parser.error(f"{flag_of(key)} needs --gauntlet")
    if "challenge" in given:
        for key in given.keys() - {"challenge", "pilot"}:
            args.parser.error(f"give {flag_of(key)} or --challenge, not both")
        given = tour.STAGES[given["challenge"] - 1].options.as_data() | given
    bots = take_bots(args, given)
    defaults = {} if game is WARS else {key: choice.default for key, choice in choices.items()}
    if game.setup.seating and (problem := game.setup.seating.problem(defaults | given)):
        args.parser.error(problem[0].lower() + problem[1:])
    level = Path(given.pop("level")) if "level" in given else None
    refuse_overwriting(args, level)
    seeded, seed = ({}, random_seed()) if args.seed is None else (game.setup.seeded, args.seed)
    try:
        request = game.setup.request(defaults | seeded | given, seed, level)
    except RefusedError as error:
        args.parser.error(str(error))
    if game is WARS and not takes_guests and any(s.role is GUEST for s in request.options.seats):
        args.parser.error("a guest's seat is only for mazewars host")
    if level and game.setup.plan_of and (note := game.setup.plan_of(request, Records()).note):
        tell(note)
    return game, replace(request, bots=bots)


def with_usual_devices(args: argparse.Namespace, request: Request[Options]) -> Request[Options]:
    """Without a lobby, several people take the halves of the keyboard, and then the pads."""
    try:
        seats = with_devices(request.options.seats, list(DEVICES))
    except ValueError as error:
        args.parser.error(str(error))
    return replace(request, options=request.options.with_seats(seats))


def take_bots(args: argparse.Namespace, given: dict[str, Any]) -> tuple[BotFile, ...]:
    """Reads each bot:FILE among the seats, and leaves only "bot" and its name in the options."""
    words = re.findall(r"bot:[^,]*|[^,\s]+", given.get("seats", ""), re.IGNORECASE)
    files = [word[4:].strip() if word.lower().partition(":")[0] == BOT else None for word in words]
    if "" in files:
        args.parser.error("a bot's seat needs its file, as in bot:mine.py")
    if any(files):
        given["seats"] = ",".join(
            BOT if file else word for word, file in zip(words, files, strict=True)
        )
        names = iter(short_names([file for file in files if file]))
        given["names"] = [next(names) if file else "" for file in files]
    return tuple(read_bot(file, limits_from(args)) for file in files if file)


def refuse_overwriting(args: argparse.Namespace, source: Path | None) -> None:
    for output in filter(None, map(vars(args).get, ("record", "output"))):
        if source and source.is_file() and output.exists() and output.samefile(source):
            args.parser.error(f"{output} is being read, so write to another file")


def check_writable(path: Path | None) -> None:
    """So that a recording fails now, and not after the game."""
    if path and (path.is_dir() or not path.exists()):
        path.open("wb").close()
        path.unlink()


def flag_of(key: str) -> str:
    return f"--{key.replace('_', '-')}"
