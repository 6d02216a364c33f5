"""The camera behind a menu. It drifts along the arena's longest row, and so never faces a wall."""

import math
from functools import lru_cache

from engine import Camera
from game.wars.client.view.motion import QUARTER_TURN, Pose
from game.wars.rules.arena import Arena

HEIGHT = 1.0  # over the ships
SPEED = 0.35  # squares a second, on average
LEFT_AHEAD = 6  # squares of the row that it never enters
ASIDE = -0.3  # radians, which puts the row's end clear of the title's menu


def drifting_camera(arena: Arena, now: float) -> Camera:
    start, length = _longest_row(arena)
    travel = max(length - LEFT_AHEAD, 0.5)
    x, z, heading = start.ahead(travel * (1 - math.cos(math.pi * now * SPEED / max(travel, 4))) / 2)
    return Camera((x, HEIGHT, z), heading + ASIDE, pitch=-0.04, fov_y=58, least_fov_x=75)


@lru_cache(maxsize=2)
def _longest_row(arena: Arena) -> tuple[Pose, int]:
    """Of rows about as long, the most central, and for choice one toward the north's landmark."""

    def merit(pose: int) -> float:
        (x, y), facing = arena.place_of(pose // 4), pose % 4
        aside = y - arena.height / 2 if facing % 2 else x - arena.width / 2
        return float(arena.clear_run[pose] - 0.3 * abs(aside) + (facing == 0))

    pose = max(range(4 * arena.squares), key=merit)
    return Pose(*arena.place_of(pose // 4), pose % 4 * QUARTER_TURN), int(arena.clear_run[pose])
