"""The walls that a game is played among, as tables that turn geometry and routes into look-ups.

Open squares are numbered in reading order. A *pose* is a square and a facing: square × 4 + facing.
"""

from functools import cache

import numpy as np

from game.common.batch import Array
from game.wars.rules import optics
from game.wars.rules.optics import OPEN, PILLAR, WALL
from game.wars.rules.terms import FACING_STEPS, FORWARD, LEFT, NOWHERE, RESPAWN_STEPS, RIGHT, WAIT

# One byte says how a square looks from a pose.
RANGE_BITS = 0b0011_1111  # squares down the line of fire, or 0 if it is not in it
IN_VIEW_BIT = 0b0100_0000
ON_RADAR_BIT = 0b1000_0000


class Arena:
    def __init__(self, is_open: Array) -> None:
        """`is_open` is (height, width). Its rim is solid, and its open squares are all joined."""
        self.height, self.width = is_open.shape
        beside = np.pad(is_open, 1)
        # A lone block is a pillar, which is narrower than its square. Joined ones are full walls.
        is_lone = beside[:-2, 1:-1] & beside[2:, 1:-1] & beside[1:-1, :-2] & beside[1:-1, 2:]
        self.kinds = np.select([is_open, is_lone], [OPEN, PILLAR], WALL).astype(np.uint8)
        self.x, self.y = self.places = np.array(np.nonzero(is_open)[::-1], np.int8)  # (2, squares)
        self.squares = len(self.x)
        self._row_length = np.array(self.squares, np.int32)
        self._numbers = np.full(is_open.shape, NOWHERE, np.int16)
        self._numbers[is_open] = np.arange(self.squares)

        self.next_square = self._next_squares()  # (poses,) its own square where the way is solid
        self._views = self._tabulate_views()  # (poses, squares) uint8
        self._routes = self._tabulate_routes()  # (poses, squares) int8
        self._is_near = self._tabulate_nearness()  # (squares, squares) bool
        self.clear_run = (self._views & RANGE_BITS).max(axis=1)  # (poses,) open squares ahead
        self.roomiest_facing = self.clear_run.reshape(-1, 4).argmax(axis=1).astype(np.int8)

    def square_at(self, x: Array, y: Array) -> Array:
        """The numbers of these squares, or NOWHERE where they are solid."""
        numbers: Array = self._numbers.take(y.astype(np.int16) * self.width + x, mode="clip")
        return numbers

    def place_of(self, square: int) -> tuple[int, int]:
        return int(self.x[square]), int(self.y[square])

    def view(self, poses: Array, squares: Array) -> Array:
        """How (games, n) squares look from (games,) poses, as the bits above."""
        return self._views.take(self._row_starts(poses) + squares.T, mode="clip").T

    def move_toward(self, poses: Array, squares: Array) -> Array:
        """The first move of a quickest way there, driving forward, or WAIT on arrival."""
        return self._routes.take(self._row_starts(poses) + squares, mode="clip")

    def is_near(self, first: Array, second: Array) -> Array:
        """Whether two squares are under RESPAWN_STEPS apart on foot, too close for a respawn."""
        near: Array = self._is_near[first, second]
        return near

    def _row_starts(self, poses: Array) -> Array:
        starts: Array = poses * self._row_length
        return starts

    def _next_squares(self) -> Array:
        ahead = np.stack([self.square_at(self.x + dx, self.y + dy) for dx, dy in FACING_STEPS], 1)
        own = np.arange(self.squares, dtype=np.int16)[:, None]
        return np.where(ahead == NOWHERE, own, ahead).ravel()

    def _tabulate_views(self) -> Array:
        views = np.zeros((self.squares, 4, self.squares + 1), np.uint8)  # the last is NOWHERE's
        span, viewers = max(self.width, self.height) - 3, np.arange(self.squares)[:, None]
        stride = self.width + 2 * span
        numbers = np.pad(self._numbers, span, constant_values=NOWHERE).ravel()
        kinds = np.pad(self.kinds, span).ravel()
        origins = (self.y.astype(int) + span) * stride + self.x + span
        offsets = optics.offsets_to_look_at(span)
        for facing, (step_x, step_y) in enumerate(FACING_STEPS):
            shifts = offsets @ (step_y * stride + step_x, step_x * stride - step_y)
            targets = origins[:, None] + shifts  # (squares, offsets)
            ahead, right = offsets.T
            down_row = np.where(right == 0, ahead, 0).astype(np.uint8)
            bits = optics.in_view(span, kinds[targets]) * (IN_VIEW_BIT + down_row)
            views[viewers, facing, numbers[targets]] = bits + optics.in_wedge(
                ahead, right
            ) * np.uint8(ON_RADAR_BIT)
        return np.ascontiguousarray(views[..., :-1]).reshape(-1, self.squares)

    def _tabulate_nearness(self) -> Array:
        is_near = np.identity(self.squares, bool)
        for _ in range(RESPAWN_STEPS - 1):
            is_near |= is_near[self.next_square].reshape(self.squares, 4, -1).any(axis=1)
        return is_near

    def _tabulate_routes(self) -> Array:
        poses = np.arange(self.squares * 4)
        square, facing = poses // 4, poses % 4
        pose_after = {
            FORWARD: pose_of(self.next_square, facing),
            RIGHT: pose_of(square, (facing + 1) % 4),
            LEFT: pose_of(square, (facing - 1) % 4),
        }
        routes = np.full((len(poses), self.squares), WAIT)
        routed = square[:, None] == np.arange(self.squares)
        while not routed.all():
            one_move_nearer = routed.copy()
            for action, after in pose_after.items():
                found = one_move_nearer[after] & ~routed
                routes += found * (action - WAIT)
                routed |= found
        return routes


def pose_of(squares: Array, facings: Array) -> Array:
    poses: Array = squares * 4 + facings
    return poses


@cache
def pillar_hall(size: int) -> Arena:
    """The classic arena: a square hall, with a pillar wherever x and y are both even."""
    is_open = np.zeros((size, size), bool)
    is_open[1:-1, 1:-1] = True
    is_open[2:-1:2, 2:-1:2] = False
    return Arena(is_open)
