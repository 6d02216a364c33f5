"""Draws a whole HUD in one call."""

import moderngl
import numpy as np

from engine.hud.atlas import Atlas, area_of
from engine.hud.canvas import QUAD_FLOATS
from engine.hud.hud import Hud
from engine.rect import Size
from engine.render.gpu import Gpu, Program
from engine.render.quads import GpuQuads

_ATTRIBUTES = ["centre_and_half_size", "edge", "head_colour", "foot_colour", "part", "wedge"]


class GpuHud:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._program = Program(gpu.context, "hud")
        corners = gpu.buffer()
        self._quads = GpuQuads(gpu, corners)
        source = (corners, "4f 4f 4f 4f 4f 4f", _ATTRIBUTES)
        self._vertices = gpu.vertex_array(self._program, source, indices=self._quads.indices)
        self._panels: list[bytes] = []
        self._atlas: Atlas | None = None
        self._texture = gpu.context.texture((1, 1), 1)
        self._sprites_uploaded = 0

    def draw(self, hud: Hud, size: Size) -> None:
        self._update_texture(hud.atlas)
        if hud.panels != self._panels:
            self._panels = hud.panels
            self._quads.fill(np.frombuffer(b"".join(hud.panels), "f4").reshape(-1, QUAD_FLOATS))
        self._texture.use()
        self._program.set(screen_size=size, atlas_size=self._texture.size)
        self._gpu.draw(self._vertices, self._quads.index_count)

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
