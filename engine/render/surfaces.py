"""Textures and textured models on the GPU."""

import math
from collections.abc import Mapping, Sequence
from weakref import WeakKeyDictionary

import moderngl
import numpy as np

from engine.render.gpu import Gpu, Program, quad_indices
from engine.render.instances import GpuInstances
from engine.render.passes import Draw, pass_of
from engine.render.uploaded import Uploaded
from engine.scene.mesh import Vec3
from engine.scene.model import Model
from engine.scene.sight import Sight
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


class GpuSurface(Uploaded):
    """A chunk's quads are kept in order of their distance from the eye."""

    def __init__(
        self,
        gpu: Gpu,
        programs: Mapping[str, Program],
        textures: GpuTextures,
        model: Model,
        is_chunk: bool,
    ) -> None:
        surface, material = model.mesh, model.material
        assert isinstance(surface, Surface)
        self.instances = GpuInstances(gpu)
        self._gpu = gpu
        self._arrays = textures.arrays_of(surface.texture)
        self._centres = surface.quads["position"].mean(axis=1) if is_chunk else None
        self._corners = quad_indices(len(surface.quads))
        self._indices = gpu.buffer(self._corners)
        self._step = -1 if material.see_through else 1
        self._sorted_for: tuple[int, int] | None = None

        program = programs["relief" if len(self._arrays) == 2 else "textured"]
        uniforms = {
            "fog": material.fog,
            "billboard": material.billboard,
            "sky": material.sky,
            "normals": 1,
        }
        source = (gpu.buffer(surface.quads), *_VERTEX)
        vertices = gpu.vertex_array(program, source, self.instances.source, indices=self._indices)
        self._drawing = pass_of(material), program, uniforms, vertices, self._corners.size

    def _draws_for(self, sight: Sight) -> Sequence[Draw]:
        self._sort(sight.eye)
        return (Draw(*self._drawing, self.instances.count, textures=self._arrays),)

    def _sort(self, eye: Vec3) -> None:
        """Solid quads go nearest first, to hide the most, and see-through ones farthest first."""
        square = math.floor(eye[0]), math.floor(eye[2])
        if self._centres is not None and square != self._sorted_for:
            self._sorted_for = square
            middle = (square[0] + 0.5, eye[1], square[1] + 0.5)
            order = np.square(self._centres - middle).sum(axis=1).argsort()
            self._gpu.fill(self._indices, self._corners[order[:: self._step]])
