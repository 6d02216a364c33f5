"""Where a racer is shown, on its way to where the rules have already put it."""

import math
from typing import NamedTuple

from game.wars import timing
from game.wars.snapshot import Racer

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


def pose_of(racer: Racer) -> Pose:
    return Pose(racer.x, racer.y, racer.facing * QUARTER_TURN)


class Glide(NamedTuple):
    start: Pose
    end: Pose
    began: float = -math.inf

    def at(self, now: float) -> Pose:
        share = timing.progress(now, self.began, timing.GLIDE)
        if share == 1:
            return self.end
        eased = share * (1.6 - 0.6 * share)
        return Pose(*(a + (b - a) * eased for a, b in zip(self.start, self.end, strict=True)))

    def on_to(self, goal: Pose, now: float, delay: float = 0) -> "Glide":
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
        return Glide(start, goal, now + delay - HEAD_START)


class Avatar:
    def __init__(self, pose: Pose) -> None:
        self._glide = self._doomed_glide = Glide(pose, pose)
        self._vanishes = self._returns = self._bumped = -math.inf
        self._bump_direction = 1

    def move(self, goal: Pose, now: float, delay: float = 0) -> None:
        self._glide = self._glide.on_to(goal, now, delay)

    def bump(self, direction: int, now: float) -> None:
        self._bumped, self._bump_direction = now - HEAD_START, direction

    def destroy(self, new_pose: Pose, vanishes: float, returns: float) -> None:
        """It carries on until it vanishes, and returns at the new pose without travelling there."""
        self._doomed_glide, self._glide = self._glide, Glide(new_pose, new_pose)
        self._vanishes, self._returns = vanishes, returns

    def catch_up(self) -> None:
        """Another turn has been played, so there is no more waiting to return."""
        self._vanishes = self._returns = -math.inf

    def viewpoint(self, now: float) -> Pose:
        """A ship that is waiting to return already looks out from its new square."""
        return self.at(now) or self._glide.at(now)

    def at(self, now: float) -> Pose | None:
        """None between being destroyed and returning."""
        if now < self._returns:
            return self._doomed_glide.at(now) if now < self._vanishes else None
        pose = self._glide.at(now)
        if (share := timing.progress(now, self._bumped, timing.GLIDE)) < 1:
            return pose.ahead(BUMP_DEPTH * self._bump_direction * math.sin(share * math.pi))
        return pose
