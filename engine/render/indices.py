import numpy as np
from numpy.typing import NDArray

from engine.render.gpu import Gpu
from engine.scene.culling import Survey
from engine.scene.parts import Parts
from engine.scene.sight import Sight


class GpuIndices:
    """An index buffer with a row for each part, which can be cut down to the parts in view."""

    def __init__(self, gpu: Gpu, rows: NDArray[np.uint32], parts: Parts) -> None:
        self.buffer, self.count = gpu.buffer(rows), rows.size
        self._gpu = gpu
        self._rows = rows
        self._parts = parts
        self._kept: bytes | None = None

    def cull(self, pieces: Survey, sight: Sight) -> None:
        rows = self._rows.take(self._parts.in_view(pieces, sight), axis=0)
        if (kept := rows.tobytes()) != self._kept:
            self._gpu.fill(self.buffer, kept)
            self._kept, self.count = kept, rows.size
