"""The walls that a game is played among, as tables that turn geometry and routes into look-ups.

Open squares are numbered in reading order. A *pose* is a square and a facing: square × 4 + facing.
"""

from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, cached_property, reduce

import numpy as np

from game.common.batch import Array
from game.maze.routes import largest_region
from game.wars.rules import optics
from game.wars.rules.optics import OPEN, PILLAR, WALL
from game.wars.rules.terms import (
    EAST,
    FACING_STEPS,
    FORWARD,
    LEFT,
    NORTH,
    NOWHERE,
    RESPAWN_STEPS,
    RIGHT,
    STEPS,
    WAIT,
    Action,
)

# One byte says how a square looks from a pose.
RANGE_BITS = 0b0011_1111  # squares down the line of fire, or 0 if it is not in it
IN_VIEW_BIT = 0b0100_0000
ON_RADAR_BIT = 0b1000_0000

NO_FIXTURE, DRUM, VENT = range(3)
FIXTURE_MARKS = ".DV"

POSE_BITS = 14  # enough for the largest arena
SEARCHED_AT_ONCE = 128
FAR = 254  # the most moves that an arena counts


class Arena:
    """Its large tables are made when they are first used: a plan or a replay needs few of them."""

    def __init__(
        self, is_open: Array, title: str = "An arena", fixtures: Array | None = None
    ) -> None:
        """`is_open` is (height, width). Its rim is solid, and its open squares are all joined.

        `fixtures` has the same shape, and holds DRUM and VENT where there is one.
        """
        self.is_open, self.title = is_open, title
        self.height, self.width = is_open.shape
        self.is_hall = self.width % 2 == 1 and np.array_equal(is_open, _hall_plan(self.width))
        beside = np.pad(is_open, 1)
        # A lone block is a pillar, which is narrower than its square. Joined ones are full walls.
        is_lone = beside[:-2, 1:-1] & beside[2:, 1:-1] & beside[1:-1, :-2] & beside[1:-1, 2:]
        self.kinds = np.select([is_open, is_lone], [OPEN, PILLAR], WALL).astype(np.uint8)
        self.x, self.y = self.places = np.array(np.nonzero(is_open)[::-1], np.int8)  # (2, squares)
        self.squares = len(self.x)
        self._row_length = np.array(self.squares, np.int32)
        self._numbers = np.full(is_open.shape, NOWHERE, np.int16)
        self._numbers[is_open] = np.arange(self.squares)

        self.fixtures = np.zeros(is_open.shape, np.uint8) if fixtures is None else fixtures
        self.drums = self._numbers[self.fixtures == DRUM]  # their squares as a game opens
        self.is_vent = self.fixtures[is_open] == VENT  # (squares,)

        self.next_square = self._next_squares()  # (poses,) its own square where the way is solid
        self.clear_run, self._row_ends = self._tabulate_rows()  # (poses,) open squares ahead
        self.roomiest_facing = self.clear_run.reshape(-1, 4).argmax(axis=1).astype(np.int8)

    def tabulate(self) -> None:
        """Makes the tables that turns need. The slowest goes on beside the rest of the set-up."""
        _ = self._search, self.views, self._crowding

    @property
    def moves(self) -> Array:
        """(poses, squares) uint8: the length of each quickest way."""
        return self._ways[1]

    def square_at(self, x: Array, y: Array) -> Array:
        """The numbers of these squares, or NOWHERE where they are solid."""
        numbers: Array = self._numbers.take(y.astype(np.int16) * self.width + x, mode="clip")
        return numbers

    def place_of(self, square: int) -> tuple[int, int]:
        return int(self.x[square]), int(self.y[square])

    def view(self, poses: Array, squares: Array) -> Array:
        """How (games, n) squares look from (games,) poses, as the bits above."""
        return self._look_up(self.views, poses, squares.T).T

    def move_toward(self, poses: Array, squares: Array) -> Array:
        """The first move of a quickest way there, driving forward, or WAIT on arrival."""
        return self._look_up(self._ways[0], poses, squares)

    def moves_to(self, poses: Array, squares: Array) -> Array:
        """How many moves that way takes, up to FAR, for (games,) or (n, games) squares."""
        return self._look_up(self.moves, poses, squares)

    def share_a_row(self, first: Array, second: Array) -> Array:
        """Whether nothing solid stands between two squares of one row or column."""
        shared: Array = self._look_up(self._crowding, first, second) > 1
        return shared

    def crowding(self, squares: Array) -> Array:
        """(n, squares) int8: from each of these, 2 for sharing a row, plus 1 for being near."""
        return self._crowding.take(squares, axis=0)

    def rows(self) -> tuple[str, ...]:
        return tuple("".join(row) for row in np.where(self.is_open, ".", "#"))

    def marked_rows(self) -> tuple[str, ...]:
        return marked_rows(self.is_open, self.fixtures)

    def fixture_places(self) -> dict[str, list[list[int]]]:
        kinds = {"drums": DRUM, "vents": VENT}
        return {k: np.argwhere(self.fixtures == v)[:, ::-1].tolist() for k, v in kinds.items()}

    def apart(self, first: Array, second: Array) -> Array:
        """Squares between two, over any wall, where a diagonal counts as one."""
        return self._look_up(self._apart, first, second)

    @cached_property
    def _apart(self) -> Array:
        x, y = self.x.astype(np.int8), self.y.astype(np.int8)
        apart: Array = np.maximum(abs(x - x[:, None]), abs(y - y[:, None]))
        return apart

    @cached_property
    def is_floor(self) -> Array:
        """(squares,): where things may appear. No fixture is there, and no drum cuts it off."""
        is_clear = largest_region(self.is_open & (self.fixtures != DRUM))
        is_floor: Array = is_clear[self.is_open] & ~self.is_vent
        return is_floor

    @cached_property
    def ring(self) -> Array:
        """(squares,): how far each is from the edge of the floor."""
        x, y = self.x, self.y
        ring: Array = np.min([x - x.min(), x.max() - x, y - y.min(), y.max() - y], axis=0)
        return ring

    @cached_property
    def pose_after(self) -> Array:
        """(actions, poses): where each step and turn leads, if no racer or drum is in the way."""
        poses = np.arange(4 * self.squares, dtype=np.int16)
        squares, facings = poses >> 2, poses & 3
        table = np.tile(poses, (len(Action), 1))
        for action, bearing in STEPS.items():
            onward = self.next_square[pose_of(squares, (facings + bearing) & 3)]
            table[action] = pose_of(onward, facings)
        table[LEFT] = pose_of(squares, (facings - 1) & 3)
        table[RIGHT] = pose_of(squares, (facings + 1) & 3)
        return table

    def ranges(self, poses: Array, squares: Array) -> Array:
        """Squares down each pose's row to a square, or 0 if that is out of it or NOWHERE."""
        views = self._look_up(self.views, poses, squares)
        ranges: Array = (views & RANGE_BITS) * (squares >= 0)
        return ranges

    def is_near(self, first: Array, second: Array) -> Array:
        """Whether two squares are under RESPAWN_STEPS apart on foot, too close for a respawn."""
        near: Array = self._crowding[first, second] & 1 > 0
        return near

    def _look_up(self, table: Array, rows: Array, squares: Array) -> Array:
        """NOWHERE gives some other entry, which callers mask: clipping would halve the speed."""
        return table.take(rows * self._row_length + squares)

    def _next_squares(self) -> Array:
        ahead = np.stack([self.square_at(self.x + dx, self.y + dy) for dx, dy in FACING_STEPS], 1)
        own = np.arange(self.squares, dtype=np.int16)[:, None]
        return np.where(ahead == NOWHERE, own, ahead).ravel()

    @cached_property
    def views(self) -> Array:
        """(poses, squares) uint8, as the bits above."""
        views = np.zeros((self.squares, 4, self.squares), np.uint8)
        numbers = self._numbers.ravel().astype(int)
        starts = pose_of(numbers, np.arange(4)[:, None]) * self.squares  # of each viewer's row
        for ahead, right, facing, viewers in optics.in_view(self.kinds):
            east, south = optics.absolute(facing, ahead, right)
            seen = numbers.take(viewers + (south * self.width + east))
            views.put(starts[facing].take(viewers) + seen, IN_VIEW_BIT + (0 if right else ahead))

        reach = optics.RADAR_DEPTH
        ahead, right = np.mgrid[: reach + 1, -reach : reach + 1]
        wedge = optics.in_wedge(ahead, right)
        padded = np.pad(self._numbers, reach, constant_values=NOWHERE)
        for facing in range(4):
            east, south = optics.absolute(facing, ahead[wedge], right[wedge])
            covered = padded[self.y[:, None] + south + reach, self.x[:, None] + east + reach]
            is_open = covered != NOWHERE
            views[is_open.nonzero()[0], facing, covered[is_open]] |= ON_RADAR_BIT
        return views.reshape(-1, self.squares)

    def _tabulate_rows(self) -> tuple[Array, Array]:
        """For each pose, the open squares ahead and the last of them."""
        poses = np.arange(self.squares * 4)
        steps, ends = np.zeros(len(poses), np.uint8), poses // 4
        while (goes_on := (onward := self.next_square[pose_of(ends, poses % 4)]) != ends).any():
            steps, ends = steps + goes_on, onward
        return steps, ends

    @cached_property
    def _crowding(self) -> Array:
        is_near = np.identity(self.squares, bool)
        for _ in range(RESPAWN_STEPS - 1):
            is_near = reduce(
                np.logical_or, (is_near[self.next_square[f::4]] for f in range(4)), is_near
            )
        north, east = self._row_ends[NORTH::4], self._row_ends[EAST::4]
        share_a_row = (north[:, None] == north) | (east[:, None] == east)
        crowding: Array = 2 * share_a_row.view(np.int8) + is_near
        return crowding

    @cached_property
    def _ways(self) -> tuple[Array, Array]:
        return self._search.result()

    @cached_property
    def _search(self) -> Future[tuple[Array, Array]]:
        """On a thread of its own, since a shared one would be missing after a fork."""
        searcher = ThreadPoolExecutor(1, "routes")
        search = searcher.submit(self._tabulate_ways)
        searcher.shutdown(wait=False)
        return search

    def _tabulate_ways(self) -> tuple[Array, Array]:
        """(poses, squares): the first move of each quickest way, and its length.

        It searches backward from many squares at once. A state is a square × 2¹⁴ + a pose.
        """
        poses = np.arange(1 << POSE_BITS, dtype=np.int32)
        behind = np.resize(self.next_square, len(poses))[poses ^ 2]
        # What to add to a state for the one from which each move leads to it, by preference.
        undo = {
            FORWARD: pose_of(behind, poses % 4) - poses,
            RIGHT: (poses - 1) % 4 - poses % 4,
            LEFT: (poses + 1) % 4 - poses % 4,
        }
        # A way may start or end on a drum's square, but it never passes through one.
        past_drums = undo | {FORWARD: undo[FORWARD] * ~np.isin(poses >> 2, self.drums)}
        routes = np.empty((self.squares * 4, self.squares), np.int8)
        moves = np.empty(routes.shape, np.uint8)
        for first in range(0, self.squares, SEARCHED_AT_ONCE):
            goals = slice(first, first + SEARCHED_AT_ONCE)
            squares = np.arange(self.squares)[goals]
            found = np.zeros((len(squares), len(poses)), np.uint16)  # moves × 8 + the first one
            states, count = found.ravel(), 0
            frontier = (
                ((squares - first) << POSE_BITS) + squares * 4 + np.arange(4)[:, None]
            ).T.ravel()
            states[frontier] = WAIT
            while len(frontier):
                count, reached, pose = min(count + 1, FAR), [], frontier & (len(poses) - 1)
                for action, step in (undo if count == 1 else past_drums).items():
                    before = frontier + step.take(pose)
                    reached.append(before := before.compress(states.take(before) == 0))
                    states[before] = count * 8 + int(action)
                frontier = np.concatenate(reached)
            found = found[:, : len(routes)].T
            if len(self.drums):
                found[found == 0] = FAR * 8 + int(WAIT)
            routes[:, goals], moves[:, goals] = found & 7, found >> 3
        return routes, moves


def marked_rows(is_open: Array, fixtures: Array) -> tuple[str, ...]:
    """With a D for each drum and a V for each vent."""
    marks = np.where(is_open, np.array(list(FIXTURE_MARKS))[fixtures], "#")
    return tuple("".join(row) for row in marks)


def pose_of(squares: Array, facings: Array) -> Array:
    poses: Array = squares * 4 + facings
    return poses


@cache
def pillar_hall(size: int) -> Arena:
    """The classic arena: a square hall, with a pillar wherever x and y are both even."""
    return Arena(_hall_plan(size), f"Hall {size}")


def _hall_plan(size: int) -> Array:
    is_open = np.zeros((size, size), bool)
    is_open[1:-1, 1:-1] = True
    is_open[2:-1:2, 2:-1:2] = False
    return is_open
