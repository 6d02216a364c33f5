"""Where a racer is shown, on its way to where the rules have already put it."""

import math
from functools import lru_cache
from typing import NamedTuple

from engine import Camera
from engine.scene.model import NOT_MIRRORED
from game.wars.client import timing
from game.wars.knowledge.report import Sighting
from game.wars.rules.arena import Arena

QUARTER_TURN = math.pi / 2
HEAD_START = 1 / 60  # so that the very first frame after a key has already moved
MOST_LAG = 0.45  # squares: more than this, and a short cut could pass through a pillar
BUMP_DEPTH = 0.09


class Pose(NamedTuple):
    x: float
    y: float
    heading: float  # radians clockwise from north

    def ahead(self, distance: float) -> "Pose":
        x, y, heading = self
        return Pose(x + distance * math.sin(heading), y - distance * math.cos(heading), heading)


def pose_of(racer: Sighting) -> Pose:
    return Pose(racer.x, racer.y, racer.facing * QUARTER_TURN)


class Glide(NamedTuple):
    start: Pose
    end: Pose
    began: float = -math.inf
    stride: float = 0  # the seconds of an even glide, or 0 for a short one that slows to a stop

    def at(self, now: float) -> Pose:
        (x, y, heading), (end_x, end_y, end_heading), began, stride = self
        if (share := max(now - began, 0) / (stride or timing.GLIDE)) >= 1:
            return self.end
        share *= 1 if stride else 1.6 - 0.6 * share
        turn = (end_heading - heading) * share
        return Pose(x + (end_x - x) * share, y + (end_y - y) * share, heading + turn)

    def on_to(self, goal: Pose, now: float, delay: float = 0, stride: float = 0) -> "Glide":
        """Carries on from where it is shown now, skipping ahead if that is far behind."""
        turn = math.remainder(goal.heading - self.end.heading, math.tau)
        if goal[:2] == self.end[:2] and abs(turn) < 1e-6:
            return self
        shown, end = self.at(now), self.end
        kept = MOST_LAG / max(math.dist(shown[:2], end[:2]), MOST_LAG)
        heading_lag = min(max(shown.heading - end.heading, -QUARTER_TURN), QUARTER_TURN)
        start = Pose(
            end.x + (shown.x - end.x) * kept,
            end.y + (shown.y - end.y) * kept,
            goal.heading - turn + heading_lag,
        )
        is_under_way = stride and shown[:2] != end[:2]
        return Glide(start, goal, now + delay - (0 if is_under_way else HEAD_START), stride)


class Avatar:
    """A racer as it is shown. It has no glide while the seat does not know where it is."""

    def __init__(self) -> None:
        self._glide: Glide | None = None
        self._doomed_glide: Glide | None = None
        self._vanishes = self._returns = self._bumped = -math.inf
        self._bump_direction = 1

    def begin_turn(self, racer: Sighting | None) -> None:
        """Ends any wait to reappear, and jumps to its square if it was out of sight."""
        self._vanishes = self._returns = -math.inf
        if not (racer and self._glide and self._glide.end == pose_of(racer)):
            self._glide = _standing(racer)

    def move(self, goal: Pose, now: float, delay: float = 0, stride: float = 0) -> None:
        self._glide = self._glide and self._glide.on_to(goal, now, delay, stride)

    def bump(self, direction: int, now: float) -> None:
        self._bumped, self._bump_direction = now - HEAD_START, direction

    def destroy(self, reborn: Sighting | None, vanishes: float, returns: float) -> None:
        """Makes it vanish, and then reappear at its new pose without travelling there."""
        self._doomed_glide, self._glide = self._glide, _standing(reborn)
        self._vanishes, self._returns = vanishes, returns

    def at(self, now: float) -> Pose | None:
        """None while it is out of sight, and between being destroyed and returning."""
        if now < self._returns:
            return (
                self._doomed_glide.at(now) if self._doomed_glide and now < self._vanishes else None
            )
        pose = self._glide and self._glide.at(now)
        if pose and now < self._bumped + timing.GLIDE:
            share = timing.progress(now, self._bumped, timing.GLIDE)
            return pose.ahead(BUMP_DEPTH * self._bump_direction * math.sin(share * math.pi))
        return pose


def _standing(racer: Sighting | None) -> Glide | None:
    return Glide(pose_of(racer), pose_of(racer)) if racer else None


HEIGHT = 1.0  # over the ships
SPEED = 0.35  # squares a second, on average
LEFT_AHEAD = 6  # squares of the row that it never enters
ASIDE = -0.3  # radians, which puts the row's end clear of the title's menu


def drifting_camera(arena: Arena, now: float) -> Camera:
    """Like the mirror, it sees nothing of any seat's own ship or glass."""
    start, length = _longest_row(arena)
    travel = max(length - LEFT_AHEAD, 0.5)
    x, z, heading = start.ahead(travel * (1 - math.cos(math.pi * now * SPEED / max(travel, 4))) / 2)
    return Camera(
        (x, HEIGHT, z), heading + ASIDE, pitch=-0.04, fov_y=58, least_fov_x=75, layers=~NOT_MIRRORED
    )


@lru_cache(maxsize=2)
def _longest_row(arena: Arena) -> tuple[Pose, int]:
    """Of rows about as long, the most central, and for choice one toward the north's landmark."""

    def merit(pose: int) -> float:
        (x, y), facing = arena.place_of(pose // 4), pose % 4
        aside = y - arena.height / 2 if facing % 2 else x - arena.width / 2
        return float(arena.clear_run[pose] - 0.3 * abs(aside) + (facing == 0))

    pose = max(range(4 * arena.squares), key=merit)
    return Pose(*arena.place_of(pose // 4), pose % 4 * QUARTER_TURN), int(arena.clear_run[pose])
