"""Loads textures without a hitch: they are made in the background, and sent by a budget of time."""

import time
from collections.abc import Iterator
from concurrent.futures import Future
from typing import NamedTuple
from weakref import WeakKeyDictionary

import moderngl

from engine.background import in_background
from engine.render.gpu import Gpu
from engine.scene.texture import Layer, Texture

SECONDS_A_FRAME = 0.006  # of sending

Arrays = list[moderngl.TextureArray]  # a texture's colours, and its normals if it has any


class Loading(NamedTuple):
    making: Future[list[Layer]]
    steps: Iterator[None]


class GpuTextures:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._loaded: WeakKeyDictionary[Texture, Arrays] = WeakKeyDictionary()
        self._loading: dict[Texture, Loading] = {}
        self._wanted: set[Texture] = set()  # by this frame
        self._finished = 0  # since nothing was loading

    def arrays_of(self, texture: Texture) -> Arrays | None:
        """Returns None until it is loaded, which `load_some` brings about."""
        if texture not in self._loaded:
            self._wanted.add(texture)
            if texture not in self._loading:
                making = in_background(lambda: list(texture.make_layers()))
                self._loading[texture] = Loading(making, self._send(texture, making))
            while self._gpu.waits and texture in self._loading:
                self._take_a_step(texture)
        return self._loaded.get(texture)

    def load_some(self) -> None:
        """Call it after each frame. Any that it had no use for is given up, unless it is begun."""
        if not self._loading:
            self._wanted.clear()
            self._finished = 0
            return
        deadline, wanted = time.perf_counter() + SECONDS_A_FRAME, self._wanted
        if lacking := len(wanted & self._loading.keys()):
            self._gpu.loaded = min(self._gpu.loaded, self._finished / (self._finished + lacking))
        for texture, (making, _) in list(self._loading.items()):
            if texture not in wanted and making.cancel():
                del self._loading[texture]
            while texture in self._loading and making.done() and time.perf_counter() < deadline:
                self._take_a_step(texture)
        wanted.clear()

    def _take_a_step(self, texture: Texture) -> None:
        if next(self._loading[texture].steps, True):
            del self._loading[texture]
            self._finished += 1

    def _send(self, texture: Texture, making: Future[list[Layer]]) -> Iterator[None]:
        gpu, layers, arrays = self._gpu, making.result(), []
        kinds = [list(kind) for kind in zip(*layers, strict=True)]
        layers.clear()  # so that each layer's memory is freed as soon as it has been sent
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
                    gpu.bound = ()
                array.repeat_x = array.repeat_y = texture.repeats
                # Anisotropic filtering would triple a software renderer's frame.
                array.anisotropy = 1.0 if gpu.is_software else 8.0
        self._loaded[texture] = arrays
