"""What the expert works out about an arena before it plays. A set of squares is a bit for each."""

from functools import cache, lru_cache

import numpy as np

from game.common.batch import Array
from game.wars.rules.arena import IN_VIEW_BIT, ON_RADAR_BIT, RANGE_BITS, Arena, pose_of
from game.wars.rules.terms import BACK, FORWARD, LEFT, RIGHT

TRAPPED = 9  # moves: more than any shield lasts


class Chart:
    """Tables of sets are (words, entries), so that a batch's words each lie together."""

    def __init__(self, arena: Arena) -> None:
        self._arena = arena
        self.everywhere = as_sets(np.ones((1, arena.squares), bool))
        # By column and then by row: the squares at or beyond it, and those before it.
        lines = np.arange(max(arena.width, arena.height) + 1)[:, None]
        self._from = [as_sets(axis >= lines) for axis in arena.places]
        self.exits, self.exit_moves = self._tabulate_exits()
        self.unseen = cache(self._tabulate_unseen)

    def within(self, first: Array, last: Array) -> Array:
        """The squares in each of some rectangles, whose corners are (2, rectangles)."""
        columns, rows = (
            table.take(least, 1, mode="clip") ^ table.take(most + 1, 1, mode="clip")
            for table, least, most in zip(self._from, first, last, strict=True)
        )
        inside: Array = columns & rows
        return inside

    def _tabulate_unseen(self, sees_all: bool) -> Array:
        """What each pose cannot see, by its whole view or else down its row alone.

        A second run of poses leaves out their radar's wedges as well.
        """
        arena, by_eye = self._arena, IN_VIEW_BIT if sees_all else RANGE_BITS
        squares = np.arange(arena.squares)
        pages = []
        for bits in by_eye, by_eye | ON_RADAR_BIT:
            for poses in np.array_split(np.arange(4 * arena.squares), 1 + arena.squares // 128):
                unseen = (arena.views[poses] & bits == 0) & (squares != poses[:, None] // 4)
                pages.append(as_sets(unseen))
        return np.hstack(pages)

    def _tabulate_exits(self) -> tuple[Array, Array]:
        """By pose: the first move of the quickest way out of its row, and the number of moves."""
        arena = self._arena
        poses = np.arange(4 * arena.squares)
        squares, facings = poses // 4, poses % 4
        is_open = arena.clear_run > 0
        to_right, to_left = (is_open[pose_of(squares, (facings + way) % 4)] for way in (1, 3))
        exits = np.where(to_right, RIGHT, LEFT)
        moves = np.where(to_right | to_left, 2, TRAPPED).astype(np.int8)
        steps = {
            FORWARD: pose_of(arena.next_square, facings),
            BACK: pose_of(arena.next_square[poses ^ 2], facings),
        }
        for _ in range(TRAPPED):
            for action, after in steps.items():
                is_quicker = moves[after] + 1 < moves
                exits[is_quicker], moves[is_quicker] = action, moves[after][is_quicker] + 1
        return exits, moves


chart_of = lru_cache(maxsize=2)(Chart)


def as_sets(members: Array) -> Array:
    """(entries, squares) bool as (words, entries) uint64."""
    padded = np.pad(members, ((0, 0), (0, -members.shape[1] % 64)))
    return np.ascontiguousarray(np.packbits(padded, axis=1, bitorder="little").view("<u8").T)


def as_members(sets: Array, squares: int) -> Array:
    """The inverse of `as_sets`, as uint8."""
    octets = np.ascontiguousarray(sets.T, "<u8").view(np.uint8)
    return np.unpackbits(octets, axis=1, count=squares, bitorder="little")
