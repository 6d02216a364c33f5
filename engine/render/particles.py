"""A pool of particles on the GPU."""

from collections.abc import Mapping

import moderngl
import numpy as np

from engine.render.gpu import Gpu, Program, Source
from engine.render.indices import GpuIndices
from engine.render.passes import PARTICLES, Draw
from engine.scene.culling import Boxes, Culler
from engine.scene.horizon import Array, Horizon
from engine.scene.particles import Look, Particles
from engine.scene.parts import Parts
from engine.scene.sight import Sight

THRONG = 4000  # fewer than this are quicker to draw than to cull, while the eye moves
BUNCH_SIDE = 0.4
_ATTRIBUTES = ["origin_and_birth", "velocity_and_life", "colour_and_size"]


class GpuParticles:
    def __init__(self, gpu: Gpu, programs: Mapping[str, Program], particles: Particles) -> None:
        self._gpu = gpu
        self._program = programs[particles.look.value]
        self._buffer = gpu.buffer(particles.pool)
        self._emitted = -1
        self._state: object = None
        self._sight: Sight | None = None
        layout = "4f 4f 4f/i" if particles.look is Look.SHARD else "4f 4f 4f"
        self._source = (self._buffer, layout, _ATTRIBUTES)
        self._vertices = gpu.vertex_array(self._program, self._source)

    def draw_for(self, particles: Particles, sight: Sight, horizon: Horizon | None) -> Draw:
        anchor = particles.parent.world_position if particles.parent else (0, 0, 0)
        rules = particles.gravity, particles.drag, particles.loop, particles.loop_time
        if (state := (particles.emitted, anchor, rules)) != self._state or sight is not self._sight:
            if particles.emitted != self._emitted:
                self._take(particles)
            self._state, self._sight = state, sight
            drawing = PARTICLES, self._program, {"flight_rules": rules, "anchor": anchor}
            if self._drift and (sight.has_settled or self._count >= THRONG):
                self._draw = Draw(
                    *drawing, *self._drift.in_view(sight, horizon), mode=moderngl.POINTS
                )
            elif particles.look is Look.SHARD:
                self._draw = Draw(*drawing, self._vertices, 3, self._count)
            else:
                self._draw = Draw(*drawing, self._vertices, self._count, mode=moderngl.POINTS)
        return self._draw

    def _take(self, particles: Particles) -> None:
        self._emitted = particles.emitted
        self._count = max(min(particles.emitted, len(particles.pool)), 1)
        self._gpu.fill(self._buffer, particles.pool)
        self._drift = None
        drifts = particles.loop and not (particles.gravity or particles.parent)
        if drifts and particles.look is not Look.SHARD:
            pool = particles.pool[: self._count]
            self._drift = _Drift(self._gpu, self._program, self._source, pool)


class _Drift:
    """Points that go in straight lines for ever, and so can be culled by their paths."""

    def __init__(self, gpu: Gpu, program: Program, source: Source, pool: Array) -> None:
        ends = pool["origin"], pool["origin"] + pool["velocity"] * pool["life"][:, None]
        low = np.minimum(*ends) - pool["size"][:, None]
        high = np.maximum(*ends) + pool["size"][:, None]
        squares = ((low + high)[:, ::2] // (2 * BUNCH_SIDE)).astype(int) @ (1 << 20, 1)
        order = squares.argsort().astype(np.uint32)
        low, high = low[order], high[order]
        _, firsts, counts = np.unique(squares[order], return_index=True, return_counts=True)
        paths = Boxes.between(low, high)
        parts = Parts(
            firsts + counts,
            lambda chosen, _: (np.ones(len(chosen), bool), paths.only(chosen)),
            farthest_first=False,
        )
        self._bunches = Culler(
            Boxes.between(np.minimum.reduceat(low, firsts), np.maximum.reduceat(high, firsts))
        )
        self._indices = GpuIndices(gpu, order, parts)
        self._vertices = gpu.vertex_array(program, source, indices=self._indices.buffer)

    def in_view(self, sight: Sight, horizon: Horizon | None) -> tuple[moderngl.VertexArray, int]:
        self._indices.cull(self._bunches.survey(sight.eye, horizon), sight)
        return self._vertices, self._indices.count
