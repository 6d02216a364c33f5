"""Points and directions in 3D."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Vec3 = tuple[float, float, float]


def finite(number: float) -> float:
    """One NaN would spread through every sum that it enters, and nothing would be drawn."""
    if not math.isfinite(number := float(number)):
        raise ValueError(f"{number} is not a finite number")
    return number


def all_finite(name: str, numbers: ArrayLike) -> NDArray[np.float32]:
    array = np.asarray(numbers, np.float32)
    if not np.isfinite(array).all():
        raise ValueError(f"{name} must be finite numbers")
    return array


class Vector(NamedTuple):
    """Three numbers that add, subtract and scale as a vector does, and not as a tuple does."""

    x: float
    y: float
    z: float

    @classmethod
    def of(cls, numbers: Iterable[float]) -> "Vector":
        x, y, z = numbers
        x, y, z = float(x), float(y), float(z)
        if not math.isfinite(x + y + z):
            raise ValueError(f"a position is three finite numbers, not {(x, y, z)}")
        return tuple.__new__(cls, (x, y, z))

    def __add__(self, other: Iterable[float]) -> "Vector":  # type: ignore[override]
        x, y, z = other
        return Vector(self.x + x, self.y + y, self.z + z)

    def __sub__(self, other: Iterable[float]) -> "Vector":
        return self + Vector.of(other) * -1

    def __mul__(self, factor: float) -> "Vector":  # type: ignore[override]
        return Vector(self.x * factor, self.y * factor, self.z * factor)

    def __radd__(self, other: Iterable[float]) -> "Vector":
        return self + other

    def __rmul__(self, factor: float) -> "Vector":  # type: ignore[override]
        return self * factor


def axes(heading: float, pitch: float = 0, roll: float = 0) -> tuple[float, ...]:
    """Where a thing's right, up and back point once it is rolled, pitched and turned.

    The nine numbers are plain floats, since numpy would take five times as long over so few.
    """
    sin_h, cos_h = math.sin(heading), math.cos(heading)
    if not (pitch or roll):
        return cos_h, 0.0, sin_h, 0.0, 1.0, 0.0, -sin_h, 0.0, cos_h
    sin_p, cos_p, sin_r, cos_r = math.sin(pitch), math.cos(pitch), math.sin(roll), math.cos(roll)
    up_x, up_z = -sin_p * sin_h, sin_p * cos_h  # before the roll
    return (
        cos_h * cos_r - up_x * sin_r, -cos_p * sin_r, sin_h * cos_r - up_z * sin_r,
        up_x * cos_r + cos_h * sin_r, cos_p * cos_r, up_z * cos_r + sin_h * sin_r,
        -cos_p * sin_h, -sin_p, cos_p * cos_h,
    )  # fmt: skip
