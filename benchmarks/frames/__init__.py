"""The "hall" scene, described once so that every contestant draws the same thing."""

import argparse
import json
import statistics
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

SIZE = 21
PILLARS = [(x, z) for x in range(2, SIZE - 1, 2) for z in range(2, SIZE - 1, 2)]
PILLAR_WIDTH = 0.48
PILLAR_HEIGHT = 1.25
WALL_HEIGHT = 1.25
EYE = (9.0, 0.5, 9.0)
VERTICAL_FOV = 60.0
CRATES = [(9, 6), (12, 9), (9, 13), (5, 9), (11, 7), (7, 11)]
CRATE_WIDTH = 0.26
CRATE_HEIGHT = 0.42
CRATE_SPIN = 0.9  # radians a second
PARTICLES = 500
PARTICLE_WIDTH = 0.02
PARTICLE_LIFE = 3.0
WARM_UP_FRAMES = 60
PICTURE_AT = 0.03  # of the way round


def particles() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Start points, velocities and birth times of the particles, y up."""
    random = np.random.default_rng(1)
    start = random.uniform((1, 0.1, 1), (SIZE - 2, 0.6, SIZE - 2), (PARTICLES, 3))
    velocity = random.uniform((-0.1, 0.1, -0.1), (0.1, 0.4, 0.1), (PARTICLES, 3))
    return start, velocity, random.uniform(-PARTICLE_LIFE, 0, PARTICLES)


def arguments() -> argparse.Namespace:
    """The flags that every contestant takes."""
    parser = argparse.ArgumentParser()
    parser.add_argument("--size", type=int, nargs=2, default=(1280, 720))
    parser.add_argument("--frames", type=int, default=600)
    parser.add_argument("--picture", type=Path)
    return parser.parse_args()


def report(draw: Callable[[float, float], None], frames: int, renderer: str) -> None:
    """Times `draw(seconds, share of a full turn)` and prints the result as JSON."""
    times = []
    for frame in range(-WARM_UP_FRAMES, frames):
        started = time.perf_counter()
        draw((frame + WARM_UP_FRAMES) / 60, frame / frames)
        times.append((time.perf_counter() - started) * 1000)
    times = sorted(times[WARM_UP_FRAMES:])
    result = {
        "renderer": renderer,
        "p50_ms": statistics.median(times),
        "p99_ms": times[int(frames * 0.99)],
        "max_ms": times[-1],
    }
    print(json.dumps(result))
