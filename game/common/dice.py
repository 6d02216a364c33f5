"""Dice as a hash of seed, tick and purpose, so that no roll depends on any other.

A game therefore plays the same alone or in a batch, and under any version of numpy.
"""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from game.common.batch import Array

Thing = TypeVar("Thing")
MAX_SEED = 2**63 - 1
# The SplitMix64 mixer's constants: Steele, Lea and Flood's, with Stafford's variant.
_CONSTANTS = (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB)
_GOLDEN_RATIO, _FIRST_MIX, _SECOND_MIX = np.array(_CONSTANTS, np.uint64)


def next_seed(seed: int) -> int:
    """It leaps over the seeds that read as dates, so that Again never plays tomorrow's game."""
    return (seed + 1 + 10**8 * (20_000_000 <= seed < 30_000_000)) & MAX_SEED


def scramble(seeds: Array, *salts: Array | int) -> Array:
    """64 random bits for each seed (uint64), different for every sequence of salts."""
    bits = seeds
    for salt in salts:
        bits = bits * _GOLDEN_RATIO + np.asarray(salt).astype(np.uint64) + _GOLDEN_RATIO
        bits = (bits ^ (bits >> 30)) * _FIRST_MIX
        bits = (bits ^ (bits >> 27)) * _SECOND_MIX
        bits ^= bits >> 31
    return bits


def roll(seeds: Array, *salts: Array | int, sides: Array | int) -> Array:
    """A whole number from 0 to `sides` - 1 for each seed, as int16."""
    high_bits = scramble(seeds, *salts) >> 32
    rolled: Array = (high_bits * np.asarray(sides).astype(np.uint64)) >> 32
    return rolled.astype(np.int16)


class Dice:
    """One roll after another, by the same hash, for work that is not done in bulk."""

    def __init__(self, seed: int, *salts: int) -> None:
        self._bits = seed
        for salt in salts:
            self._bits = _mixed(self._bits, salt)
        self._rolls = 0

    def below(self, sides: int) -> int:
        self._rolls += 1
        return (_mixed(self._bits, self._rolls) >> 32) * sides >> 32

    def chance(self, percent: int) -> bool:
        return self.below(100) < percent

    def pick(self, things: Sequence[Thing]) -> Thing:
        return things[self.below(len(things))]


def _mixed(bits: int, salt: int) -> int:
    golden, first, second = _CONSTANTS
    bits = (bits * golden + salt + golden) % 2**64
    bits = (bits ^ bits >> 30) * first % 2**64
    bits = (bits ^ bits >> 27) * second % 2**64
    return bits ^ bits >> 31
