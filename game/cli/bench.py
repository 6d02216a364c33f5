"""Time whole frames of real play."""

import argparse
import json
import time
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from engine.audio.mixer import Mixer
from engine.frame import Effects, Frame
from engine.loop import settle_memory
from engine.stopwatch import Stopwatch
from game.cli import arguments, options
from game.cli.launch import TITLE
from game.cli.terminal import progress, tell_of
from game.common.contract import AnyGame, Request
from game.common.dice import next_seed
from game.common.replay import Data
from game.common.runs.piloting import Film
from game.common.runs.rules import RATE
from game.common.widgets import draw_some_glyphs, hud_scale

if TYPE_CHECKING:
    from engine.host.headless import Headless
    from engine.host.window import Window

MOST_FRAMES_SPLIT = 180
PARTS = {"rules": "rules", "scene": "scene", "hud": "HUD", "drawing": "drawing", "swap": "swap"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_game_arguments(parser)
    arguments.add_size_argument(parser)
    arguments.add_effects_argument(parser)
    parser.add_argument(
        "--frames",
        type=arguments.whole_number(1, 10**7),
        default=1800,
        metavar="N",
        help="default: %(default)s",
    )
    parser.add_argument("--headless", action="store_true", help="draw with no window")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


class Rig:
    """The pilot's game, played a whole frame at a time. It is started before the first."""

    def __init__(
        self,
        screen: "Window | Headless",
        game: AnyGame,
        request: Request[Any],
        effects: Effects = "plain",
    ) -> None:
        self._screen, self._effects = screen, effects
        self._mixer = Mixer(48000, game.soundtrack.make_sounds)
        # As its setup page does, it first shows another game, which loads textures and glyphs.
        other = replace(request, seed=next_seed(request.seed))
        self.last_frame = Film(game, other).run.frame(0, screen.pixels)
        self.last_frame.effects = effects
        screen.present(self.last_frame)
        while screen.loaded < 1:
            time.sleep(1 / RATE)
            screen.present(self.last_frame)
        while draw_some_glyphs(hud_scale(screen.pixels)):  # as the menus do
            pass
        screen.present(self.last_frame)
        settle_memory()
        began = time.perf_counter()
        self.film = Film(game, request)
        self.start_ms = (time.perf_counter() - began) * 1000

    def next_frame(self) -> Frame:
        tell_of(self._screen.events())
        if cues := self.film.step().cues:
            self._mixer.play(cues)
        self.last_frame = self.film.run.frame(self.film.now, self._screen.pixels)
        self.last_frame.effects = self._effects
        return self.last_frame

    def play_a_frame(self) -> int:
        """Returns its number of draw calls."""
        draw_calls = self._screen.present(self.next_frame())
        self._screen.finish()
        return draw_calls

    def split(self, frames: int) -> dict[str, float | None]:
        """Mean milliseconds by part, in further frames that wait after each part."""
        screen, stopwatch, on_gpu = self._screen, Stopwatch(), 0
        query = screen.renderer.gpu.context.query(time=True)
        for _ in range(frames):
            self.film.think()
            with stopwatch.timing("scene"):
                frame = self.next_frame()
            with stopwatch.timing("drawing"):
                with query:
                    screen.draw(frame)
                screen.finish()
            with stopwatch.timing("swap"):
                screen.swap()
                screen.finish()
            on_gpu += query.elapsed
        parts = {name: round(stopwatch.nanoseconds[name] / frames / 1e6, 3) for name in PARTS}
        return {**parts, "gpu": round(on_gpu / frames / 1e6, 3) or None}


def run(args: argparse.Namespace) -> None:
    from engine.host.headless import Headless
    from engine.host.window import Window

    game, request = options.request_from(args)
    screen = (
        Headless(args.size, waits=False)
        if args.headless
        else Window(TITLE, args.size, False, vsync=False)
    )
    rig = Rig(screen, game, request, args.effects)

    times: list[float] = []
    draw_calls, most_cpu = 0, 0.0
    with progress("Timing", args.frames) as advance:
        while len(times) < args.frames and not (times and screen.closed):
            rig.film.think()  # which a person would not do in a frame
            started, on_cpu = time.perf_counter(), time.thread_time()
            draw_calls = max(draw_calls, rig.play_a_frame())
            times.append((time.perf_counter() - started) * 1000)
            most_cpu = max(most_cpu, (time.thread_time() - on_cpu) * 1000)
            advance(len(times))

    p50, p99, worst = np.percentile(times, (50, 99, 100)).round(3).tolist()
    result = {
        "renderer": screen.renderer.name,
        "size": screen.pixels,
        "frames": len(times),
        "p50_ms": p50,
        "p99_ms": p99,
        "max_ms": worst,
        "max_cpu_ms": round(most_cpu, 3),
        "start_ms": round(rig.start_ms, 3),
        "draw_calls": draw_calls,
        "parts_ms": rig.split(min(len(times), MOST_FRAMES_SPLIT)),
    }
    screen.destroy()
    print(json.dumps(result) if args.json else describe(result))


def describe(result: Data) -> str:
    parts = result["parts_ms"]
    split = ", ".join(f"{label} {parts[name]:.2f}" for name, label in PARTS.items())
    timer = f"\nof the drawing, {parts['gpu']:.2f} ms by the driver's timer" if parts["gpu"] else ""
    return (
        "{frames} frames of {size[0]}x{size[1]} on {renderer}\n"
        "median {p50_ms:.2f} ms, 99th percentile {p99_ms:.2f} ms, worst {max_ms:.2f} ms\n"
        "worst in CPU time {max_cpu_ms:.2f} ms, after a start of {start_ms:.0f} ms\n"
        "at most {draw_calls} draw calls a frame\n"
    ).format_map(result) + f"a mean frame in ms: {split}{timer}"
