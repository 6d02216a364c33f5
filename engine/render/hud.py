"""Draws a whole HUD in one call."""

import moderngl
import numpy as np

from engine.hud.atlas import Atlas, area_of
from engine.hud.canvas import QUAD_FLOATS
from engine.hud.hud import Hud
from engine.rect import Size
from engine.render.gpu import Gpu, Program, quad_indices

_ATTRIBUTES = ["centre_and_half_size", "edge", "head_colour", "foot_colour", "part", "wedge"]


class GpuHud:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._program = Program(gpu.context, "hud")
        self._quads, self._indices = gpu.buffer(), gpu.buffer()
        source = (self._quads, "4f 4f 4f 4f 4f 4f", _ATTRIBUTES)
        self._vertices = gpu.vertex_array(self._program, source, indices=self._indices)
        self._panels: list[bytes] = []
        self._quad_count = self._quads_indexed = 0
        self._atlas: Atlas | None = None
        self._texture = gpu.context.texture((1, 1), 1)
        self._sprites_uploaded = 0

    def draw(self, hud: Hud, size: Size) -> None:
        self._update_texture(hud.atlas)
        if hud.panels != self._panels:
            self._update_quads(hud.panels)
        self._texture.use()
        self._program.set(screen_size=size, atlas_size=self._texture.size)
        self._gpu.draw(self._vertices, self._quad_count * 6)

    def _update_quads(self, panels: list[bytes]) -> None:
        quads = np.frombuffer(b"".join(panels), np.float32).reshape(-1, QUAD_FLOATS)
        # Four copies of each cost a software renderer far less than one instance of each.
        self._gpu.fill(self._quads, quads.repeat(4, axis=0))
        self._panels, self._quad_count = panels, len(quads)
        if len(quads) > self._quads_indexed:
            self._quads_indexed = 2 * len(quads)
            self._gpu.fill(self._indices, quad_indices(self._quads_indexed))

    def _update_texture(self, atlas: Atlas) -> None:
        height, width = atlas.pixels.shape
        if atlas is not self._atlas or self._texture.size != (width, height):
            self._atlas = atlas
            self._texture = self._gpu.context.texture((width, height), 1, atlas.pixels)
            # Sprites at rest lie on whole pixels, so filtering would cost time and change nothing.
            self._texture.filter = (moderngl.NEAREST, moderngl.NEAREST)
            self._gpu.bytes_uploaded += atlas.pixels.nbytes
        else:
            for sprite in atlas.placed[self._sprites_uploaded :]:
                pixels = atlas.pixels[area_of(sprite)].tobytes()
                if pixels:
                    self._texture.write(pixels, viewport=sprite)
                    self._gpu.bytes_uploaded += len(pixels)
        self._sprites_uploaded = len(atlas.placed)
