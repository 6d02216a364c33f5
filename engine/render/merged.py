"""Draws all of a scene's small meshes in one call for each pass, however many kinds there are."""

from collections.abc import Callable, Sequence
from functools import partial

import moderngl
import numpy as np
from numpy.typing import NDArray

from engine.render.gpu import Gpu, quad_indices
from engine.render.passes import STROKES, pass_of_faces, settings_of
from engine.scene.mesh import STROKE, Mesh
from engine.scene.model import INSTANCE, Batch

ROW_BITS, ROWS_ACROSS = 18, 128  # as in merged.glsl
FLOATS = INSTANCE.size // 4  # of a copy. Its variant is the last

Indices = NDArray[np.uint32]
Block = tuple[tuple[float, ...], NDArray[np.float32]]  # a material's settings, and vertices
Draws = list[tuple[int, Callable[..., None]]]  # each with its pass


def can_merge(batch: Batch) -> bool:
    is_mesh = isinstance(batch.model.shape, Mesh)
    return is_mesh and not (batch.is_scenery or batch.model.material.backdrop)


class Part:
    """One batch's place among the rows."""

    def __init__(self, batch: Batch, mesh: Mesh, first_corner: int, first_stroke: int) -> None:
        self.batch, self.face_pass = batch, pass_of_faces(batch)
        self.faces = np.arange(first_corner, first_corner + len(mesh.faces), dtype=np.uint32)
        self._strokes = quad_indices(len(mesh.strokes) // 4) + np.uint32(4 * first_stroke)
        self._variants = mesh.strokes.view(STROKE)["variant"][::4, 0]
        self._by_variant: dict[float, Indices] = {}

    def strokes(self, variant: float) -> Indices:
        if variant not in self._by_variant:
            is_wanted = (self._variants == 0) | (self._variants == variant)
            self._by_variant[variant] = self._strokes[is_wanted].ravel()
        return self._by_variant[variant]


class Listing:
    """What cameras of some layers draw. It changes only as copies come, go or change variant."""

    def __init__(self, gpu: Gpu) -> None:
        self.indices = gpu.buffer()
        self.faces, self.strokes = (
            gpu.vertex_array(gpu.program(f"merged_{name}"), indices=self.indices)
            for name in ("faces", "strokes")
        )
        for name in "faces", "strokes":
            gpu.program(f"merged_{name}").set(rows=1)
        self.made_for: object = None
        self.draws: Draws = []


class GpuMerged:
    def __init__(self, gpu: Gpu, batches: Sequence[Batch]) -> None:
        self._gpu, self.batch_count = gpu, len(batches)
        self.others = [batch for batch in batches if not can_merge(batch)]
        self._batches = [batch for batch in batches if can_merge(batch)]
        self._parts: list[Part] = []
        faces: list[Block] = []
        strokes: list[Block] = []
        for batch in self._batches:
            mesh, settings = batch.model.shape, settings_of(batch.model.material)
            assert isinstance(mesh, Mesh)
            self._parts.append(Part(batch, mesh, _rows_in(faces), _rows_in(strokes) // 2))
            faces.append((settings, mesh.faces))
            strokes.append((settings, mesh.strokes[::2]))
        self._faces, self._strokes = self._texture_of(faces, 3), self._texture_of(strokes, 8)
        self._copies = self._texture((FLOATS // 2, 256), 2)
        self._data: list[bytes | memoryview] = []
        self._listings: dict[int, Listing] = {}

    def draws(self, layers: int) -> Draws:
        """Sends whatever has changed."""
        if (data := [batch.data for batch in self._batches]) != self._data:
            self._data, copies = data, b"".join(data)
            count = len(copies) // INSTANCE.size
            if count > self._copies.height:
                self._copies = self._texture((FLOATS // 2, 2 * count), 2)
            self._copies.write(copies, viewport=(0, 0, FLOATS // 2, count))
            self._gpu.bytes_uploaded += len(copies)
            self._variants = memoryview(copies).cast("f")[FLOATS - 1 :: FLOATS].tolist()
            self._layout = list(map(len, data)), self._variants
        listing = self._listings.get(layers) or self._listings.setdefault(
            layers, Listing(self._gpu)
        )
        if listing.made_for != self._layout:
            listing.made_for = self._layout
            self._list(listing, layers)
        return listing.draws

    def _list(self, listing: Listing, layers: int) -> None:
        passes: dict[int, list[tuple[int, Indices]]] = {STROKES: []}
        copy = 0
        for part in self._parts:
            copies = range(copy, copy := copy + len(part.batch.data) // INSTANCE.size)
            if copies and part.batch.model.material.layers & layers:
                passes[STROKES] += [(each, part.strokes(self._variants[each])) for each in copies]
                if len(part.faces):
                    passes.setdefault(part.face_pass, []).extend(
                        (each, part.faces) for each in copies
                    )
        listing.draws, first = [], 0
        for which, runs in passes.items():
            count = sum([len(run) for _, run in runs])
            sources = (
                (listing.strokes, self._strokes)
                if which == STROKES
                else (listing.faces, self._faces)
            )
            listing.draws.append((which, partial(self._draw, *sources, count, first)))
            first += count
        if first:
            owners, rows = zip(*(run for runs in passes.values() for run in runs), strict=True)
            indices = (np.array(owners, np.uint32) << ROW_BITS).repeat(list(map(len, rows)))
            self._gpu.fill(listing.indices, indices | np.concatenate(rows))

    def _draw(
        self,
        vertices: moderngl.VertexArray,
        rows: moderngl.Texture,
        count: int,
        first: int,
        *_: object,
    ) -> None:
        self._copies.use(0)
        rows.use(1)
        self._gpu.draw(vertices, count, first=first)

    def _texture_of(self, blocks: list[Block], texels: int) -> moderngl.Texture:
        """A row for each vertex, which begins with its material's settings."""
        lines = _rows_in(blocks) // ROWS_ACROSS + 1
        rows, first = np.zeros((lines * ROWS_ACROSS, 4 * texels), np.float32), 0
        for settings, vertices in blocks:
            own = rows[first : (first := first + len(vertices))]
            own[:, :4], own[:, 4 : 4 + vertices.shape[1]] = settings, vertices
        texture = self._texture((ROWS_ACROSS * texels, lines), 4)
        texture.write(rows)
        return texture

    def _texture(self, size: tuple[int, int], components: int) -> moderngl.Texture:
        texture = self._gpu.context.texture(size, components, dtype="f4")
        texture.filter = moderngl.NEAREST, moderngl.NEAREST
        return texture


def _rows_in(blocks: list[Block]) -> int:
    return sum(len(vertices) for _, vertices in blocks)
