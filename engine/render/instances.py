import numpy as np

from engine.render.gpu import Gpu
from engine.scene.culling import Boxes, Culler, Survey
from engine.scene.horizon import Array, Horizon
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
        self.version: int | None = None  # of the model
        self._gpu = gpu
        self._culler: Culler | None = None

    def update(self, model: Model, sight: Sight, horizon: Horizon | None) -> None:
        is_new = self.version is None
        if model.version != self.version:
            self._take(model)
        if self._culler:
            self._show_some(self._culler.survey(sight.eye, horizon), sight)
        if is_new and not self.count:
            # Some drivers finish compiling on the first draw, so one of no size is drawn now.
            self._show(np.zeros(1, INSTANCE))
            self.version = _STALE

    def _show_some(self, survey: Survey, sight: Sight) -> None:
        self._show(self._shown.take(survey.in_view(sight)[::-1]))

    def _show(self, instances: Array) -> None:
        self.count = len(instances)
        self._gpu.fill(self.source[0], instances)

    def _take(self, model: Model) -> None:
        self._shown, self.version = model.instances[model.shown], model.version
        if len(self._shown) < CROWD:
            self._culler = None
            self._show(self._shown)
            return
        places, axes = self._shown["columns"][..., 3], self._shown["columns"][..., :3]
        reach = abs(axes) @ model.reach
        self._culler = Culler(Boxes.between(places - reach, places + reach))
