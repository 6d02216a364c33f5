"""Particles. Each is written once, when it is emitted, and the GPU moves it from then on."""

import math
from enum import Enum
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from engine.scene.model import EVERY_LAYER
from engine.scene.node import Node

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


class Look(Enum):
    SPARK = "spark"  # a soft point of light
    SHARD = "shard"  # a tumbling triangle
    BALL = "ball"  # solid and shiny, so it shows against a bright sky


class Particles:
    """A fixed pool, in which the newest replace the oldest. They bounce on the plane y = 0."""

    def __init__(
        self, capacity: int, look: Look, gravity: float = 0, drag: float = 0, loop: bool = False
    ) -> None:
        self.look = look
        self.gravity = gravity
        self.drag = drag  # the rate, a second, at which sideways speed decays
        self.loop = loop  # each is born again when it dies
        self.loop_time = 0.0  # if not 0, each is born again after this long instead
        self.layers = EVERY_LAYER
        self.parent: Node | None = None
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
        batch["origin"], batch["velocity"], batch["colour"] = origin, velocity, colour
        batch["born"], batch["life"], batch["size"] = born, life, size
        self.pool[(self.emitted + np.arange(count)) % len(self.pool)] = batch
        self.emitted += count
        last_death = math.inf if self.loop else float((batch["born"] + batch["life"]).max())
        self.alive_until = max(self.alive_until, last_death)


class Emitter(Particles):
    """After its start delay, it plays the same pool again in every loop time."""

    def __init__(
        self,
        look: Look,
        *,
        start_delay: float,
        loop_time: float,
        delay: NDArray[Any],
        **particles: ArrayLike,
    ) -> None:
        """There is a particle for each `delay`. Their other values are as for `emit`."""
        super().__init__(len(delay), look, loop=True)
        self.loop_time = loop_time
        self.emit(len(delay), born=start_delay + delay, **particles)
