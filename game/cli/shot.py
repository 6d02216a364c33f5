"""Draw the screen to a PNG or a GIF, with no display."""

import argparse
import io
import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count, islice, repeat
from pathlib import Path

from PIL import Image

from engine.frame import Frame
from game.cli import arguments, gif, options
from game.cli.terminal import progress, tell_of
from game.common.player import Player
from game.common.runs.piloting import Film
from game.common.runs.viewer import Viewer
from game.store.files import write_atomically

PALETTE_SAMPLES = 12
LONGEST_GIF = 60
MOST_GIF_PIXELS = 10**9  # a byte each, and all held until the file is written


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_game_arguments(parser, or_file=True)
    parser.add_argument(
        "--at",
        type=arguments.whole_number(0, 10**9),
        default=0,
        metavar="TICK",
        help="after this many ticks, or at the ending (default: 0)",
    )
    arguments.add_size_argument(parser)
    arguments.add_effects_argument(parser)
    parser.add_argument("--seconds", type=seconds, metavar="S", help="film so long, as a GIF")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT")


def seconds(text: str) -> float:
    try:
        length = float(text)
    except ValueError:
        length = math.nan
    if not 0 < length <= LONGEST_GIF:
        raise argparse.ArgumentTypeError(
            f"needs a number above 0, up to {LONGEST_GIF}, not {text!r}"
        )
    return length


def run(args: argparse.Namespace) -> None:
    frames = math.ceil(args.seconds * gif.RATE) if args.seconds else 1
    if args.output.suffix.lower() != (".gif" if args.seconds else ".png"):
        args.parser.error("the output's name must end in .png, or with --seconds in .gif")
    if frames * math.prod(args.size) > MOST_GIF_PIXELS:
        longest = MOST_GIF_PIXELS // math.prod(args.size) / gif.RATE
        args.parser.error(f"a GIF of this --size can last at most {longest:g} seconds")

    from engine.host.headless import Headless
    from game.cli.games import GAMES

    film = pilots_film if args.game in GAMES else replays_film
    if film is replays_film and not Path(args.game).exists():
        args.parser.error(f"{args.game!r} is neither a game ({', '.join(GAMES)}) nor a file")
    screen = Headless(args.size)

    def pictures(every: int, advance: Callable[[int], object]) -> Iterator[Image.Image]:
        for index, frame in enumerate(islice(film(args), frames)):
            if index % every == 0:
                screen.present(replace(frame, effects=args.effects))
                tell_of(screen.events())
                yield screen.picture()
            advance(index + 1)

    with progress("Drawing", frames) as advance:
        if args.seconds:
            palette = gif.palette_for(pictures(max(frames // PALETTE_SAMPLES, 1), lambda _: None))
            encoded = gif.encode_gif(pictures(1, advance), palette)
        else:
            next(pictures(1, advance)).save(buffer := io.BytesIO(), "PNG")
            encoded = buffer.getvalue()
    write_atomically(args.output, encoded)
    screen.destroy()


def pilots_film(args: argparse.Namespace) -> Iterator[Frame]:
    return map(Film(*options.request_from(args), args.at, gif.RATE).next_frame, repeat(args.size))


def replays_film(args: argparse.Namespace) -> Iterator[Frame]:
    from game.cli.games import opened

    options.refuse_overwriting(args, Path(args.game))
    with opened(Path(args.game)) as (game, replay):
        viewer = Viewer(game, replay, Player())
    start = min(args.at, replay.ticks)
    viewer.seek(start, 0)
    for index in count():
        now = index / gif.RATE
        while viewer.tick < min(start + now * game.pace.ticks_a_second, replay.ticks):
            viewer.advance(now)
        yield viewer.presenter.frame(now, args.size, 1)
