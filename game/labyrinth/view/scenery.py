"""Walls, floors, ceilings, crates and fences, a chunk at a time."""

from collections.abc import Iterator
from functools import cache, lru_cache

import numpy as np

from engine.scene.chunks import Chunks, Key
from engine.scene.model import Material, Model
from engine.scene.surface import Quads, Surface, joined, quads
from game.common.batch import Array, some
from game.labyrinth.state import REACHES, Tunables
from game.labyrinth.view import materials
from game.labyrinth.view.looks import look_of
from game.labyrinth.view.materials import Solid
from game.labyrinth.view.stone import SPAN
from game.labyrinth.view.woodwork import CRATE_SIDE_SHARE
from game.maze.grid import CRATE, FENCE, WALL, WAYS, Level, Square
from game.maze.sightlines import seen_from

CHUNK = 8
SIGHT = round(REACHES[-1])
OVERLAP = 0.01  # of a wall past the floor and ceiling, so that no crack can show
CORNER_SHADE = 0.42  # of a floor or ceiling, where it meets something
CROSS_WALL_SHADE = 0.62  # or a corner that points at the eye would be lit alike on both sides
CUT_OUT = Material(see_through=True)


@cache
def spare_fence() -> Model:
    """Never shown, but it has the renderer prepare for fences before the first is met."""
    return Model(Surface(quads((0, 0, 0), (1, 0, 0), (0, 1, 0)), materials.FENCE), CUT_OUT)


@lru_cache(maxsize=1)  # so that playing a level again builds nothing
class Scenery:
    def __init__(self, level: Level, tunables: Tunables) -> None:
        world = level.width, level.height
        self.chunks = Chunks(
            self._build, world, CHUNK, tunables.ceiling, SIGHT, self._maybe_visible
        )
        self._level, self._solids = level, materials.solids(look_of(level))
        self._tunables = tunables
        self._bordered = np.pad(level.array, (1, CHUNK + 1), constant_values=WALL)
        self._is_goal = np.zeros(self._bordered.shape, bool)
        self._is_goal[tuple(np.array(level.goals).T[::-1] + 1)] = True

    def _maybe_visible(self, square: Square) -> set[Key]:
        seen = seen_from(square, SIGHT + 1, lambda _, step: self._level.at(*step) != WALL)
        return {(x // CHUNK, y // CHUNK) for x, y in seen}

    def _build(self, key: Key) -> list[Model]:
        x, y = key[0] * CHUNK, key[1] * CHUNK
        area = np.s_[y : y + CHUNK + 2, x : x + CHUNK + 2]
        patch = _Patch(self._bordered[area], self._is_goal[area], (x, y), self._tunables)
        solids = joined([*patch.walls(), *patch.crates(), *patch.floor_and_ceiling()])
        parts = (solids, self._solids, Material()), (patch.fences(), materials.FENCE, CUT_OUT)
        return [Model(Surface(made, texture), how) for made, texture, how in parts if len(made)]


class _Patch:
    """One chunk's squares, with a border of its neighbours'."""

    def __init__(self, squares: Array, is_goal: Array, corner: Key, tunables: Tunables) -> None:
        self._squares, self._is_goal, self._corner = squares, is_goal, corner
        self._height, self._crate = tunables.ceiling, tunables.crate

    def walls(self) -> Iterator[Quads]:
        is_wall, up = self._squares == WALL, (0, self._height + 2 * OVERLAP, 0)
        for origins, across in self._sides(~is_wall, is_wall, -OVERLAP):
            along = (origins @ across % SPAN / SPAN)[:, None] * (1, 0)
            made = quads(
                origins, across, up, layer=Solid.WALL, part_at=along, part_size=(1 / SPAN, 1)
            )
            made["shade"] = 1 if across[0] else CROSS_WALL_SHADE
            yield made

    def crates(self) -> Iterator[Quads]:
        is_crate, share = self._squares == CRATE, CRATE_SIDE_SHARE
        if not is_crate.any():
            return
        is_floor, up = ~is_crate & (self._squares != WALL), (0, self._crate + OVERLAP, 0)
        for origins, across in self._sides(is_floor, is_crate, -OVERLAP):
            yield quads(origins, across, up, layer=Solid.CRATE, part_size=(1, share))
        lids = self._places(is_crate[1:-1, 1:-1], self._crate) + np.array((0, 0, 1))
        yield quads(
            lids,
            (1, 0, 0),
            (0, 0, -1),
            layer=Solid.CRATE,
            part_at=(0, share),
            part_size=(1, 1 - share),
        )

    def fences(self) -> Quads:
        is_fence = self._squares == FENCE
        sides = self._sides(~is_fence & (self._squares != WALL), is_fence, 0)
        return joined(quads(at, across, (0, self._height, 0)) for at, across in sides)

    def floor_and_ceiling(self) -> Iterator[Quads]:
        """Four quads to a square, so that each can darken toward what stands beside it."""
        halves, is_goal = (a.repeat(2, 0).repeat(2, 1) for a in (self._squares, self._is_goal))
        is_wall = halves == WALL
        for layer, covered, height, way in (
            (Solid.FLOOR, is_wall | (halves == CRATE), 0, -1),
            (Solid.CEILING, is_wall, self._height, 1),
        ):
            origins = self._places(~covered[2:-2, 2:-2], height, 0.5)
            origins[:, 2] += 0.5 * (way < 0)
            made = quads(
                origins,
                (0.5, 0, 0),
                (0, 0, 0.5 * way),
                layer=layer,
                part_at=origins[:, ::2] * (1, way) % SPAN / SPAN,
                part_size=(0.5 / SPAN, 0.5 / SPAN),
            )
            (west, north), corners = self._corner, made["position"]
            x = (2 * (corners[..., 0] - west) + 1).astype(int)
            y = (2 * (corners[..., 2] - north) + 1).astype(int)
            made["shade"][_touches(covered)[y, x]] = CORNER_SHADE
            made["glow"] = 0.9 * ~_touches(~is_goal)[y, x]
            yield made

    def _sides(
        self, near: Array, beyond: Array, height: float
    ) -> Iterator[tuple[Array, tuple[int, int, int]]]:
        """For each way: the faces seen from a `near` square, looking at one that is `beyond`."""
        for dx, dy in WAYS:
            faces = near[1:-1, 1:-1] & beyond[1 + dy : CHUNK + 1 + dy, 1 + dx : CHUNK + 1 + dx]
            if some(faces):
                left_end = (1 + dx + dy) / 2, 0, (1 + dy - dx) / 2
                yield self._places(faces, height) + left_end, (-dy, 0, dx)

    def _places(self, mask: Array, height: float, pitch: float = 1) -> Array:
        (ys, xs), (x, y) = mask.nonzero(), self._corner
        return np.array([x + xs * pitch, 0 * xs + height, y + ys * pitch], float).T


def _touches(cells: Array) -> Array:
    """For each inner corner of a grid, whether any of the four cells round it is set."""
    touches: Array = cells[:-1, :-1] | cells[:-1, 1:] | cells[1:, :-1] | cells[1:, 1:]
    return touches
