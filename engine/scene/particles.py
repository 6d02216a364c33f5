"""Particles. Each is written once, when it is emitted, and the GPU moves it from then on."""

import math
from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from engine.colour import Colour, colours_of
from engine.scene.model import EVERY_LAYER
from engine.scene.vector import all_finite

PARTICLE = np.dtype(
    [
        ("origin", "f4", 3),
        ("born", "f4"),
        ("velocity", "f4", 3),
        ("life", "f4"),
        ("colour", "f4", 3),
        ("size", "f4"),
    ]
)


# A spark is a soft point of light, a shard a tumbling triangle, and a ball solid and shiny.
Look = Literal["spark", "shard", "ball"]


class Particles:
    """A fixed pool, in which the newest replace the oldest. They bounce on the plane y = 0."""

    def __init__(
        self,
        capacity: int,
        look: Look = "spark",
        *,
        gravity: float = 0,
        drag: float = 0,
        loop: float = 0,
        layers: int = EVERY_LAYER,
    ) -> None:
        """`drag` is the rate at which speed decays. Each is born again every `loop` seconds."""
        if look not in get_args(Look):
            raise ValueError(f"look must be one of {get_args(Look)}, not {look!r}")
        self.look, self.layers, self.loop = look, layers, loop
        self.physics = gravity, drag, loop
        self.pool = np.zeros(capacity, PARTICLE)
        self.emitted = 0
        self.alive_until = -math.inf

    def clear(self) -> None:
        self.pool["life"] = 0
        self.alive_until = -math.inf

    def emit(
        self,
        count: int,
        *,
        origin: ArrayLike,
        velocity: ArrayLike,
        born: ArrayLike,
        life: ArrayLike,
        colour: ArrayLike,
        size: ArrayLike,
    ) -> None:
        """Each argument is one value for all, or one for each. `born` may be in the future."""
        rows = np.empty((count, PARTICLE.itemsize // 4), np.float32)  # quicker to fill than fields
        rows[:, :3], rows[:, 3], rows[:, 4:7], rows[:, 11] = origin, born, velocity, size
        rows[:, 7], rows[:, 8:11] = life, _rgb_of(colour)
        if not np.isfinite(rows).all():
            given = {"origin": origin, "velocity": velocity, "born": born, "size": size}
            for name, numbers in given.items():
                all_finite(name, numbers)
            if np.isnan(rows[:, 7]).any():
                raise ValueError("life must be a number of seconds")
        pool = self.pool.view(np.float32).reshape(len(self.pool), -1)
        if (first := self.emitted % len(pool)) + count <= len(pool):
            pool[first : first + count] = rows
        else:
            pool[(first + np.arange(count)) % len(pool)] = rows
        self.emitted += count
        last_death = math.inf if self.loop else float((rows[:, 3] + rows[:, 7]).max(initial=0))
        self.alive_until = max(self.alive_until, last_death)


def _rgb_of(colour: ArrayLike) -> ArrayLike:
    return Colour.of(colour).rgb if isinstance(colour, Colour) else colours_of(colour)[..., :3]
