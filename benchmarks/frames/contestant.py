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
PICTURE_AT = (1.0, 0.03)  # seconds, and the share of a turn


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser()
    parser.add_argument("scene")
    parser.add_argument("--size", type=int, nargs=2, default=(1280, 720))
    parser.add_argument("--frames", type=int, default=120)
    parser.add_argument("--msaa", action="store_true")
    parser.add_argument("--picture", type=Path)
    return parser.parse_args()


def compete(
    draw: Callable[[float, float], None],
    raise_window: Callable[[], object],
    frames: int,
    **facts: object,
) -> None:
    """Says when its first frame was shown, then times a burst of frames for each line on stdin.

    `draw(seconds, share of a full turn)` must swap, and wait for the drawing.
    """
    draw(0, 0)
    first_frame = time.time()
    for frame in range(WARM_UP_FRAMES):
        draw(0, frame / WARM_UP_FRAMES)
    print(json.dumps({"first_frame": first_frame, **facts}), flush=True)
    done = 0
    for line in sys.stdin:
        raise_window()  # a window that is covered is cheaper to swap
        draw(done / 60, done / frames)
        time.sleep(SETTLING_SECONDS)
        times = []
        for frame in range(done - SETTLING_FRAMES, done := done + int(line)):
            started = time.perf_counter()
            draw(frame / 60, frame / frames)
            times.append((time.perf_counter() - started) * 1000)
        burst = {"times": times[SETTLING_FRAMES:], "megabytes": megabytes(), **facts}
        print(json.dumps(burst), flush=True)


def megabytes() -> float:
    """The most that has been resident."""
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / 1e6 if sys.platform == "darwin" else peak * 1024 / 1e6
