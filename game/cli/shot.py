"""Draw the screen to a PNG or a GIF, with no display."""

import argparse
import math
from collections.abc import Callable, Iterator
from pathlib import Path

from PIL import Image

from game.cli import arguments, gif
from game.cli.terminal import progress
from game.wars.simulation import TURN_LIMIT

PALETTE_SAMPLES = 12
GIF_FRAMES_A_TURN = 6
LONGEST_GIF = 60
MOST_GIF_PIXELS = 10**9  # a byte each, and all held until the file is written


def add_arguments(parser: argparse.ArgumentParser) -> None:
    arguments.add_game_arguments(parser)
    parser.add_argument(
        "--at",
        type=arguments.whole_number(0, TURN_LIMIT),
        default=0,
        metavar="TICK",
        help="after the pilot has played this many turns, or at the ending (default: 0)",
    )
    parser.add_argument(
        "--size",
        type=arguments.size,
        default=arguments.DEFAULT_SIZE,
        metavar="WxH",
        help="default: 1280x720",
    )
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
    from game.wars.demo import Demo

    screen = Headless(args.size)

    def pictures(every: int, advance: Callable[[int], object]) -> Iterator[Image.Image]:
        demo = Demo(arguments.options_from(args), args.seed)
        demo.skip(args.at)
        for index in range(frames):
            if index % GIF_FRAMES_A_TURN == 1:
                demo.act()
            frame = demo.frame(args.size, 1 / gif.RATE)
            if index % every == 0:
                screen.present(frame)
                yield screen.picture()
            advance(index + 1)

    with progress("Drawing", frames) as advance:
        if args.seconds:
            palette = gif.palette_for(pictures(max(frames // PALETTE_SAMPLES, 1), lambda _: None))
            args.output.write_bytes(gif.encode_gif(pictures(1, advance), palette))
        else:
            next(pictures(1, advance)).save(args.output, "PNG")
    screen.destroy()
