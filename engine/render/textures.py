"""Loads textures without a hitch: they are made in the background, and sent a layer a frame."""

from collections.abc import Iterator
from weakref import WeakKeyDictionary

import moderngl

from engine.background import in_background
from engine.render.gpu import Gpu
from engine.scene.texture import Texture

Arrays = list[moderngl.TextureArray]  # a texture's colours, and its normals if it has any


class GpuTextures:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._loaded: WeakKeyDictionary[Texture, Arrays] = WeakKeyDictionary()
        self._loading: dict[Texture, Iterator[None]] = {}

    def arrays_of(self, texture: Texture) -> Arrays | None:
        """Returns None until it is loaded, which `load_some` brings about."""
        if texture not in self._loaded and texture not in self._loading:
            self._loading[texture] = self._load(texture)
        while self._gpu.waits and self._loading:
            self.load_some()
        return self._loaded.get(texture)

    def load_some(self) -> None:
        """Does one step of the work. Call it once a frame."""
        for texture, steps in self._loading.items():
            self._gpu.is_loading = not self._gpu.waits
            if next(steps, True):
                del self._loading[texture]
            return

    def _load(self, texture: Texture) -> Iterator[None]:
        gpu, making, arrays = self._gpu, in_background(texture.make_layers), []
        while not gpu.is_ready(making):
            yield
        kinds = [list(kind) for kind in zip(*making.result(), strict=True)]
        del making  # so that each layer's memory is freed as soon as it has been sent
        for kind in kinds:
            if kind[0] is not None:
                rows, columns, _ = kind[0].shape
                arrays.append(array := gpu.context.texture_array((columns, rows, len(kind)), 4))
                for layer in range(len(kind)):
                    gpu.bytes_uploaded += kind[0].nbytes
                    array.write(kind.pop(0), (0, 0, layer, columns, rows, 1))
                    yield
                if texture.mipmapped:
                    gpu.build_mipmaps(array)
                array.repeat_x = array.repeat_y = texture.repeats
                # Anisotropic filtering would triple a software renderer's frame.
                array.anisotropy = 1.0 if gpu.is_software else 8.0
        self._loaded[texture] = arrays
