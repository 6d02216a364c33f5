"""Finds a maze's outer wall, so that a margin, a caption or an arrow can be left out."""

import numpy as np

from game.common.batch import Array

Box = tuple[slice, slice]  # rows and columns
PIECES = 64  # a line's length is measured in
LONG = 0.28  # of the longest line. Lettering has nothing so long, and a wall with a door does


def outer_wall(walls: Array) -> Box | None:
    """The box of the maze's own outer wall, inside any frames."""
    box = _enclosure(walls)
    around = box or (slice(0, len(walls)), slice(0, walls.shape[1]))
    if (page := within_frame(walls[around])) and (inner := outer_wall(walls[around][page])):
        return _within(_within(around, page), inner)
    return box


def within_frame(walls: Array) -> Box | None:
    """The box of the clear band that runs all the way round inside a frame, if there is one."""
    if not (page := _enclosure(~walls)) or walls[page].shape == walls.shape:
        return None
    return page if all((~side.any(axis=1)).any() for side in _sides(walls[page], 3)) else None


def _enclosure(walls: Array) -> Box | None:
    """The box whose four sides are mostly wall, and which holds most of what is drawn."""
    if not walls.any():
        return None
    columns = _span(walls[_span(walls)].T)
    inside = walls[box := (_span(walls[:, columns]), columns)]
    closed = min(side.any(axis=0).mean() for side in _sides(inside, 2))
    # The more gaps it has, the more of the drawing it must hold, or it may be part of a maze.
    held = np.count_nonzero(inside) / np.count_nonzero(walls)
    return box if (closed >= 0.5 and held >= 0.6) or (closed >= 0.7 and held >= 0.25) else None


def _sides(pixels: Array, depth: int) -> tuple[Array, ...]:
    """Each is a few lines deep, since smoothing may leave the very edge ragged."""
    return pixels[:depth], pixels[-depth:], pixels.T[:depth], pixels.T[-depth:]


def _within(outer: Box, inner: Box) -> Box:
    rows, columns = (
        slice(a.start + b.start, a.start + b.stop) for a, b in zip(outer, inner, strict=True)
    )
    return rows, columns


def within_margin(walls: Array) -> Box:
    """All of the picture, unless it has a margin on every side."""
    rows, columns = (np.flatnonzero(walls.any(axis)).tolist() for axis in (1, 0))
    height, width = walls.shape
    if rows and rows[0] and columns[0] and rows[-1] + 1 < height and columns[-1] + 1 < width:
        return slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1)
    return slice(0, height), slice(0, width)


def runs_in(flags: Array) -> Array:
    """(runs, 2): where each run of true values starts and stops."""
    return np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2)


def _span(walls: Array) -> slice:
    """From the first row that is a long line to the last."""
    cuts = np.arange(0, walls.shape[1], max(walls.shape[1] // PIECES, 1))
    lengths = run = np.zeros(len(walls), int)
    for is_filled in np.logical_and.reduceat(walls, cuts, axis=1).T:
        lengths = np.maximum(lengths, run := (run + 1) * is_filled)
    # A line that stands clear of the maze, as one under a title does, is not its wall.
    start, stop = max(runs_in(walls.max(axis=1)).tolist(), key=lambda run: run[1] - run[0])
    long = start + np.flatnonzero(lengths[start:stop] >= LONG * lengths[start:stop].max())
    is_flush = long[0] - start < 2 and stop - long[-1] < 3
    ends = walls[long[:2]].any(axis=0).sum(), walls[long[-2:]].any(axis=0).sum()
    if not (is_flush or min(ends) > 0.85 * max(ends)):
        long = np.flatnonzero(lengths >= LONG * lengths.max())
    return slice(int(long[0]), int(long[-1]) + 1)
