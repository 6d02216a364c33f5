"""The rows and squares that a hull's attack covers. Ships ask this too, so it needs no board."""

from collections.abc import Iterator

import numpy as np

from game.common.batch import Array
from game.wars.rules.arena import Arena, pose_of
from game.wars.rules.hulls import FRONT, Hull, Muzzle
from game.wars.rules.terms import FACING_STEPS

STEP_X, STEP_Y = np.array(FACING_STEPS, np.int8).T


def rows_of(arena: Arena, hull: Hull, poses: Array) -> Iterator[tuple[Muzzle, Array, Array | None]]:
    """Each muzzle with its poses, and with a mask if a wall may be in its place."""
    for muzzle in hull.muzzles:
        if muzzle == FRONT:
            yield muzzle, poses, None
            continue
        squares, facings = poses >> 2, (poses + muzzle.bearing) & 3
        if muzzle.aside:
            beside = arena.next_square.take(pose_of(squares, (facings + muzzle.aside) & 3))
            yield muzzle, pose_of(beside, facings), beside != squares
        else:
            yield muzzle, pose_of(squares, facings), None


def blast_of(arena: Arena, hull: Hull, targets: Array, facings: Array) -> Iterator[Array]:
    """The squares on which its shells land, with NOWHERE for a wall."""
    for ahead, right in hull.blast:
        if ahead or right:
            x = arena.x[targets] + ahead * STEP_X[facings] - right * STEP_Y[facings]
            y = arena.y[targets] + ahead * STEP_Y[facings] + right * STEP_X[facings]
            yield arena.square_at(x, y)
        else:
            yield targets
