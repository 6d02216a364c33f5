"""Draws all of a scene's small meshes in one call for each pass, however many kinds there are."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import chain

import moderngl
import numpy as np
from numpy.typing import NDArray

from engine.render.batches import Draw
from engine.render.gpu import Gpu, quad_indices
from engine.render.passes import STROKES, pass_of_faces, settings_of
from engine.scene.mesh import STROKE, Mesh
from engine.scene.model import INSTANCE, Batch

ROW_BITS, ROWS_ACROSS = 18, 128  # as in merged.glsl
COPIES_UNIT, ROWS_UNIT = 2, 3  # which nothing else binds
MOST_REMEMBERED = 128  # copies of one part, whose indices are kept
FLOATS = INSTANCE.size // 4  # of a copy. Its variant is the last

Block = tuple[tuple[float, ...], NDArray[np.float32]]  # a material's settings, and vertices


def can_merge(batch: Batch) -> bool:
    is_mesh = isinstance(batch.model.shape, Mesh)
    return is_mesh and not (batch.is_scenery or batch.model.material.backdrop)


class Part:
    """One batch's place among the rows."""

    def __init__(self, batch: Batch, mesh: Mesh, first_corner: int, first_stroke: int) -> None:
        self.batch, self.face_pass = batch, pass_of_faces(batch)
        self._faces = np.arange(first_corner, first_corner + len(mesh.faces), dtype=np.uint32)
        self._strokes = quad_indices(len(mesh.strokes) // 4) + np.uint32(4 * first_stroke)
        self._variants = mesh.strokes.view(STROKE)["variant"][::4, 0]
        self.has_faces = len(mesh.faces) > 0
        self._indices: dict[tuple[int, float], tuple[bytes, bytes]] = {}

    def indices(self, copy: int, variant: float) -> tuple[bytes, bytes]:
        """Of one copy's faces and of its strokes."""
        if not (found := self._indices.get((copy, variant))):
            if len(self._indices) >= MOST_REMEMBERED:
                self._indices.clear()
            strokes = self._strokes.compress((self._variants == 0) | (self._variants == variant), 0)
            owner = np.uint32(copy << ROW_BITS)
            found = (self._faces | owner).tobytes(), (strokes | owner).tobytes()
            self._indices[copy, variant] = found
        return found


class Listing:
    """What cameras of some layers draw. It changes only as copies come, go or change variant."""

    def __init__(self, gpu: Gpu) -> None:
        self.indices = gpu.buffer()
        self.faces, self.strokes = (
            gpu.vertex_array(gpu.program(f"merged_{name}"), indices=self.indices)
            for name in ("faces", "strokes")
        )
        for name in "faces", "strokes":
            gpu.program(f"merged_{name}").set(copies=COPIES_UNIT, rows=ROWS_UNIT)
        self.made_for: object = None
        self.runs: dict[int, tuple[int, int]] = {}  # by pass: its indices' number, and the first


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

    def draws(self, layers: int) -> list[tuple[int, Draw]]:
        """Each with its pass."""
        if layers not in self._listings:
            self._listings[layers] = Listing(self._gpu)
        passes = {STROKES, *(part.face_pass for part in self._parts if part.has_faces)}
        return [(which, partial(self._draw, self._listings[layers], which)) for which in passes]

    def send(self, layers: int) -> None:
        """Whatever has changed."""
        if (data := [batch.data for batch in self._batches]) != self._data:
            self._data, copies = data, b"".join(data)
            count = len(copies) // INSTANCE.size
            if count > self._copies.height:
                self._copies = self._texture((FLOATS // 2, 2 * count), 2)
            self._copies.write(copies, viewport=(0, 0, FLOATS // 2, count))
            self._gpu.bytes_uploaded += len(copies)
            self._variants = memoryview(copies).cast("f")[FLOATS - 1 :: FLOATS].tolist()
            self._layout = list(map(len, data)), self._variants
        self._copies.use(COPIES_UNIT)
        if (listing := self._listings[layers]).made_for != self._layout:
            listing.made_for = self._layout
            self._list(listing, layers)

    def _list(self, listing: Listing, layers: int) -> None:
        passes: dict[int, list[bytes]] = defaultdict(list)
        copy, variants = 0, self._variants
        for part in self._parts:
            copies = range(copy, copy := copy + len(part.batch.data) // INSTANCE.size)
            if copies and part.batch.model.material.layers & layers:
                for each in copies:
                    faces, strokes = part.indices(each, variants[each])
                    passes[part.face_pass].append(faces)
                    passes[STROKES].append(strokes)
        listing.runs, first = {}, 0
        for which, runs in passes.items():
            listing.runs[which] = (count := sum(map(len, runs)) // 4), first
            first += count
        self._gpu.fill(listing.indices, b"".join(chain.from_iterable(passes.values())))

    def _draw(self, listing: Listing, which: int) -> None:
        if run := listing.runs.get(which):
            is_strokes = which == STROKES
            (self._strokes if is_strokes else self._faces).use(ROWS_UNIT)
            self._gpu.draw(listing.strokes if is_strokes else listing.faces, run[0], first=run[1])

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
