"""Dice as a hash of seed, tick and purpose, so that no roll depends on any other.

A game therefore plays the same alone or in a batch, and under any version of numpy.
"""

import numpy as np

from game.common.batch import Array

MAX_SEED = 2**63 - 1
# The SplitMix64 mixer's constants: Steele, Lea and Flood's, with Stafford's variant.
_GOLDEN_RATIO, _FIRST_MIX, _SECOND_MIX = np.array(
    [0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB], np.uint64
)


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
