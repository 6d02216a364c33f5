"""The three scenes, described once so that every contestant draws the same thing. Y is up."""

import math
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

SIZE = 21
PILLARS = [(x, z) for x in range(2, SIZE - 1, 2) for z in range(2, SIZE - 1, 2)]
PILLAR_WIDTH = 0.48
PILLAR_HEIGHT = WALL_HEIGHT = 1.25
LAP = 400  # frames in which the camera turns once round
RATE = 60  # frames in a second of the scene's time
VERTICAL_FOV = 60.0
CRATE_WIDTH = 0.26
CRATE_HEIGHT = 0.42
CRATE_SPIN = 0.9  # radians a second
PARTICLE_WIDTH = 0.02
PARTICLE_LIFE = 3.0
PARTICLE_DRIFT = 0.3  # sideways, in a life
BATCH_SIDE = 4
PROUD = 0.004  # how far the peers' edges clear their faces

Point = tuple[float, float, float]
BACKGROUND: Point = (0.01, 0.02, 0.05)
EDGE_COLOUR: Point = (0.3, 0.85, 1)
GRID_COLOUR: Point = (0.1, 0.2, 0.45)
CRATE_COLOURS = np.array([(0.3, 1, 0.5), (1, 0.3, 0.3)])


class Contents(NamedTuple):
    crates: np.ndarray  # (crates, 3). They take the two colours in turn.
    origins: np.ndarray  # of the particles
    velocities: np.ndarray
    births: np.ndarray


def walk(frame: int) -> tuple[Point, float]:
    """The camera's place and heading. It turns once round while it moves up and down a corridor."""
    heading = frame / LAP * math.tau
    return (9.0, 0.5, 9 + 6 * math.sin(heading)), heading


def contents(scene: str) -> Contents:
    crates, particles = {"hall": (6, 500), "swarm": (2000, 20_000), "movers": (5000, 500)}[scene]
    random = np.random.default_rng(1)
    near = [(x, CRATE_HEIGHT, z) for x, z in ((9, 1), (12, 9), (9, 17), (5, 9), (11, 7), (7, 11))]
    scattered = random.uniform((1, 0.15, 1), (SIZE - 2, 1.1, SIZE - 2), (2 * crates, 3))
    out_of_the_way = scattered[abs(scattered[:, 0] - 9) > 0.6]
    return Contents(
        np.concatenate([near, out_of_the_way])[:crates],
        random.uniform((1, 0.1, 1), (SIZE - 2, 0.6, SIZE - 2), (particles, 3)),
        random.uniform((-0.1, 0.1, -0.1), (0.1, 0.4, 0.1), (particles, 3)),
        random.uniform(-PARTICLE_LIFE, 0, particles),
    )


def movements(crates: np.ndarray) -> np.ndarray:
    """(RATE, crates, 3): a second of the movers' places, worked out before anyone is timed."""
    angles = np.arange(RATE)[:, None] * math.tau / RATE + np.arange(len(crates))
    circling = 0.1 * np.stack([np.sin(angles), np.sin(2 * angles), np.cos(angles)], axis=-1)
    return (crates + circling).astype("f4")


def batches(places: np.ndarray) -> list[np.ndarray]:
    """For the peers to cull: indices by cell, or all together if there are few."""
    cells = places[:, ::2] // BATCH_SIDE @ (1, 100) * (len(places) > 1000)
    return [(cells == cell).nonzero()[0] for cell in np.unique(cells)]


def faces() -> Iterator[tuple[list[Point], Point]]:
    """The peers' quads and their colours. The background serves as the floor."""
    for index, (left, right) in _sides():
        corners = [(left[0], 0, left[1]), (right[0], 0, right[1])]
        corners += [(x, PILLAR_HEIGHT, z) for x, _, z in reversed(corners)]
        yield corners, (0.05, 0.09, 0.2) if index % 2 else (0.08, 0.14, 0.3)


def lines() -> Iterator[tuple[Point, Point, Point]]:
    """The peers' edges and floor grid: two ends and a colour."""
    for _, (left, right) in _sides(PROUD):
        ends = [(left[0], 0, left[1]), (right[0], 0, right[1])]
        ends += [(x, PILLAR_HEIGHT, z) for x, _, z in reversed(ends)]
        yield from ((ends[edge], ends[edge + 1], EDGE_COLOUR) for edge in range(3))
    yield from ((start, end, GRID_COLOUR) for start, end in grid())


def grid() -> Iterator[tuple[Point, Point]]:
    for at in np.arange(1.5, SIZE - 2).tolist():
        yield (at, 0, 0.5), (at, 0, SIZE - 1.5)
        yield (0.5, 0, at), (SIZE - 1.5, 0, at)


def crate_edges() -> np.ndarray:
    """(12, 2, 3)"""
    along_x = [[(-1, a, b), (1, a, b)] for a, b in product((-1, 1), repeat=2)]
    return np.concatenate([np.roll(along_x, axis, 2) for axis in range(3)]) * CRATE_WIDTH / 2


def _sides(proud: float = 0) -> Iterator[tuple[int, tuple[tuple[float, float], ...]]]:
    square, half = [(-1, 1), (1, 1), (1, -1), (-1, -1)], PILLAR_WIDTH / 2 + proud
    rings = [[(x + dx * half, z + dz * half) for dx, dz in square] for x, z in PILLARS]
    near, far = 0.5 + proud, SIZE - 1.5 - proud
    for ring in (*rings, [(near, near), (far, near), (far, far), (near, far)]):
        yield from ((index, (ring[index], ring[(index + 1) % 4])) for index in range(4))
