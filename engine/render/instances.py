import numpy as np

from engine.render.gpu import Gpu
from engine.scene.culling import Culler, boxes
from engine.scene.horizon import Horizon
from engine.scene.model import INSTANCE, Model
from engine.scene.sight import Sight

CROWD = 24  # fewer instances than this are quicker to draw than to cull
_STALE = -1
_LAYOUT = (
    "4f 4f 4f 4f 4f 2f/i",
    ["column_x", "column_y", "column_z", "instance_colour", "instance_accent", "spin_and_variant"],
)


class GpuInstances:
    """The places where a model is shown. Of a crowd, only those in view are uploaded."""

    def __init__(self, gpu: Gpu) -> None:
        self.count = 0
        self.source = (gpu.buffer(), *_LAYOUT)
        self._gpu = gpu
        self._version: int | None = None
        self._culler: Culler | None = None

    def update(self, model: Model, sight: Sight, horizon: Horizon | None) -> None:
        is_new = self._version is None
        if model.version != self._version:
            self._take(model)
        if self._culler and (seen := self._culler.newly_in_view(sight, horizon)) is not None:
            self.count = len(seen)
            self._gpu.fill(self.source[0], self._shown.take(seen[::-1]))
        if is_new and not self.count:
            # Some drivers finish compiling on the first draw, so one of no size is drawn now.
            self._gpu.fill(self.source[0], np.zeros(1, INSTANCE))
            self.count, self._version = 1, _STALE

    def _take(self, model: Model) -> None:
        self._shown, self._version = model.instances[model.shown], model.version
        if len(self._shown) < CROWD:
            self._culler, self.count = None, len(self._shown)
            self._gpu.fill(self.source[0], self._shown)
            return
        places, axes = self._shown["columns"][..., 3], self._shown["columns"][..., :3]
        reach = abs(axes) @ model.reach
        self._culler = Culler(boxes(places - reach, places + reach))
