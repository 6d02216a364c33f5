"""What every contestant's process does: draw when it is asked to, and answer in JSON."""

import argparse
import json
import resource
import sys
import time
from collections.abc import Callable
from pathlib import Path

WARM_UP_FRAMES = 20
SETTLING_SECONDS, SETTLING_FRAMES = 0.03, 3  # after each change of window, and not timed
PICTURE_AT = 12  # the frame that each contestant saves


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser()
    parser.add_argument("scene")
    parser.add_argument("--size", type=int, nargs=2, default=(1280, 720))
    parser.add_argument("--msaa", action="store_true")
    parser.add_argument("--picture", type=Path)
    return parser.parse_args()


def compete(
    draw: Callable[[int], None],
    raise_window: Callable[[], object],
    before_each: Callable[[], object] = bool,
    **facts: object,
) -> None:
    """Says when its first frame was shown, then times a burst of frames for each line on stdin.

    `draw(frame)` must swap, and wait for the drawing. Timed frames count up from 1. Between
    bursts, the last frame is drawn again a few times without being timed. Nor is `before_each`.
    """
    draw(0)
    first_frame = time.time()
    for frame in range(-WARM_UP_FRAMES, 0):
        draw(frame)
    print(json.dumps({"first_frame": first_frame, **facts}), flush=True)
    frame = 0
    for line in sys.stdin:
        raise_window()  # a window that is covered is cheaper to swap
        draw(frame)
        time.sleep(SETTLING_SECONDS)
        for _ in range(SETTLING_FRAMES):
            draw(frame)
        times, on_cpu = [], []
        for _ in range(int(line)):
            frame += 1
            before_each()
            cpu_started, started = time.thread_time(), time.perf_counter()
            draw(frame)
            times.append((time.perf_counter() - started) * 1000)
            on_cpu.append((time.thread_time() - cpu_started) * 1000)
        timed = {"times": times, "most_cpu": max(on_cpu)}
        print(json.dumps({**timed, "megabytes": megabytes(), **facts}), flush=True)


def megabytes() -> float:
    """The most that has been resident."""
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / 1e6 if sys.platform == "darwin" else peak * 1024 / 1e6
