"""A pool of particles on the GPU."""

import moderngl

from engine.render.gpu import Gpu
from engine.scene.particles import Particles

_ATTRIBUTES = ["origin_and_birth", "velocity_and_life", "colour_and_size"]
# The rest are points. GL drops a point whose centre leaves the view, which a large one shows.
_CORNERS = {"shard": 3, "ball": 4}


class GpuParticles:
    def __init__(self, gpu: Gpu, particles: Particles) -> None:
        self._gpu = gpu
        self._program = gpu.program(particles.look)
        self._buffer = gpu.buffer(particles.pool)
        self._emitted = particles.emitted
        layout = "4f 4f 4f/i" if particles.look in _CORNERS else "4f 4f 4f"
        self._vertices = gpu.vertex_array(self._program, (self._buffer, layout, _ATTRIBUTES))

    def draw(self, particles: Particles) -> None:
        if particles.emitted != self._emitted:
            self._emitted = particles.emitted
            self._gpu.fill(self._buffer, particles.pool)
        self._program.set(physics=particles.physics)
        count = min(particles.emitted or 1, len(particles.pool))
        if corners := _CORNERS.get(particles.look):
            self._gpu.draw(self._vertices, corners, count, moderngl.TRIANGLE_STRIP)
        else:
            self._gpu.draw(self._vertices, count, 1, moderngl.POINTS)
