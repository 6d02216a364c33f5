from engine.render.gpu import Gpu
from engine.scene.model import Model

_LAYOUT = (
    "4f 4f 4f 4f 4f 2f/i",
    ["column_x", "column_y", "column_z", "instance_colour", "instance_accent", "spin_and_variant"],
)


class GpuInstances:
    """The places where a model is shown."""

    def __init__(self, gpu: Gpu) -> None:
        self.count = 0
        self.source = (gpu.buffer(), *_LAYOUT)
        self._gpu = gpu
        self._version = -1

    def update(self, model: Model) -> None:
        if model.version != self._version:
            shown = model.instances[model.shown]
            self._gpu.fill(self.source[0], shown)
            self.count, self._version = len(shown), model.version
