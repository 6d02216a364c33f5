"""Decides which pixels are the maze's walls: the dark ones or the light, and in which box."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PIL import Image, ImageFilter

from game.common.batch import Array
from game.maze.grid import SIDES
from game.maze.reading.lines import MistakeError
from game.maze.reading.pictures.outline import Box, outer_wall, within_frame, within_margin
from game.maze.reading.pictures.pitch import Grid, block_side, find_grid, has_cells, pixel_grid
from game.maze.reading.pictures.shades import PLAIN, Shades
from game.maze.routes import largest_region

SMALL = 48  # pixels a side, within which each may be a square, whatever they show
MOST_UNDOUBTED = 100 * 100  # blocks. Gaps between tiles or thin walls would make more
WIDEST_CRACK = 4  # pixels between two tiles
PIXEL_FOR_PIXEL = "No grid was found, so each pixel is a square."
LIGHT_WALLS = "The light lines are read as the walls."
NO_GRID = (
    "the picture has no square grid. Its walls must run straight across and down,"
    " so a round, slanted or freehand maze cannot be read"
)


@dataclass(frozen=True)
class Maze:
    """One way to read the picture."""

    grid: Grid
    box: Box
    side: int  # pixels of the picture for each of the grid's
    note: str

    def centres(self, axis: int) -> Array:
        """In the picture's pixels."""
        bands = self.grid.columns if axis else self.grid.rows
        centres: Array = self.box[axis].start + bands.centres * self.side
        return centres

    @cached_property
    def is_joined(self) -> bool:
        floor = ~self.grid.is_wall
        return np.array_equal(largest_region(floor), floor)

    @cached_property
    def doubts(self) -> int:
        """How many signs there are that the floor has been taken for the walls."""
        is_wall = self.grid.is_wall
        if is_wall.all() or not all(side in SIDES for side in is_wall.shape):
            return 9 * bool(self.note or is_wall.all())  # or else a later check names its size
        inside, doors = is_wall[within_margin(~is_wall)], _gaps(_rim(is_wall))
        signs = (
            doors not in (0, 2),
            not doors and _gaps(_rim(~inside)) <= 2,  # its outer wall is like a margin
            not self.is_joined,
            not is_wall[1:-1, 1:-1].any(),
            self.grid.rows.thickness > 0.6,
        )
        return sum(map(bool, signs))


def maze_in(shades: Shades) -> Maze:
    """A picture that can be taken block for block is, unless a maze in it clearly shows."""
    blocks = _as_blocks(shades)
    if blocks and has_cells(blocks.grid.is_wall) and not blocks.doubts:
        return blocks
    best = None
    may_be_flawed = not blocks or blocks.grid.is_wall.size > MOST_UNDOUBTED
    for maze in filter(None, _walled_mazes(shades, may_be_flawed)):
        is_credible = _outdoes(maze, blocks) if blocks else not maze.note or maze.doubts < 2
        if is_credible and (not best or maze.doubts < best.doubts):
            best = maze
            if not best.doubts:
                break
    if not (best := best or blocks):
        raise MistakeError(NO_GRID)
    return best


def _outdoes(maze: Maze, blocks: Maze) -> bool:
    if not has_cells(maze.grid.is_wall):
        is_negative = maze.note == LIGHT_WALLS and maze.box[0].start == maze.box[1].start == 0
        return is_negative and not (maze.doubts or blocks.is_joined)
    is_sure = blocks.note != PIXEL_FOR_PIXEL
    if maze.note:
        return maze.is_joined and maze.doubts < min(blocks.doubts + (not is_sure), 2)
    if is_sure and min(maze.grid.is_wall.shape) < 7:  # a room with a block in it has as many cells
        return False
    if is_sure and maze.box != blocks.box:
        return not (
            maze.doubts or (blocks.side > 1 and blocks.is_joined and not maze.grid.is_exact)
        )
    return maze.grid.is_exact or maze.is_joined or not blocks.is_joined


def _as_blocks(shades: Shades) -> Maze | None:
    walls = shades.walls()
    box = within_margin(walls)
    side, pixels = _reduced(walls[box])
    grid, is_bare = pixel_grid(pixels), walls[box].shape == walls.shape
    if side > 1 or (max(pixels.shape) <= SMALL and (shades.is_crisp or is_bare)):
        return Maze(grid, box, side, "")
    if max(pixels.shape) <= SMALL or not (shades.is_crisp or has_cells(pixels)):
        return None
    if _is_narrow(pixels):
        return Maze(grid, box, side, "")
    if max(pixels.shape) > SIDES[-1] or _is_curves(pixels) or _frames_curves(pixels):
        return None
    return Maze(grid, box, side, PIXEL_FOR_PIXEL) if _fills(pixels, is_bare) else None


