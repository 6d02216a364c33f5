"""Finds a start and a goal for a maze that does not mark them."""

import math
from itertools import groupby

import numpy as np

from game.maze.grid import OPEN, WALL, Level, Square, rows_of
from game.maze.reading.lines import Drawing, MistakeError
from game.maze.routes import largest_region, steps_from

BESIDE = 1.5  # a gap this near to a mark is that end's own doorway


def choose_ends(
    drawing: Drawing, in_largest_region: bool
) -> tuple[Square, tuple[Square, ...], str]:
    """The start, the goals, and a note of any that had to be made up."""
    start, goals = drawing.start, drawing.goals
    if start and goals:
        return start, goals, ""
    bare = Level(drawing.rows, (0, 0), ())
    if in_largest_region:
        bare = Level(rows_of(np.where(largest_region(bare.passable), OPEN, WALL)), (0, 0), ())
    marks = {start, *goals} - {None}
    gaps = [gap[(len(gap) - 1) // 2] for gap in _gaps(bare) if marks.isdisjoint(gap)]
    if not marks and len(gaps) == 2:
        first, second = sorted(gaps, key=lambda gap: gap[::-1])
        return first, (second,), ""
    mark = start or next(iter(goals), None)
    if mark and len(gaps) in (1, 2) and any(math.dist(gap, mark) > BESIDE for gap in gaps):
        far_gap = max(gaps, key=lambda gap: math.dist(gap, mark))
        note = f"No {'goal' if start else 'start'} is marked, so it is at a gap in the outer wall."
        return start or far_gap, goals or (far_gap,), note

    notes, where = [], " of the largest region" * in_largest_region
    if not start:
        start = _bottom_left(bare, goals)
        notes.append(f"No start is marked, so it is at the bottom left{where}.")
    if not goals:
        steps = steps_from(bare.passable, [start])
        y, x = divmod(int(steps.argmax()), bare.width)
        if (x, y) == start:
            raise MistakeError(f"{drawing.place_of(start)}: no route leads from this start")
        goals = ((x, y),)
        notes.append("No goal is marked, so it is on the farthest square.")
    return start, goals, " ".join(notes)


def _gaps(level: Level) -> list[list[Square]]:
    """Each run of open squares in the outer wall."""
    right, bottom = level.width - 1, level.height - 1
    rim = [
        *((x, 0) for x in range(right)),
        *((right, y) for y in range(bottom)),
        *((x, bottom) for x in range(right, 0, -1)),
        *((0, y) for y in range(bottom, 0, -1)),
    ]
    wall = next((index for index, square in enumerate(rim) if level.at(*square) != OPEN), None)
    if wall is None:
        return []
    runs = groupby(rim[wall:] + rim[:wall], key=lambda square: level.at(*square) == OPEN)
    return [sorted(run) for is_open, run in runs if is_open]


def _bottom_left(level: Level, goals: tuple[Square, ...]) -> Square:
    free = level.passable.copy()
    for x, y in goals:
        free[y, x] = False
    if not free.any():
        raise MistakeError("no route: it has no open square to start on")
    if free[1:-1, 1:-1].any():
        free[[0, -1]] = free[:, [0, -1]] = False
    ups, xs = free[::-1].nonzero()
    nearest = np.argmin(ups + xs)
    return int(xs[nearest]), level.height - 1 - int(ups[nearest])
