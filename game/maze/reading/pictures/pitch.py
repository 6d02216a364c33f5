"""Finds the grid of a picture's walls, from the pitch at which their edges repeat.

Along each axis, walls begin at one phase of the pitch and end at another, and the two differ by
a wall's thickness. If they do not differ, or differ by half, the picture is made of equal blocks.
"""

from collections.abc import Iterator
from itertools import islice, product
from typing import NamedTuple

import numpy as np

from game.common.batch import Array
from game.maze.grid import SIDES
from game.maze.reading.pictures.outline import runs_in

FINENESS = 32  # frequencies tried for each cycle across the picture
LEAST_FIT = 0.7  # 1 is a pitch that every edge keeps exactly
PITCHES_TRIED = 3
MOST_STRETCH = np.log(2.2)  # of a square, one way against the other
CORE = 0.6  # of a square's side: the part that is looked at
MOSTLY_OPEN, MOSTLY_WALL, MOST_MIXED = 0.4, 0.9, 0.04
LEAST_INNER_WALLS = 0.2  # with fewer, it is a room of blocks and not a few huge cells
MOST_SOLID_CELLS = 0.3


class Bands(NamedTuple):
    """The squares along one axis."""

    cores: Array  # (squares, 2): the pixels at which each one's middle starts and stops
    thickness: float = 0  # of a wall, as a share of the pitch, or 0 for equal blocks

    @property
    def centres(self) -> Array:
        centres: Array = self.cores.mean(axis=1)
        return centres


class Grid(NamedTuple):
    is_wall: Array  # (rows, columns)
    rows: Bands
    columns: Bands
    is_exact: bool = False  # it has cells, and the picture has no edge but theirs


def block_side(walls: Array) -> int:
    """A block's side divides every distance from a corner to an edge between wall and floor."""
    return int(np.gcd.reduce(np.concatenate([_edges(walls), _edges(walls.T), walls.shape])))


def _edges(walls: Array) -> Array:
    """The rows that differ from the one above."""
    return np.flatnonzero((walls[1:] != walls[:-1]).any(axis=1)) + 1


def pixel_grid(walls: Array) -> Grid:
    rows, columns = (Bands(np.arange(side)[:, None] + (0, 1)) for side in walls.shape)
    return Grid(walls, rows, columns)


def find_grid(walls: Array, is_crisp: bool) -> Grid | None:
    """The coarsest grid whose every square is clearly wall or clearly floor."""
    tried = (list(islice(_bands(each, is_crisp), PITCHES_TRIED)) for each in (walls, walls.T))
    for rows, columns in product(*tried):
        stretch = len(rows.cores) / len(columns.cores) * walls.shape[1] / len(walls)
        if abs(np.log(stretch)) > MOST_STRETCH:
            continue
        shares = _means(_means(walls.view(np.uint8), rows.cores).T, columns.cores).T
        is_wall = shares > (MOSTLY_OPEN + MOSTLY_WALL) / 2
        is_mixed = (shares > MOSTLY_OPEN) & (shares < MOSTLY_WALL)
        if is_of_blocks := not (rows.thickness or columns.thickness):
            is_exact = False
        else:
            is_wall[::2, ::2], is_mixed[::2, ::2] = True, False  # posts, which may not be drawn
            is_exact = len(_edges(walls)) < len(is_wall) and len(_edges(walls.T)) < len(is_wall.T)
        is_clear = is_mixed.sum() <= 1 + MOST_MIXED * is_mixed.size
        if is_clear and (is_of_blocks or has_cells(is_wall)):
            return Grid(is_wall, rows, columns, is_exact)
    return None


def has_cells(is_wall: Array) -> bool:
    """Whether it is W × H cells with walls and posts between them, but for a few of each."""
    if not all(side % 2 and side >= 5 for side in is_wall.shape):
        return False
    inner = np.concatenate([is_wall[2:-1:2, 1::2].ravel(), is_wall[1::2, 2:-1:2].ravel()])
    posts, cells = is_wall[::2, ::2].mean(), is_wall[1::2, 1::2].mean()
    return bool(inner.mean() >= LEAST_INNER_WALLS and posts == 1 and cells < MOST_SOLID_CELLS)


def _means(values: Array, cores: Array) -> Array:
    """Of the rows in each core."""
    return np.array([values[start:stop].mean(axis=0, dtype="f4") for start, stop in cores.tolist()])


