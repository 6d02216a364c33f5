"""Helpers for state that is held as arrays with a leading axis of games."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array = NDArray[Any]
FEW = 32  # with fewer values than this, the number of numpy calls is all that costs


class Batch:
    """A dataclass whose arrays all have one row for each game."""

    def copy(self) -> Self:
        result, array = object.__new__(type(self)), np.ndarray
        result.__dict__ = {
            name: value.copy("F") if type(value) is array else value
            for name, value in self.__dict__.items()
        }
        return result

    def shallow_copy(self) -> Self:
        """Returns a copy that shares the arrays, so replace them and never change them in place."""
        result = object.__new__(type(self))
        result.__dict__ = self.__dict__.copy()
        return result

    def only(self, games: Array) -> Self:
        """A copy that holds just the games at these indices."""
        return self._with_arrays(lambda _, array: array.T.take(games, axis=-1).T)

    def followed_by(self, other: Self) -> Self:
        """Returns a batch of these games and then the other's."""
        return self._with_arrays(
            lambda name, array: np.concatenate([array.T, getattr(other, name).T], axis=-1).T
        )

    def with_games(self, games: Array, other: Self) -> Self:
        """A copy in which the other's games take the places at these indices."""
        result = self.copy()
        for name, value in vars(result).items():
            if isinstance(value, np.ndarray):
                value[games] = getattr(other, name)
        return result

    def _with_arrays(self, make: Callable[[str, Array], Array]) -> Self:
        result = object.__new__(type(self))
        result.__dict__ = {
            name: make(name, value) if type(value) is np.ndarray else value
            for name, value in vars(self).items()
        }
        return result


def columns(games: int, count: int, value: int, dtype: DTypeLike = np.int8) -> Array:
    """A (games, count) array whose columns are contiguous, since work runs down them."""
    return np.full((games, count), value, dtype, order="F")


def pick(mask: Array, chosen: Any, otherwise: Array) -> Array:
    """`np.where` for small integers. In bulk, arithmetic beats its mispredicted branches."""
    if mask.size < FEW:
        return np.where(mask, chosen, otherwise) if True in mask.tobytes() else otherwise
    picked: Array = otherwise + (chosen - otherwise) * mask
    return picked


def any_of(mask: Array, axis: int) -> Array:
    """`any` along one axis, typed as the array that it is."""
    found: Array = np.logical_or.reduce(mask, axis)
    return found


def count_down(turns: Array) -> Array:
    return np.subtract(turns, turns > 0)


def remainder(values: Array, divisor: int) -> Array:
    """`%` for values that are not negative. In bulk, numpy divides several times as fast."""
    return values % divisor if values.size < FEW else values - values // divisor * divisor


# Whether any value is not 0. It lets one game skip the work that only others would need, and is
# several times as quick as `any`.
some = np.count_nonzero
