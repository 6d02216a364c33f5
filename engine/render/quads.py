from typing import Any

import moderngl
from numpy.typing import NDArray

from engine.render.gpu import Gpu, quad_indices


class GpuQuads:
    """Rows that a shader makes into a quad each, by `gl_VertexID & 3`.

    Four copies of a row cost a software renderer far less than one instance of it.
    """

    def __init__(self, gpu: Gpu, corners: moderngl.Buffer) -> None:
        self.indices, self.index_count = gpu.buffer(), 0
        self._gpu = gpu
        self._corners = corners
        self._quads_indexed = 0

    def fill(self, rows: NDArray[Any]) -> None:
        self._gpu.fill(self._corners, rows.repeat(4, axis=0))
        self.index_count = 6 * len(rows)
        if len(rows) > self._quads_indexed:
            self._quads_indexed = 2 * len(rows)
            self._gpu.fill(self.indices, quad_indices(self._quads_indexed))
