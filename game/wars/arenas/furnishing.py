"""A room for tactics: open floor with blocks to go round, drums and vents, and no dead end."""

from typing import NamedTuple

import numpy as np

from game.common.batch import Array
from game.common.dice import Dice
from game.maze.routes import largest_region
from game.wars.rules.arena import DRUM, VENT

MOST_DRUMS = 24
TRIES = 40  # for each square that is wanted


class Furnishing(NamedTuple):
    shapes: tuple[tuple[int, int], ...]  # of its blocks
    # Squares inside the outer wall, for each square of these. 0 is for none.
    for_a_block: int
    for_a_drum: int = 0
    for_a_vent: int = 0
    margin: int = 0  # squares that its blocks keep from the outer wall


USUAL = Furnishing(((1, 1), (1, 1), (2, 1), (1, 2), (2, 1), (1, 2), (3, 1), (1, 3)), 7, 27, 27)


def furnished(side: int, dice: Dice, kind: Furnishing = USUAL) -> tuple[Array, Array]:
    """Which squares are open, and the fixtures on them."""
    is_open = np.pad(np.ones((side - 2, side - 2), bool), 1)
    fixtures = np.zeros(is_open.shape, np.uint8)
    inside = (side - 2) ** 2

    blocks = inside // kind.for_a_block
    for _ in range(TRIES * blocks):
        if inside - is_open.sum() >= blocks:
            break
        width, height = dice.pick(kind.shapes)
        x, y = (
            1 + kind.margin + dice.below(side - 1 - 2 * kind.margin - n) for n in (width, height)
        )
        # A block touches no other, even at a corner, so there is always a way round it.
        if is_open[1:-1, 1:-1][max(y - 2, 0) : y + height, max(x - 2, 0) : x + width].all():
            is_open[y : y + height, x : x + width] = False
            is_open[y : y + height, x : x + width] = _has_dead_end(is_open)

    drums, vents = (share and inside // share for share in (kind.for_a_drum, kind.for_a_vent))
    counts = {DRUM: min(drums, MOST_DRUMS), VENT: vents}
    for fixture, count in counts.items():
        for _ in range(TRIES * count):
            if np.count_nonzero(fixtures == fixture) == count:
                break
            x, y = 2 + dice.below(side - 4), 2 + dice.below(side - 4)
            if is_open[y, x] and not fixtures[y, x]:
                fixtures[y, x] = fixture
                is_clear = is_open & (fixtures != DRUM)
                if _has_dead_end(is_clear) or (largest_region(is_clear) != is_clear).any():
                    fixtures[y, x] = 0
    return is_open, fixtures


def _has_dead_end(is_open: Array) -> bool:
    ways = sum(np.roll(is_open, step, axis).astype(int) for step in (-1, 1) for axis in (0, 1))
    return bool((is_open & (ways < 2)).any())
