"""Time whole frames of real play."""

import argparse
import json
import time

import numpy as np

from game.cli import arguments, options
from game.cli.launch import TITLE
from game.cli.terminal import progress

RATE = 60
WARM_UP_FRAMES = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_game_arguments(parser)
    arguments.add_size_argument(parser)
    parser.add_argument(
        "--frames",
        type=arguments.whole_number(1, 10**7),
        default=1800,
        metavar="N",
        help="default: %(default)s",
    )
    parser.add_argument("--headless", action="store_true", help="draw with no window")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def run(args: argparse.Namespace) -> None:
    from engine.audio.mixer import Mixer
    from engine.host.headless import Headless
    from engine.host.window import Window
    from engine.loop import settle_memory

    game, chosen, seed = options.choice_from(args)
    film, mixer = game.film(chosen, seed, 0, RATE), Mixer(48000, game.make_sounds)
    screen = Headless(args.size) if args.headless else Window(TITLE, args.size, False, vsync=False)
    for _ in range(WARM_UP_FRAMES):
        screen.present(film(screen.pixels))
        screen.finish()
    settle_memory()

    times: list[float] = []
    draw_calls = 0
    with progress("Timing", args.frames) as advance:
        while len(times) < args.frames and not (times and screen.closed):
            started = time.perf_counter()
            screen.events()
            frame = film(screen.pixels)
            mixer.play(frame.cues)
            screen.present(frame)
            screen.finish()
            times.append((time.perf_counter() - started) * 1000)
            draw_calls = max(draw_calls, screen.renderer.gpu.draw_calls)
            advance(len(times))

    p50, p99, worst = np.percentile(times, (50, 99, 100)).round(3).tolist()
    result = {
        "renderer": screen.renderer.name,
        "size": screen.pixels,
        "frames": len(times),
        "p50_ms": p50,
        "p99_ms": p99,
        "max_ms": worst,
        "draw_calls": draw_calls,
    }
    screen.destroy()
    print(json.dumps(result) if args.json else _FOR_PEOPLE.format_map(result))


_FOR_PEOPLE = (
    "{frames} frames of {size[0]}x{size[1]} on {renderer}\n"
    "median {p50_ms:.2f} ms, 99th percentile {p99_ms:.2f} ms, worst {max_ms:.2f} ms\n"
    "at most {draw_calls} draw calls a frame"
)
