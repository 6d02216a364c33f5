"""A pool of particles on the GPU."""

from collections.abc import Mapping

import moderngl

from engine.render.gpu import Gpu, Program
from engine.scene.particles import Look, Particles

_ATTRIBUTES = ["origin_and_birth", "velocity_and_life", "colour_and_size"]


class GpuParticles:
    def __init__(self, gpu: Gpu, programs: Mapping[str, Program], particles: Particles) -> None:
        self._gpu = gpu
        self._program = programs[particles.look.value]
        self._buffer = gpu.buffer(particles.pool)
        self._emitted = particles.emitted
        layout = "4f 4f 4f/i" if particles.look is Look.SHARD else "4f 4f 4f"
        self._vertices = gpu.vertex_array(self._program, (self._buffer, layout, _ATTRIBUTES))

    def draw(self, particles: Particles) -> None:
        if particles.emitted != self._emitted:
            self._gpu.fill(self._buffer, particles.pool)
            self._emitted = particles.emitted
        self._program.set(
            gravity=particles.gravity,
            drag=particles.drag,
            looping=particles.loop,
            loop_time=particles.loop_time,
            anchor=particles.parent.world_position if particles.parent else (0, 0, 0),
        )
        count = max(min(particles.emitted, len(particles.pool)), 1)
        if particles.look is not Look.SHARD:
            self._gpu.draw(self._vertices, count, mode=moderngl.POINTS)
        else:
            self._gpu.draw(self._vertices, 3, instances=count)
