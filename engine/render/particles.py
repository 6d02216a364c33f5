"""A pool of particles on the GPU."""

from collections.abc import Mapping

import moderngl
import numpy as np

from engine.render.gpu import Gpu, Program
from engine.scene.culling import Culler, Sight, boxes
from engine.scene.horizon import Horizon
from engine.scene.particles import Look, Particles

THRONG = 4000  # fewer than this are quicker to draw than to cull
_ATTRIBUTES = ["origin_and_birth", "velocity_and_life", "colour_and_size"]


class GpuParticles:
    def __init__(self, gpu: Gpu, programs: Mapping[str, Program], particles: Particles) -> None:
        self._gpu = gpu
        self._program = programs[particles.look.value]
        self._buffer = gpu.buffer(particles.pool)
        self._emitted = -1
        self._bunches: list[bytes] = []
        self._in_view: list[int] | None = None
        layout = "4f 4f 4f/i" if particles.look is Look.SHARD else "4f 4f 4f"
        self._vertices = gpu.vertex_array(self._program, (self._buffer, layout, _ATTRIBUTES))

    def draw(self, particles: Particles, sight: Sight, horizon: Horizon | None) -> None:
        if particles.emitted != self._emitted:
            self._take(particles)
        if self._culler:
            in_view = self._culler.in_view(sight, horizon).tolist()
            if in_view != self._in_view:
                self._in_view, data = in_view, b"".join([self._bunches[bunch] for bunch in in_view])
                self._count = len(data) // particles.pool.itemsize
                self._gpu.fill(self._buffer, data)
        self._program.set(
            flight_rules=(particles.gravity, particles.drag, particles.loop, particles.loop_time),
            anchor=particles.parent.world_position if particles.parent else (0, 0, 0),
        )
        if particles.look is Look.SHARD:
            self._gpu.draw(self._vertices, 3, instances=self._count)
        else:
            self._gpu.draw(self._vertices, self._count, mode=moderngl.POINTS)

    def _take(self, particles: Particles) -> None:
        """A throng that drifts in straight lines for ever is cut into bunches, a square each."""
        self._emitted, self._count = (
            particles.emitted,
            max(min(particles.emitted, len(particles.pool)), 1),
        )
        self._culler: Culler | None = None
        if self._count < THRONG or not particles.loop or particles.gravity or particles.parent:
            self._gpu.fill(self._buffer, particles.pool)
            return
        pool = particles.pool[: self._count]
        drift = pool["velocity"] * pool["life"][:, None]
        squares = np.floor(pool["origin"] + drift / 2).astype(int) @ (1 << 40, 1 << 20, 1)
        order = squares.argsort()
        pool, drift, firsts = (
            pool[order],
            drift[order],
            np.unique(squares[order], return_index=True)[1],
        )
        low = pool["origin"] + np.minimum(drift, 0) - pool["size"][:, None]
        high = pool["origin"] + np.maximum(drift, 0) + pool["size"][:, None]
        self._culler = Culler(
            boxes(np.minimum.reduceat(low, firsts), np.maximum.reduceat(high, firsts))
        )
        self._bunches = [bunch.tobytes() for bunch in np.split(pool, firsts[1:])]
        self._in_view = None
