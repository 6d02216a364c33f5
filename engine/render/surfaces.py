"""Textures and textured models on the GPU."""

import math
from collections.abc import Mapping
from weakref import WeakKeyDictionary

import moderngl
import numpy as np

from engine.render.gpu import Gpu, Program, quad_indices
from engine.render.instances import GpuInstances
from engine.render.passes import Draws, pass_of
from engine.scene.mesh import Vec3
from engine.scene.model import Model
from engine.scene.surface import Surface
from engine.scene.texture import Texels, Texture

_VERTEX = ("3f 3f 3f 3f 4f", ["position", "texture_point", "normal", "tangent", "shade_and_glow"])


class GpuTextures:
    """Uploads each texture when it is first used."""

    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._arrays: WeakKeyDictionary[Texture, list[moderngl.TextureArray]] = WeakKeyDictionary()
        # It would triple a software renderer's frame.
        self._anisotropy = 1.0 if gpu.is_software else 8.0

    def arrays_of(self, texture: Texture) -> list[moderngl.TextureArray]:
        if texture not in self._arrays:
            # Stacking frees the separate layers, so the driver's copy can reuse their memory.
            stacks = [
                np.stack(kind)
                for kind in zip(*texture.make_layers(), strict=True)
                if kind[0] is not None
            ]
            self._arrays[texture] = [
                self._upload(stacks.pop(0), texture) for _ in range(len(stacks))
            ]
        return self._arrays[texture]

    def _upload(self, stack: Texels, texture: Texture) -> moderngl.TextureArray:
        layers, rows, columns, _ = stack.shape
        array: moderngl.TextureArray
        array = self._gpu.context.texture_array((columns, rows, layers), 4, stack)
        self._gpu.bytes_uploaded += stack.nbytes
        if texture.mipmapped:
            array.build_mipmaps()
        array.repeat_x = array.repeat_y = texture.repeats
        array.anisotropy = self._anisotropy
        return array


class GpuSurface:
    def __init__(
        self, gpu: Gpu, programs: Mapping[str, Program], textures: GpuTextures, model: Model
    ) -> None:
        surface = model.mesh
        assert isinstance(surface, Surface)
        self.material = model.material
        self._pass = pass_of(model.material)
        self.instances = GpuInstances(gpu)
        self._gpu = gpu
        self._arrays = textures.arrays_of(surface.texture)
        self._program = programs["relief" if len(self._arrays) == 2 else "textured"]
        self._centres = surface.quads["position"].mean(axis=1)
        self._corners = quad_indices(len(surface.quads))
        self._indices = gpu.buffer(self._corners)
        self._sorted_for: tuple[int, int] | None = None
        vertices = (gpu.buffer(surface.quads), *_VERTEX)
        self._vertices = gpu.vertex_array(
            self._program, vertices, self.instances.source, indices=self._indices
        )

    def sort(self, eye: Vec3) -> None:
        """Solid quads go nearest first, to hide the most, and see-through ones farthest first."""
        if (square := (math.floor(eye[0]), math.floor(eye[2]))) != self._sorted_for:
            self._sorted_for = square
            middle = (square[0] + 0.5, eye[1], square[1] + 0.5)
            order = np.square(self._centres - middle).sum(axis=1).argsort()
            self._gpu.fill(
                self._indices, self._corners[order[::-1] if self.material.see_through else order]
            )

    def draws(self) -> Draws:
        return ((self._pass, self._draw),)

    def _draw(self) -> None:
        for unit, array in enumerate(self._arrays):
            array.use(unit)
        material = self.material
        self._program.set(
            fog=material.fog, billboard=material.billboard, sky=material.sky, normals=1
        )
        self._gpu.draw(self._vertices, self._corners.size, self.instances.count)
