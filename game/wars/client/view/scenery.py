"""The arena itself, put together from its parts, under its sky and with its dust."""

from collections.abc import Iterator
from functools import cache, lru_cache, partial
from itertools import pairwise
from weakref import WeakKeyDictionary

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from engine import Particles, Scene
from engine.scene.mesh import Mesh, in_one_piece, merged
from engine.scene.model import Material, Model
from game.common.batch import Array
from game.wars.client.themes import theme_of
from game.wars.client.view.architecture import Span
from game.wars.client.view.decor import SIDES, Decor
from game.wars.client.view.props import POOL
from game.wars.client.view.sky import sky_mesh
from game.wars.rules.arena import IN_VIEW_BIT, Arena
from game.wars.rules.optics import OPEN, PILLAR, WALL

SKY = Material(backdrop=True, fog=0)
MOST_DUST = 900
OVERHEAD = 3  # squares more from which a span shows, over the walls
NARROW = 3  # squares. Wider spans all run east and west, or they would cross
SIGHT_MARGIN = 4  # squares, for a sliver of wall or a crown that shows where its square does not

_MESHES = WeakKeyDictionary[Arena, Mesh]()


def building(arena: Arena) -> Iterator[None]:
    """Makes the meshes that `arena_scene` will find ready, a little at each step."""
    sky_mesh((arena.width / 2, arena.height / 2), theme_of(arena))
    yield
    if arena not in _MESHES:
        yield from _building_mesh(arena)


def arena_scene(arena: Arena) -> Scene:
    theme, width, height = theme_of(arena), arena.width, arena.height
    scene, sky = Scene(Decor(theme).fog), sky_mesh((width / 2, height / 2), theme)
    scene.bloom, scene.mirror, scene.is_varied = 1.25, 0.8, True
    scene.add(Model(sky, SKY))  # quicker to draw whole than to cull
    scene.add_scenery(arena_mesh(arena))
    if Decor(theme).built.paving:
        scene.add(Model(paving_mesh(arena), POOL))  # as light, so that a reflection shows through
    count, life, random = min(width * height, MOST_DUST), 9.0, np.random.default_rng(0)
    scene.add_particles(Particles(count, loop=life)).emit(
        count,
        origin=random.uniform((1, 0, 1), (width - 2, 0.7, height - 2), (count, 3)),
        velocity=random.uniform((-0.03, 0.02, -0.03), (0.03, 0.08, 0.03), (count, 3)),
        born=random.uniform(-life, 0, count),
        life=life,
        colour=theme.edge.dimmed(0.6),
        size=0.016,
    )
    return scene


def arena_mesh(arena: Arena) -> Mesh:
    for _ in _building_mesh(arena) if arena not in _MESHES else ():
        pass
    return _MESHES[arena]


def _building_mesh(arena: Arena) -> Iterator[None]:
    decor = Decor(theme_of(arena))
    pillar, tile, kinds = decor.pillar_mesh(), decor.tile_mesh(), arena.kinds.T
    floor = np.argwhere(kinds == OPEN).tolist()
    sight = sight_ranges(arena).T

    def placed(
        mesh: Mesh, x: int, z: int, east: float = 0, south: float = 0, further: float = 0
    ) -> Mesh:
        """Walls hide most of a maze, so a part is drawn only from as far as it can be seen."""
        part = mesh.moved(x + east, z + south)
        part.pieces["within"] = np.minimum(part.pieces["within"], sight[x, z] + further)
        return part

    parts = [placed(pillar, x, z) for x, z in np.argwhere(kinds == PILLAR).tolist()]
    parts += [tile.moved(x, z) for x, z in floor if (x + z) % 2 == 0]  # which outlines them all
    bays, panel = decor.built.bays, cache(decor.wall_panel_mesh)
    for normal in SIDES:
        yield
        east, south = int(normal[0]), int(normal[2])
        for x, z in floor:
            if kinds[x - east, z - south] == WALL:
                left, wall_to_left = (x - south, z + east), (x - south - east, z + east - south)
                ends_wall = bool(kinds[left] == WALL or kinds[wall_to_left] != WALL)
                mesh = panel(normal, ends_wall, bays[(x * south - z * east) % len(bays)])
                parts.append(placed(mesh, x, z, -east / 2, -south / 2))
    yield
    if span := decor.built.span:
        across = cache(partial(decor.span_mesh, span))
        for row, first, width in spanned(arena.kinds, span):
            middle, off = first + width // 2, (width % 2 - 1) / 2
            parts.append(placed(across(SIDES[0], width), middle, row, off, 0, OVERHEAD))
        for column, first, width in spanned(kinds, span._replace(widest=min(span.widest, NARROW))):
            middle, off = first + width // 2, (width % 2 - 1) / 2
            parts.append(placed(across(SIDES[1], width), column, middle, 0, off, OVERHEAD))
    yield
    _MESHES[arena] = merged(parts)
    yield


@lru_cache(maxsize=2)
def paving_mesh(arena: Arena) -> Mesh:
    slabs = Decor(theme_of(arena)).paving_mesh()
    squares = np.argwhere(arena.is_open.T).tolist()
    return in_one_piece(merged([slabs.moved(x, z) for x, z in squares if (x + z) % 2 == 0]))


def spanned(kinds: Array, span: Span) -> Iterator[tuple[int, int, int]]:
    """The row, first square and width of each stretch from wall to wall that has a span."""
    for row, squares in enumerate(kinds):
        for before, after in pairwise((squares == WALL).nonzero()[0].tolist()):
            width = after - before - 1
            is_doorway = width == 1 and not (kinds[[row - 1, row + 1], before] == WALL).any()
            if is_doorway or (0 < width <= span.widest and row % span.every == 0):
                yield row, before + 1, width


def sight_ranges(arena: Arena) -> Array:
    """(height, width): from how far each square or any beside it can be seen."""
    farthest, (x, y) = np.zeros(arena.squares, np.int16), arena.places.astype(np.int16)
    for viewers in np.array_split(np.arange(arena.squares), 1 + arena.squares // 128):
        views = np.bitwise_or.reduce(arena.views.reshape(-1, 4, arena.squares)[viewers], axis=1)
        squared = (x - x[viewers, None]) ** 2 + (y - y[viewers, None]) ** 2
        farthest = np.maximum(farthest, (squared * (views & IN_VIEW_BIT > 0)).max(axis=0))
    ranges = np.zeros((arena.height + 2, arena.width + 2))
    ranges[y + 1, x + 1] = np.sqrt(farthest) + SIGHT_MARGIN
    nearby: Array = sliding_window_view(ranges, (3, 3)).max(axis=(2, 3))
    return nearby
