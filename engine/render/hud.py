"""Draws each HUD in one call."""

import math
from weakref import WeakKeyDictionary

import moderngl

from engine.hud.atlas import Atlas, area_of
from engine.hud.canvas import QUAD_BYTES
from engine.hud.hud import Hud
from engine.rect import Size
from engine.render.gpu import Gpu, quad_indices

_ATTRIBUTES = ["centre_and_half_size", "edge", "head_colour", "foot_colour", "part", "wedge"]


class GpuAtlases:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        # With each texture, the number of the atlas's sprites that it holds.
        self._textures: WeakKeyDictionary[Atlas, tuple[moderngl.Texture, int]] = WeakKeyDictionary()

    def texture_of(self, atlas: Atlas) -> moderngl.Texture:
        texture, count = self._textures.get(atlas, (None, 0))
        if not texture or texture.height != len(atlas.pixels):
            texture = self._gpu.context.texture(atlas.pixels.shape[::-1], 1, atlas.pixels)
            # Sprites at rest lie on whole pixels, so filtering would cost time and change nothing.
            texture.filter = (moderngl.NEAREST, moderngl.NEAREST)
            self._gpu.bytes_uploaded += atlas.pixels.nbytes
        elif count == len(atlas.placed):
            return texture
        else:
            for sprite in atlas.placed[count:]:
                if pixels := atlas.pixels[area_of(sprite)].tobytes():
                    texture.write(pixels, viewport=sprite)
                    self._gpu.bytes_uploaded += len(pixels)
        self._textures[atlas] = texture, len(atlas.placed)
        return texture


class GpuHud:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._program = gpu.program("hud")
        self._corners, self._indices = gpu.buffer(), gpu.buffer()
        source = (self._corners, "4f 4f 4f 4f 4f 4f", _ATTRIBUTES)
        self._vertices = gpu.vertex_array(self._program, source, indices=self._indices)
        self._panels: list[bytes] = []
        self._count = self._room = 0  # in quads

    def draw(self, hud: Hud, atlas: moderngl.Texture, size: Size) -> None:
        if hud.panels != self._panels:
            self._panels = hud.panels[:]
            corners = b"".join(hud.panels)
            self._count = len(corners) // (4 * QUAD_BYTES)
            self._gpu.fill(self._corners, corners)
            if self._count > self._room:
                self._room = 2 * self._count
                self._gpu.fill(self._indices, quad_indices(self._room))
        atlas.use()
        motion = math.cos(hud.angle), math.sin(hud.angle), *hud.shift
        right, down, angle = hud.sweep
        sweep = math.cos(angle), math.sin(angle), right, down
        self._program.set(screen_size=size, atlas_size=atlas.size, motion=motion, sweep=sweep)
        self._gpu.draw(self._vertices, 6 * self._count)