def _walled_mazes(shades: Shades, may_be_flawed: bool) -> Iterator[Maze | None]:
    """The usual one comes first."""
    yield _within_wall(shades.walls(), shades.is_crisp)
    yield _within_wall(shades.walls(are_light=True), shades.is_crisp, LIGHT_WALLS)
    if (is_coloured := shades.marks != PLAIN).any():
        for walls in (shades.walls(may_be_coloured=True), is_coloured):
            yield _within_wall(walls, shades.is_crisp, "Colour is read as wall.")
    if may_be_flawed:
        for are_light in (False, True):
            yield _of_tiles(shades.walls(are_light), LIGHT_WALLS * are_light)
        yield _cut_off(shades.walls(), shades.is_crisp)


def _of_tiles(walls: Array, note: str) -> Maze | None:
    """With gaps or grid lines between its blocks, which are smoothed away."""
    rows = walls[:: len(walls) // 97 + 1]
    widths = np.diff(np.flatnonzero(rows[:, 1:] != rows[:, :-1]))
    if not (cracks := widths[widths <= WIDEST_CRACK]).size > len(widths) / 5:
        return None
    blur = ImageFilter.BoxBlur(float(np.quantile(cracks, 0.9)) + 0.5)
    smooth = np.asarray(Image.fromarray(walls).convert("L").filter(blur)) > 127
    maze = _within_wall(smooth, False, f"{note} The lines between its tiles are left out.".strip())
    return maze if maze and has_cells(maze.grid.is_wall) else None


def _cut_off(walls: Array, is_crisp: bool) -> Maze | None:
    """A script that makes its canvas one pixel too small loses the last two walls."""
    if min(walls[0].mean(), walls[:, 0].mean()) < 0.5:
        return None
    note = "The right and bottom walls are missing, and are put back."
    maze = _within_wall(np.pad(walls, (0, 1), constant_values=True), is_crisp, note)
    return maze if maze and maze.grid.rows.thickness else None


def _within_wall(walls: Array, is_crisp: bool, note: str = "") -> Maze | None:
    if not (box := outer_wall(walls)):
        return None
    side, pixels = _reduced(walls[box])
    is_crisp |= side > 1
    grid = find_grid(pixels, is_crisp)
    if grid and (side == 1 or grid.rows.thickness):
        return Maze(grid, box, side, note)
    is_of_blocks = side > 1 or (is_crisp and (max(pixels.shape) <= SMALL or _is_narrow(pixels)))
    return Maze(pixel_grid(pixels), box, side, note) if is_of_blocks else None


def _reduced(walls: Array) -> tuple[int, Array]:
    """The side of its blocks, and a pixel for each."""
    side = block_side(walls)
    return side, np.ascontiguousarray(walls[::side, ::side])


def _is_narrow(walls: Array) -> bool:
    """Whether much of the floor is corridors one pixel wide."""
    pinched = sum(np.count_nonzero((w[2:] & w[:-2]) > w[1:-1]) for w in (walls, walls.T))
    return bool(pinched > 0.15 * np.count_nonzero(~walls) and not _is_curves(walls))


def _is_curves(walls: Array) -> bool:
    """Whether the little floor that there is winds as the light lines of a round maze do."""
    across, down = walls[1:] != walls[:-1], walls[:, 1:] != walls[:, :-1]
    corners = np.count_nonzero((across[:, 1:] | across[:, :-1]) & (down[1:] | down[:-1]))
    return bool(walls.mean() > 0.65 and corners > 0.38 * (across.sum() + down.sum()))


def _frames_curves(walls: Array) -> bool:
    """Long ones, and not the small obstacles of a room."""
    if not (page := within_frame(walls)) or not _is_curves(~(lines := walls[page])):
        return False
    return bool(largest_region(lines[1:] | lines[:-1]).sum() > 3 * max(lines.shape))


def _fills(walls: Array, is_bare: bool) -> bool:
    """Whether the drawing fills its box. A round maze leaves a way round the outside."""
    rows, columns = (side // 8 + 1 for side in walls.shape)
    corners = sum(walls[::y, ::x][:rows, :columns].any() for y in (1, -1) for x in (1, -1))
    if corners < 3 or is_bare or _rim(walls).mean() > 0.5:
        return bool(corners >= 3)
    return bool(largest_region(walls).sum() < walls.sum() / 4)  # and so it is no slanted maze


def _rim(squares: Array) -> Array:
    """Clockwise."""
    return np.concatenate([squares[0], squares[:, -1], squares[-1, ::-1], squares[::-1, 0]])


def _gaps(rim: Array) -> int:
    return int(np.count_nonzero(rim > np.roll(rim, 1))) if rim.any() else len(rim)
