"""Walls, posts and floor, a chunk at a time."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise, product

import numpy as np

from engine import Colour, MeshBuilder, Pen
from engine.scene.chunks import Chunks, Key
from engine.scene.mesh import Mesh, in_one_piece, merged
from engine.scene.model import Material, Model
from engine.scene.surface import Quads, Surface, box, joined, quads
from game.common.batch import Array
from game.hover.colours import CREAM, NAVY, SUN
from game.hover.course import HALF_POST, HALF_WALL, Course
from game.hover.view import layers, materials
from game.hover.view.looks import look_of
from game.hover.view.materials import WALL_HEIGHT, Decal, Part
from game.maze.grid import WAYS, Square
from game.maze.sightlines import seen_from

CHUNK, SIGHT = 6, 20
POST_HEIGHT = WALL_HEIGHT + 0.05
POSTS_PEEP = 0.3  # as a share of the distance to the wall in front
# On the wall that you see when you look each way. Shade is blue, since the sky lights it.
SUNLIGHT = np.array(
    [(1.04, 1.02, 0.98), (0.88, 0.89, 0.96), (0.78, 0.82, 0.94), (0.98, 0.96, 0.95)]
)
SHADOW, SHADOW_LENGTH = (0.62, 0.64, 0.8), 0.2
_FLOOR = Material(layers=layers.FLOOR)
_EDGES = Material(layers=layers.OUTLINES)
_INK = Pen(NAVY, radius=0.0016, glow=0, heat=0, lift=0.02)  # which hides the steps in an edge
_STEPS = (0, SHADOW_LENGTH, 1 - SHADOW_LENGTH, 1)
_ON_THE_GROUND = np.array([(1, 0, 0), (0, 0, 1)])
# By whether there is a wall behind (4), to the left (2) and to the right (1).
_DECALS = np.array([Decal.EITHER, Decal.LEFT, Decal.RIGHT, Decal.DEAD_END] + [Decal.NONE] * 4)


@lru_cache(maxsize=1)  # so that playing a course again builds nothing
class Scenery:
    def __init__(self, course: Course) -> None:
        rows, columns = course.posts.shape
        self.chunks = Chunks(
            self._build, (columns, rows), CHUNK, POST_HEIGHT, SIGHT, self._maybe_visible
        )
        self._course, self._parts = course, materials.parts(look_of(course.level))

    def _maybe_visible(self, cell: Square) -> set[Key]:
        # Posts show over the walls in front of them, and the more so from far off.
        seen = np.array(list(seen_from(cell, SIGHT + 1, self._is_clear)))
        past = np.ceil(POSTS_PEEP * (np.hypot(*(seen - cell).T) + 1.5)).astype(int)[:, None]
        spans = set(map(tuple, (np.hstack([seen - past, seen + past]) // CHUNK).tolist()))
        return {
            key
            for west, north, east, south in spans
            for key in product(range(west, east + 1), range(north, south + 1))
        }

    def _is_clear(self, cell: Square, step: Square) -> bool:
        rows, columns = self._course.floor.shape
        walls = self._course.north_walls if cell[0] == step[0] else self._course.west_walls
        x, y = max(cell, step)
        return 0 <= step[0] < columns and 0 <= step[1] < rows and not walls[y, x]

    def _build(self, key: Key) -> list[Model]:
        area = np.s_[key[1] * CHUNK : (key[1] + 1) * CHUNK, key[0] * CHUNK : (key[0] + 1) * CHUNK]
        course, corner = self._course, np.array(key) * CHUNK
        cells, posts, norths, wests = (
            np.argwhere(present[area])[:, ::-1] + corner
            for present in (course.floor, course.posts, course.north_walls, course.west_walls)
        )
        if not len(cells) + len(posts) + len(norths) + len(wests):
            return []
        x, y = cells.T
        north, west = course.north_walls, course.west_walls
        closed = np.array([north[y, x], west[y, x + 1], north[y + 1, x], west[y, x]])  # by way
        solids = joined(
            [*self._faces(cells, closed), *_tops(norths, wests), _copies(_post(), posts)]
        )
        parts = (solids, layers.SOLID), (self._floor(cells, closed), _FLOOR)
        models = [Model(Surface(made, self._parts), how) for made, how in parts if len(made)]
        edges = [_post_edges().moved(x, y) for x, y in posts.tolist()]
        for way, is_closed in enumerate(closed):
            edges += [_wall_edges(way).moved(x, y) for x, y in cells[is_closed].tolist()]
        return models + ([Model(in_one_piece(merged(edges)), _EDGES)] if edges else [])

    def _faces(self, cells: Array, closed: Array) -> Iterator[Quads]:
        """A wall that you can drive straight at has a decal that tells where you can turn."""
        rows, columns = self._course.floor.shape
        themes = (2 * cells[:, 0] > columns - 1) + 2 * (2 * cells[:, 1] > rows - 1)
        is_not_goal = (cells != self._course.goal).any(axis=1)
        for way, (dx, dy) in enumerate(WAYS):
            ahead, right, behind, left = (closed[(way + turn) % 4] for turn in range(4))
            decals = _DECALS[(4 * behind + 2 * left + right) * is_not_goal]
            reach = 0.5 - HALF_WALL
            left_end = (0.5 + reach * dx + 0.5 * dy, -0.01, 0.5 + reach * dy - 0.5 * dx)
            origins, layer = _raised(cells[ahead], left_end), (themes * len(Decal) + decals)[ahead]
            made = quads(
                origins,
                (-dy, 0, dx),
                (0, WALL_HEIGHT + 0.01, 0),
                layer=layer,
                part_at=(0, 0.004),
                part_size=(1, 0.992),
            )
            made["shade"] = SUNLIGHT[way]
            yield made

    def _floor(self, cells: Array, closed: Array) -> Quads:
        """Nine quads to a cell, so that its edges can darken toward its walls."""
        made = _copies(_floor_of_a_cell(), cells)
        for end, part in (self._course.start, Part.START), (self._course.goal, Part.GOAL):
            made["point"][(cells == end).all(axis=1), ..., 2] = part
        x, _, z = np.moveaxis(_floor_of_a_cell()["position"], -1, 0)
        edges = np.array([z < 0.1, x > 0.9, z > 0.9, x < 0.1]).reshape(4, -1)  # by way
        is_dark = closed.T @ edges | (edges.sum(axis=0) == 2)
        made["shade"][is_dark.reshape(made.shape)] = SHADOW
        return made.reshape(-1, 4)


@cache
def _floor_of_a_cell() -> Quads:
    return joined(
        quads(
            (west, 0, south),
            (east - west, 0, 0),
            (0, 0, north - south),
            layer=Part.FLOOR,
            part_at=(west, 1 - south),
            part_size=(east - west, south - north),
        )
        for (west, east), (north, south) in product(pairwise(_STEPS), repeat=2)
    )


def _copies(shape: Quads, cells: Array) -> Quads:
    made = shape[None].repeat(len(cells), axis=0)
    made["position"] += _raised(cells, (0, 0, 0))[:, None, None]
    return made


def _raised(cells: Array, offset: tuple[float, float, float]) -> Array:
    places: Array = cells @ _ON_THE_GROUND + offset
    return places


def _tops(norths: Array, wests: Array) -> Iterator[Quads]:
    thick = 2 * HALF_WALL
    yield _tinted(
        quads(_raised(norths, (0, WALL_HEIGHT, HALF_WALL)), (1, 0, 0), (0, 0, -thick)), CREAM
    )
    yield _tinted(
        quads(_raised(wests, (-HALF_WALL, WALL_HEIGHT, 1)), (thick, 0, 0), (0, 0, -1)), CREAM
    )


@cache
def _post() -> Quads:
    post = sunlit_box(
        (-HALF_POST, -0.01, -HALF_POST), (HALF_POST, POST_HEIGHT, HALF_POST), Part.POST, SUN
    )
    post["point"][..., 0] *= 0.125  # or its mipmaps would be chosen for a far wider face
    return post


@cache
def _wall_edges(way: int) -> Mesh:
    """The top and foot of the wall that you see from a cell when you look that way."""
    mesh, (dx, dy), reach = MeshBuilder(), WAYS[way], 0.5 - HALF_WALL
    for height in (0, WALL_HEIGHT):
        ends = (
            (0.5 + reach * dx + side * dy, height, 0.5 + reach * dy - side * dx)
            for side in (HALF_POST - 0.5, 0.5 - HALF_POST)
        )
        mesh.stroke(next(ends), next(ends), _INK, ((-dx, 0, -dy),))
    return mesh.build()


@cache
def _post_edges() -> Mesh:
    mesh = MeshBuilder()
    for (dx, dy), (next_dx, next_dy) in pairwise((*WAYS, WAYS[0])):
        x, z = (dx + next_dx) * HALF_POST, (dy + next_dy) * HALF_POST
        top, sides = (x, POST_HEIGHT, z), ((dx, 0, dy), (next_dx, 0, next_dy))
        mesh.stroke((x, 0, z), top, _INK, sides)
        mesh.stroke(
            top,
            ((dx - next_dx) * HALF_POST, POST_HEIGHT, (dy - next_dy) * HALF_POST),
            _INK,
            sides[:1],
        )
    return mesh.build()


def sunlit_box(
    low: tuple[float, float, float], high: tuple[float, float, float], part: Part, top: Colour
) -> Quads:
    made = box(low, high, layer=part, part_at=(0, 0.004), part_size=(1, 0.992))
    made["shade"][:4] = SUNLIGHT[[0, 2, 3, 1], None]
    _tinted(made[4:], top)
    return made


def _tinted(made: Quads, colour: Colour) -> Quads:
    made["point"][..., 2], made["shade"] = Part.PLAIN, colour.rgb
    return made
