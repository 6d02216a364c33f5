"""What every kind of model has on the GPU."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from engine.render.instances import GpuInstances
from engine.render.passes import Draw
from engine.scene.horizon import Horizon
from engine.scene.model import Model
from engine.scene.sight import Sight


class Uploaded(ABC):
    """Its draws hold good for as long as the model's version and the sight stay the same."""

    instances: GpuInstances
    draws: Sequence[Draw] = ()
    sight: Sight | None = None
    horizon: Horizon | None = None  # that it makes, if it is scenery with blocks

    def update(self, model: Model, sight: Sight, horizon: Horizon | None) -> None:
        self.instances.update(model, sight, horizon)
        self.draws, self.sight = self._draws_for(sight), sight

    @abstractmethod
    def _draws_for(self, sight: Sight) -> Sequence[Draw]: ...
