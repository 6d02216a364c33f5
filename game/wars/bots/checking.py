"""Checks what a learner passes to an environment."""

from typing import Any

import numpy as np

from game.common import dice
from game.common.batch import Array
from game.wars.options import is_whole
from game.wars.rules.terms import Action


def checked_seed(seed: Any) -> int | None:
    if seed is None:
        return None
    seed = seed.item() if isinstance(seed, np.ndarray) and seed.size == 1 else seed
    if not is_whole(seed, 0, dice.MAX_SEED):
        raise ValueError(f"seed must be a whole number from 0 to {dice.MAX_SEED}, not {seed!r}")
    return int(seed)


def checked_actions(actions: object, shape: tuple[int, ...]) -> Array:
    given = np.asarray(actions)
    if given.shape != shape:
        raise ValueError(f"actions must have the shape {shape}, not {given.shape}")
    given = given.ravel()
    wrong = given[(given < 0) | (given >= len(Action))] if given.dtype.kind in "iu" else given
    if len(wrong):
        first = wrong[:1].tolist()[0]
        raise ValueError(f"an action must be a whole number from 0 to 5, not {first!r}")
    return given.astype(np.int8)
