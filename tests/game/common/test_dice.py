import numpy as np

from game.common import dice


def test_rolls_match_the_same_arithmetic_in_plain_integers():
    def plain(bits, *salts):
        for salt in salts:
            bits = ((bits + 1) * 0x9E3779B97F4A7C15 + salt) % 2**64
            bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % 2**64
            bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
            bits ^= bits >> 31
        return bits

    seeds = [0, 1, dice.MAX_SEED]
    assert dice.scramble(np.uint64(seeds), 7, 9).tolist() == [plain(seed, 7, 9) for seed in seeds]


def test_neighbouring_seeds_and_ticks_roll_evenly_and_independently():
    seeds = np.arange(36000, dtype=np.uint64)
    pairs = 6 * dice.roll(seeds, 1, sides=6) + dice.roll(seeds + np.uint64(1), 0, sides=6)
    assert np.all(abs(np.bincount(pairs, minlength=36) - 1000) < 130)
