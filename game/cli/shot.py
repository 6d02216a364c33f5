"""Draw the screen to a PNG or a GIF, with no display."""

import argparse
import io
import math
from pathlib import Path

from game.cli import arguments
from game.cli.terminal import progress
from game.wars.simulation import TURN_LIMIT

GIF_RATE = 25  # a GIF counts in hundredths of a second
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
    frames = math.ceil(args.seconds * GIF_RATE) if args.seconds else 1
    if args.output.suffix.lower() != (".gif" if args.seconds else ".png"):
        args.parser.error("the output's name must end in .png, or with --seconds in .gif")
    if frames * math.prod(args.size) > MOST_GIF_PIXELS:
        longest = MOST_GIF_PIXELS // math.prod(args.size) / GIF_RATE
        args.parser.error(f"a GIF of this --size can last at most {longest:g} seconds")

    from PIL import Image

    from engine.host.headless import Headless
    from game.wars.demo import Demo

    screen, demo = Headless(args.size), Demo(arguments.options_from(args), args.seed)
    demo.skip(args.at)
    pictures = []
    with progress("Drawing", frames) as advance:
        for frame in range(frames):
            if frame % GIF_FRAMES_A_TURN == 1:
                demo.act()
            screen.present(demo.frame(args.size, 1 / GIF_RATE))
            picture = screen.picture()
            pictures.append(
                picture.quantize(method=Image.Quantize.MAXCOVERAGE) if args.seconds else picture
            )
            advance(frame + 1)
    screen.destroy()

    encoded = io.BytesIO()
    if args.seconds:
        first, *rest = pictures
        first.save(
            encoded, "GIF", save_all=True, append_images=rest, duration=1000 // GIF_RATE, loop=0
        )
    else:
        pictures[0].save(encoded, "PNG")
    args.output.write_bytes(encoded.getvalue())
