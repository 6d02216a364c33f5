"""Particles. Each is written once, when it is emitted, and the GPU moves it from then on."""

import math
from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from engine.colour import colours_of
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
        batch = np.empty(count, PARTICLE)
        given = {"origin": origin, "velocity": velocity, "born": born, "size": size}
        for name, numbers in given.items():
            batch[name] = all_finite(name, numbers)
        batch["colour"], batch["life"] = colours_of(colour)[..., :3], life
        if np.isnan(batch["life"]).any():
            raise ValueError("life must be a number of seconds")
        self.pool[(self.emitted + np.arange(count)) % len(self.pool)] = batch
        self.emitted += count
        last_death = (
            math.inf if self.loop else float((batch["born"] + batch["life"]).max(initial=0))
        )
        self.alive_until = max(self.alive_until, last_death)
