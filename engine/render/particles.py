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
        self._drift: _Drift | None = None
        self._state: object = None
        self._sight: Sight | None = None
        layout = "4f 4f 4f/i" if particles.look is Look.SHARD else "4f 4f 4f"
        self._source = (self._buffer, layout, _ATTRIBUTES)
        self._vertices = gpu.vertex_array(self._program, self._source)

    def draw_for(self, particles: Particles, sight: Sight, horizon: Horizon | None) -> Draw:
        anchor = particles.parent.world_position if particles.parent else (0, 0, 0)
        rules = particles.gravity, particles.drag, particles.loop, particles.loop_time
        if (state := (particles.emitted, anchor, rules)) != self._state or sight is not self._sight:
            self._state, self._sight = state, sight
            uniforms = {"flight_rules": rules, "anchor": anchor}
            self._draw = Draw(
                PARTICLES, self._program, uniforms, *self._shapes(particles, sight, horizon)
            )
        return self._draw

    def _shapes(
        self, particles: Particles, sight: Sight, horizon: Horizon | None
    ) -> tuple[moderngl.VertexArray, int, int, int]:
        """With their numbers of vertices and instances, and their mode."""
        pool = particles.pool[: max(particles.emitted, 1)]
        if particles.emitted != self._emitted:
            self._emitted, self._drift = particles.emitted, None
            self._gpu.fill(self._buffer, particles.pool)
        if particles.look is Look.SHARD:
            return self._vertices, 3, len(pool), moderngl.TRIANGLES
        drifts = particles.loop and not (particles.gravity or particles.parent)
        if drifts and (sight.has_settled or len(pool) >= THRONG):
            self._drift = self._drift or _Drift(self._gpu, self._program, self._source, pool)
            return *self._drift.in_view(sight, horizon), 1, moderngl.POINTS
        return self._vertices, len(pool), 1, moderngl.POINTS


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
