"""The computer's mouse. It is told only what the screen shows and what it bumps into."""

from collections import deque
from collections.abc import Iterable, Sequence
from itertools import islice, takewhile
from typing import NamedTuple

import numpy as np

from game.chase.state import NO_WAY, WHITE, Order
from game.common.batch import Array
from game.common.dice import Dice
from game.maze.grid import Square

WARY_WITHIN = range(2, 6)  # squares from the cat: some mice are bolder than others
WARY_WITHIN_BLIND = 3
FLEES_WITHIN = 5
FLIGHT = range(2, 6)  # squares that it runs before it looks round again


class Wits(NamedTuple):
    """In ticks. It stops to think as a person must, or nobody could beat it."""

    after_a_bump: int
    to_see_the_cat: range
    at_the_start: range
    at_a_fork: range


SKILLS = {
    "easy": Wits(14, range(30, 55), range(90, 180), range(15, 60)),
    "normal": Wits(6, range(14, 32), range(30, 90), range(0, 16)),
    "hard": Wits(2, range(6, 14), range(10, 25), range(0, 2)),
}


class Opening(NamedTuple):
    """What everyone can see at tick 0."""

    paint: Array
    shows_walls: bool
    is_lattice: bool  # generated mazes have solid posts and a solid rim
    exits: Sequence[Square]


class Glimpse(NamedTuple):
    """What the computer is told at each tick."""

    me: Square
    can_move: bool
    bumped: int  # the way in which it has just hit a wall
    cat: Square | None
    is_shut: bool


class Computer:
    """Takes the unknown for open, and heads for the exit by a way that the cat cannot cut.

    Squares are indices into a flat grid with a solid border.
    """

    def __init__(self, opening: Opening, dice: Dice, wits: Wits = SKILLS["normal"]) -> None:
        may_be_open = (opening.paint == WHITE) | (not opening.shows_walls)
        if opening.is_lattice:
            may_be_open[::2, ::2] = may_be_open[[0, -1]] = may_be_open[:, [0, -1]] = False
        stride: int = may_be_open.shape[1] + 2
        self._stride, self._dice, self._wits = stride, dice, wits
        self._steps = (-stride, 1, stride, -1)  # by way
        self._may_be_open = bytearray(np.pad(may_be_open, 1).tobytes())
        self._exits = frozenset(map(self._index, opening.exits))
        for square in self._exits:
            self._may_be_open[square] = True
        self._wary_within = dice.pick(WARY_WITHIN) if opening.shows_walls else WARY_WITHIN_BLIND
        self._shows_walls = opening.shows_walls
        self._plan: deque[int] = deque()
        self._pause = dice.pick(self._wits.at_the_start)
        self._cat_seen: deque[Square | None] = deque(maxlen=dice.pick(self._wits.to_see_the_cat))

    def order(self, glimpse: Glimpse) -> Order:
        me = self._index(glimpse.me)
        self._cat_seen.append(glimpse.cat)
        if glimpse.bumped != NO_WAY:
            self._may_be_open[me + self._steps[glimpse.bumped]] = False
            self._plan.clear()
            self._pause = self._wits.after_a_bump
        if self._pause or not glimpse.can_move:
            self._pause = max(self._pause - 1, 0)
            return Order()
        threats = self._threats(self._index(cat)) if (cat := self._cat_seen[0]) else {}
        if self._plan and self._plan[0] == me:
            self._plan.popleft()
            if self._shows_walls and me not in threats and len(self._beside([me])) == 3:
                self._pause = self._dice.pick(self._wits.at_a_fork)
                return Order()
        if not self._plan or not self._is_safe(threats):
            self._plan = self._new_plan(me, threats, glimpse.is_shut)
        if not self._plan or (glimpse.is_shut and self._plan[0] in self._exits):
            self._plan.clear()
            self._pause = self._wits.after_a_bump
            return Order()
        return Order(self._steps.index(self._plan[0] - me))

    def _is_safe(self, threats: dict[int, int]) -> bool:
        ahead = zip(range(1, 2 * self._wary_within), self._plan, strict=False)
        return all(threats.get(square, steps + 1) > steps for steps, square in ahead)

    def _threats(self, cat: int) -> dict[int, int]:
        """The cat's steps to each square that is near it."""
        threats, frontier = {cat: 0}, [cat]
        for steps in range(1, self._wary_within + 1):
            frontier = [near for near in self._beside(frontier) if near not in threats]
            threats |= dict.fromkeys(frontier, steps)
        return threats

    def _new_plan(self, me: int, threats: dict[int, int], is_shut: bool) -> deque[int]:
        is_cornered = threats.get(me, FLEES_WITHIN + 1) <= FLEES_WITHIN
        unseen = self._may_be_open.copy()
        came_from, frontier, farthest, steps = {me: me}, [me], me, 0
        unseen[me] = False
        while frontier:
            steps, reached = steps + 1, []
            for square in frontier:
                for step in self._steps:
                    near = square + step
                    if not unseen[near] or threats.get(near, steps + 1) <= steps:
                        continue
                    unseen[near], came_from[near] = False, square
                    if near not in self._exits:
                        reached.append(farthest := near)
                    elif not (is_shut and is_cornered):
                        return self._path(came_from, near)
            frontier = reached
        if is_cornered:
            return deque(islice(self._path(came_from, farthest), self._dice.pick(FLIGHT)))
        # The cat is across every way, so it goes on for as long as it dares.
        bold = self._new_plan(me, {}, is_shut) if threats and me not in threats else deque()
        return deque(takewhile(lambda square: square not in threats, bold))

    def _path(self, came_from: dict[int, int], end: int) -> deque[int]:
        path: deque[int] = deque()
        while came_from[end] != end:
            path.appendleft(end)
            end = came_from[end]
        return path

    def _beside(self, squares: Iterable[int]) -> set[int]:
        return {s + step for s in squares for step in self._steps if self._may_be_open[s + step]}

    def _index(self, square: Square) -> int:
        return (square[1] + 1) * self._stride + square[0] + 1