def _bands(walls: Array, is_crisp: bool) -> Iterator[Bands]:
    """The ways to cut the rows into squares, the coarsest first."""
    filled = np.count_nonzero(walls, axis=1)
    changes = np.count_nonzero(walls[1:] != walls[:-1], axis=1)
    begins, ends = (np.append(0, changes + way * np.diff(filled)) / 2 for way in (1, -1))
    if not (begins.any() and ends.any()):
        return
    usual_run = filled.sum() / (begins.sum() + filled[0])
    for pitch, begin, end, fit in _pitches(begins, ends):
        thickness = (end - begin) % pitch
        is_whole = min(thickness, pitch - thickness) < max(0.15 * pitch, 0.8)
        is_whole &= usual_run > pitch > 2.5
        is_half = abs(thickness - pitch / 2) < min(0.1 * pitch, 0.45 if is_crisp else np.inf)
        if is_whole or is_half:
            side = pitch / (1 + is_half)
            phase = begin + ((end - begin + side / 2) % side - side / 2) / 2
            cuts = np.arange((phase + side / 2) % side - side / 2, len(walls) + side / 2, side)
            if len(cuts) > SIDES[0] and (not is_crisp or _is_scaled_to(cuts, begins + ends)):
                yield Bands(_cores(_without_thick_ends(cuts.clip(0, len(walls)), filled)))
                continue
        # A small picture with a pixel for each square fits some short pitch or other by chance.
        if not is_whole and (pitch >= 4 or (pitch > 2.5 and (fit > 0.999 or not is_crisp))):
            cores = _cells_and_walls(filled, pitch, begin, thickness)
            yield from [Bands(cores, thickness / pitch)] if len(cores) >= 5 else []


def _without_thick_ends(cuts: Array, filled: Array) -> Array:
    """A dark background or a window's bar may join the outer wall, which is one block thick."""
    shares = filled[((cuts[1:] + cuts[:-1]) / 2).astype(int)] / filled.max()
    inner = np.flatnonzero(shares < 0.8)
    return cuts[max(inner[0] - 1, 0) : inner[-1] + 3] if len(inner) else cuts


def _is_scaled_to(cuts: Array, edges: Array) -> bool:
    """Whether the edges are those of such blocks, but for rounding to whole pixels."""
    side = cuts[1] - cuts[0]
    offsets = (np.arange(len(edges)) - cuts[0] + side / 2) % side - side / 2
    is_astray = abs(offsets) > 0.8 + 0.06 * side
    return bool(side >= 2.5 and edges[is_astray].sum() < 0.03 * edges.sum())


def _pitches(begins: Array, ends: Array) -> Iterator[tuple[float, float, float, float]]:
    """Each that the edges keep, with the phases at which walls begin and end, and its fit."""
    size = FINENESS * len(begins)
    spectra = np.fft.rfft([begins, ends], size)
    fits = abs(spectra).sum(axis=0) / (begins.sum() + ends.sum())
    is_peak = (fits > np.roll(fits, 1)) & (fits >= np.append(fits[1:], 0))
    is_peak[: FINENESS * 3 // 2] = False  # which would leave room for one cell
    least = max(LEAST_FIT, 0.85 * fits[is_peak].max(initial=0))
    for peak in np.flatnonzero(is_peak & (fits >= least)).tolist():
        if fits[peak] >= least:
            pitch = size / peak
            begin, end = -np.angle(spectra[:, peak]) / (2 * np.pi) * pitch
            yield pitch, begin, end, fits[peak]
            least = fits[peak] + 0.02  # a half or a third of a true pitch fits too, but no better


def _cells_and_walls(filled: Array, pitch: float, begin: float, thickness: float) -> Array:
    """Each wall is looked at where it is most solid. The outer two may be of any thickness."""
    width, reach = max(int(thickness * CORE), 1), (pitch - thickness) / 5 + 1
    inset = (thickness - width) / 2
    sums = np.convolve(filled, np.ones(width), "valid")
    solid = runs_in(filled >= 0.9 * min(filled[:3].max(), filled[-3:].max()))
    first, last = solid[0, 1] - inset - width, solid[-1, 0] + inset
    inner = np.arange((begin + inset) % pitch, last - pitch / 2, pitch)
    starts = []
    for usual in (first, *inner[inner > first + pitch / 2], last):
        near = np.arange(round(usual - reach), round(usual + reach) + 1).clip(0, len(sums) - 1)
        starts.append(near[np.argmax(sums[near] - 1e-3 * abs(near - usual))])
    cuts = np.add.outer(starts, (-inset, width + inset)).ravel()
    return _cores(cuts).clip(0, len(filled)) if (np.diff(cuts) > 0.5).all() else np.empty((0, 2))


def _cores(cuts: Array) -> Array:
    centres = (cuts[1:] + cuts[:-1]) / 2
    sides = np.maximum(np.floor(np.diff(cuts) * CORE + 1e-6), 1)
    starts = np.floor(centres - sides / 2 + 0.5)
    return np.stack([starts, starts + sides], axis=1).astype(int)
