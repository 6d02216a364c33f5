"""Where the cat goes next."""

from collections.abc import Mapping
from typing import NamedTuple

from game.common.dice import Dice
from game.maze.grid import Square

BOTH_SCENTS = 0b11


class Sniff(NamedTuple):
    """What the cat can tell about a neighbouring square."""

    has_mouse: bool
    scent: int
    visits: int


def choose(around: Mapping[Square, Sniff], came_from: Square, dice: Dice) -> tuple[Square, bool]:
    """The square, and whether it meows."""
    onward = {square: sniff.visits for square, sniff in around.items() if square != came_from}
    priorities = (
        [square for square, sniff in around.items() if sniff.has_mouse],
        [square for square, sniff in around.items() if sniff.scent == BOTH_SCENTS],
        [square for square, sniff in around.items() if sniff.scent],
        [square for square, visits in onward.items() if visits == min(onward.values())],
    )
    for squares in priorities:
        if squares:
            return dice.pick(squares), False
    return came_from, True
