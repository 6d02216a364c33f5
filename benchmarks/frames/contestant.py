"""What every contestant's process does: draw, time, and print one line of JSON."""

import argparse
import json
import resource
import sys
import time
from collections.abc import Callable
from pathlib import Path

WARM_UP_FRAMES = 20
PICTURE_AT = (1.0, 0.03)  # seconds, and the share of a turn


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser()
    parser.add_argument("scene")
    parser.add_argument("--size", type=int, nargs=2, default=(1280, 720))
    parser.add_argument("--frames", type=int, default=120)
    parser.add_argument("--msaa", action="store_true")
    parser.add_argument("--picture", type=Path)
    return parser.parse_args()


def report(draw: Callable[[float, float], None], frames: int, **facts: object) -> None:
    """Times `draw(seconds, share of a full turn)`, which must swap and wait for the drawing."""
    draw(0, 0)
    first_frame, times = time.time(), []
    for frame in range(-WARM_UP_FRAMES, frames):
        started = time.perf_counter()
        draw((frame + WARM_UP_FRAMES) / 60, frame / frames)
        times.append((time.perf_counter() - started) * 1000)
    result = {"times": times[WARM_UP_FRAMES:], "first_frame": first_frame, "megabytes": megabytes()}
    print(json.dumps(result | facts))


def megabytes() -> float:
    """The most that has been resident."""
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / 1e6 if sys.platform == "darwin" else peak * 1024 / 1e6
