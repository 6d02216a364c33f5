"""Angles as 16-bit integers, clockwise from north, with sines that agree on every platform."""

import math

import numpy as np

FULL_TURN = 1 << 16
QUARTER_TURN = FULL_TURN // 4
ONE = 1 << 16  # what a sine of 1 is in the table


def _sine_table() -> list[int]:
    """Sums the Taylor series, since libraries may differ in the last bit of a sine."""
    angles = np.arange(QUARTER_TURN + 1) * (math.tau / FULL_TURN)
    total, term = angles.copy(), angles.copy()
    for power in range(3, 20, 2):
        term = -term * angles * angles / (power * (power - 1))
        total += term
    rising = np.rint(total * ONE).astype(int)
    half = np.concatenate([rising[:-1], rising[:0:-1]])
    table: list[int] = np.concatenate([half, -half]).tolist()
    return table


_SINES = _sine_table()


def sine(angle: int) -> int:
    return _SINES[angle % FULL_TURN]


def cosine(angle: int) -> int:
    return _SINES[(angle + QUARTER_TURN) % FULL_TURN]


def turn_between(start: float, end: float) -> float:
    """The shorter way round, clockwise being positive."""
    return (end - start + FULL_TURN / 2) % FULL_TURN - FULL_TURN / 2


def bearing(east: float, south: float) -> int:
    """Only pilots and views may use this, since platforms may round it differently."""
    return round(math.atan2(east, -south) / math.tau * FULL_TURN) % FULL_TURN


def radians(angle: float) -> float:
    return angle * math.tau / FULL_TURN
