"""The hall, as tables that turn geometry and path-finding into look-ups.

Open squares are numbered in reading order. A *pose* is a square and a facing: square × 4 + facing.
"""

from functools import cache

import numpy as np

from game.common.batch import Array
from game.wars import optics
from game.wars.terms import FACING_STEPS, FORWARD, LEFT, NOWHERE, RIGHT, WAIT

# One byte says how a square looks from a pose.
RANGE_BITS = 0b0011_1111  # squares down the line of fire, or 0 if it is not in it
IN_VIEW_BIT = 0b0100_0000
ON_RADAR_BIT = 0b1000_0000


class Hall:
    def __init__(self, size: int) -> None:
        self.size = size
        is_open = np.zeros((size, size), bool)
        is_open[1:-1, 1:-1] = True
        is_open[2:-1:2, 2:-1:2] = False
        self.y, self.x = (axis.astype(np.int8) for axis in np.nonzero(is_open))  # (squares,)
        self.squares = len(self.x)
        self._numbers = np.full((size, size), NOWHERE, np.int16)
        self._numbers[is_open] = np.arange(self.squares)

        self.next_square = self._next_squares()  # (poses,) its own square where the way is solid
        self._views = self._tabulate_views()  # (poses, squares) uint8
        self._routes = self._tabulate_routes()  # (poses, squares) int8
        self.clear_run = (self._views & RANGE_BITS).max(axis=1)  # (poses,) open squares ahead
        self.roomiest_facing = self.clear_run.reshape(-1, 4).argmax(axis=1).astype(np.int8)

    def square_at(self, x: Array, y: Array) -> Array:
        """The numbers of these squares, or NOWHERE where they are solid."""
        return self._numbers.take(y.astype(np.int16) * self.size + x, mode="clip")

    def place_of(self, square: int) -> tuple[int, int]:
        return int(self.x[square]), int(self.y[square])

    def view(self, poses: Array, squares: Array) -> Array:
        """How (games, n) squares look from (games,) poses, as the bits above."""
        return self._views.take(self._row_starts(poses) + squares.T, mode="clip").T

    def move_toward(self, poses: Array, squares: Array) -> Array:
        """The first move of a quickest way there, driving forward, or WAIT on arrival."""
        return self._routes.take(self._row_starts(poses) + squares, mode="clip")

    def steps_between(self, first: Array, second: Array) -> Array:
        x, y = self.x.take(first), self.y.take(first)
        across, down = abs(x - self.x.take(second)), abs(y - self.y.take(second))
        pillar_between = ((x & 1 == 0) & (across == 0)) ^ ((y & 1 == 0) & (down == 0))
        steps: Array = across + down + 2 * pillar_between.view(np.int8) * (first != second)
        return steps

    def _row_starts(self, poses: Array) -> Array:
        return poses.astype(np.int32) * self.squares

    def _next_squares(self) -> Array:
        ahead = np.stack([self.square_at(self.x + dx, self.y + dy) for dx, dy in FACING_STEPS], 1)
        own = np.arange(self.squares, dtype=np.int16)[:, None]
        return np.where(ahead == NOWHERE, own, ahead).ravel()

    def _tabulate_views(self) -> Array:
        span = self.size - 3
        offsets = np.arange(-span, span + 1)
        ahead, right = np.meshgrid(offsets, offsets, indexing="ij")
        on_radar = optics.in_wedge(ahead, right) * ON_RADAR_BIT
        down_row = np.where((right == 0) & (ahead > 0), ahead, 0)
        views = np.empty((self.squares, 4, self.squares), np.uint8)
        for ahead_parity, right_parity in ((1, 1), (0, 1), (1, 0)):
            in_view = optics.in_view(span, ahead_parity, right_parity)
            bits = (on_radar + in_view * (IN_VIEW_BIT + down_row)).astype(np.uint8)
            for facing in range(4):
                along, across = optics.relative(facing, self.x, self.y)
                viewers = (along % 2 == ahead_parity) & (across % 2 == right_parity)
                views[viewers, facing] = bits[
                    along - along[viewers, None] + span, across - across[viewers, None] + span
                ]
        return views.reshape(-1, self.squares)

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
def hall_of(size: int) -> Hall:
    return Hall(size)
