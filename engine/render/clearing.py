"""Readies a target for a frame. On a software renderer most frames leave its depth uncleared."""

from weakref import WeakKeyDictionary

import moderngl

from engine.colour import Colour
from engine.rect import Size
from engine.render.gpu import Gpu

SLICES = 16  # which leaves each 20 bits
_GL_DEPTH_CLAMP = 0x864F


class Clearer:
    """Each frame draws in a slice of depth that is nearer than all that earlier ones left there."""

    def __init__(self, gpu: Gpu) -> None:
        self._context = gpu.context
        self._slices = SLICES if gpu.is_software else 1  # a GPU clears for nothing
        self._last: WeakKeyDictionary[moderngl.Framebuffer, tuple[Size, int]] = WeakKeyDictionary()

    def distrust(self, target: moderngl.Framebuffer) -> None:
        """For when its buffers may have been replaced, even by ones of the same size."""
        self._last.pop(target, None)

    def clear(self, target: moderngl.Framebuffer, size: Size, colour: Colour) -> None:
        last_size, unused = self._last.get(target, (size, 0))
        is_spent = target.depth_mask = not unused or size != last_size
        target.clear(*colour)
        index = (self._slices if is_spent else unused) - 1
        self._last[target] = size, index
        if self._slices > 1:
            # moderngl sets the range only together with clamping, which would undo the near plane.
            self._context.depth_clamp_range = index / SLICES, (index + 1) / SLICES
            self._context.disable_direct(_GL_DEPTH_CLAMP)
