from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike, NDArray

from engine.render.gpu import Gpu


class GpuIndices:
    """An index buffer that is cut into runs, of which any can be kept, in any order."""

    def __init__(self, gpu: Gpu, indices: NDArray[np.uint32], ends: ArrayLike) -> None:
        self.buffer, self.count = gpu.buffer(indices), len(indices)
        self._gpu = gpu
        data, cuts = indices.tobytes(), (np.append(0, ends) * indices.itemsize).tolist()
        self._runs = [data[start:end] for start, end in pairwise(cuts)]

    def keep(self, runs: NDArray[np.intp]) -> None:
        data = b"".join(map(self._runs.__getitem__, runs.tolist()))
        self._gpu.fill(self.buffer, data)
        self.count = len(data) // 4
