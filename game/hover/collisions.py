"""A round craft among upright boxes."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from game.common import angles
from game.common.runs.rules import RATE
from game.hover.course import HALF_POST, HALF_WALL, Course
from game.hover.movers import Mover
from game.hover.state import Point

SKIN = 1e-6  # left between the craft and what it has been pushed out of
PUSHES = 4
ESCAPE_STEP, ESCAPE_STEPS, ESCAPE_WAYS = 0.01, 70, 32


class Box(NamedTuple):
    x: float
    y: float
    half_width: float
    half_depth: float
    velocity: Point = (0.0, 0.0)


class Contact(NamedTuple):
    depth: float
    normal: Point  # out of the box
    velocity: Point  # of the box


def contact(box: Box, x: float, y: float, radius: float) -> Contact | None:
    past_x, past_y = abs(x - box.x) - box.half_width, abs(y - box.y) - box.half_depth
    if past_x >= radius or past_y >= radius:
        return None
    if past_x > 0 and past_y > 0:
        distance = math.sqrt(past_x * past_x + past_y * past_y)
        east, south = past_x / distance, past_y / distance
    else:
        distance, east, south = (past_x, 1.0, 0.0) if past_x > past_y else (past_y, 0.0, 1.0)
    normal = (east if x >= box.x else -east, south if y >= box.y else -south)
    return Contact(radius - distance, normal, box.velocity) if distance < radius else None


class Obstacles:
    def __init__(self, course: Course, radius: float) -> None:
        self._course, self._radius = course, radius
        self.fixed_around = lru_cache(maxsize=256)(self._fixed_around)
        self._movers: dict[tuple[int, int], list[Mover]] = defaultdict(list)
        for mover in course.movers:
            _, xs, ys = zip(*mover.keyframes, strict=True)
            for x in range(math.floor(min(xs)) - 2, math.floor(max(xs)) + 3):
                for y in range(math.floor(min(ys)) - 2, math.floor(max(ys)) + 3):
                    self._movers[x, y].append(mover)

    def moving_around(self, x: float, y: float, clock: int) -> list[Box]:
        boxes = []
        for mover in self._movers.get((int(x), int(y)), ()):
            (now_x, now_y), (last_x, last_y) = mover.place(clock), mover.place(clock - 1)
            velocity = (now_x - last_x) * RATE, (now_y - last_y) * RATE
            boxes.append(Box(now_x, now_y, *mover.half_size, velocity))
        return boxes

    def deepest(self, boxes: Sequence[Box], x: float, y: float) -> Contact | None:
        return max(filter(None, (contact(box, x, y, self._radius) for box in boxes)), default=None)

    def settle(self, last: Point, wanted: Point, clock: int) -> tuple[Point, list[Contact]]:
        """Where the craft ends up, clear of everything, and what it met."""
        fixed = self.fixed_around(int(last[0]), int(last[1]))
        boxes, (x, y), met = [*fixed, *self.moving_around(*last, clock)], wanted, list[Contact]()
        for _ in range(PUSHES):
            if not (found := self.deepest(boxes, x, y)):
                return (x, y), met
            met.append(found)
            push = min(found.depth, self._radius / 2) + SKIN  # so that none goes through a wall
            x, y = x + found.normal[0] * push, y + found.normal[1] * push
        return self._way_out(last, fixed, boxes), met

    def _way_out(self, last: Point, fixed: Sequence[Box], boxes: Sequence[Box]) -> Point:
        """Finds the nearest free place that a squeezed craft can slide to, past the fixed walls."""
        ways = range(0, angles.FULL_TURN, angles.FULL_TURN // ESCAPE_WAYS)
        open_ways = [
            (angles.sine(way) / angles.ONE, angles.cosine(way) / angles.ONE) for way in ways
        ]
        for step in range(ESCAPE_STEPS):
            reach = step * ESCAPE_STEP
            for way in open_ways[:]:
                x, y = last[0] + way[0] * reach, last[1] + way[1] * reach
                if (wall := self.deepest(fixed, x, y)) and wall.depth > self._radius / 2:
                    open_ways.remove(way)
                elif not self.deepest(boxes, x, y):
                    return x, y
        return last

    def _fixed_around(self, column: int, row: int) -> tuple[Box, ...]:
        course, boxes = self._course, []
        top, left = max(row - 1, 0), max(column - 1, 0)
        for present, (x, y), half_size in (
            (course.north_walls, (0.5, 0), (0.5, HALF_WALL)),
            (course.west_walls, (0, 0.5), (HALF_WALL, 0.5)),
            (course.posts, (0, 0), (HALF_POST, HALF_POST)),
        ):
            rows, columns = present[top : row + 3, left : column + 3].nonzero()
            for down, across in zip(rows.tolist(), columns.tolist(), strict=True):
                boxes.append(Box(left + across + x, top + down + y, *half_size))
        return tuple(
            box
            for box in boxes
            if abs(box.x - column - 0.5) < box.half_width + 1.4
            if abs(box.y - row - 0.5) < box.half_depth + 1.4
        )
