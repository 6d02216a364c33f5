"""Tells the driver and the shaders where a view is seen from, and where on the target it goes."""

import struct

import moderngl

from engine.render.gpu import VIEW_BLOCK, Gpu
from engine.scene.camera import OPTICS, Camera, Lens
from engine.scene.scene import Scene

Area = tuple[int, int, int, int]  # as GL counts: left, bottom, width and height

# A software renderer cuts up every triangle that leaves its viewport, so it gets one of up to this
# many pixels, and the scissor keeps the picture in its place.
_ROOMY_VIEWPORT = 8192
_POSE = struct.Struct("16f 3f f")  # the block in view.glsl, as far as its time
_SETTING = struct.Struct("20f")  # and the rest


class GpuViewpoint:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        most = min(_ROOMY_VIEWPORT, *gpu.context.info["GL_MAX_VIEWPORT_DIMS"])
        self._room = most if gpu.is_software else 0
        self._block = gpu.context.buffer(reserve=_POSE.size + _SETTING.size, dynamic=True)
        self._block.bind_to_uniform_block(VIEW_BLOCK)
        self._setting: object = None

    def use(
        self, scene: Scene, camera: Camera, area: Area, target: moderngl.Framebuffer, time: float
    ) -> Lens:
        if (setting := (area, camera[OPTICS], scene.fog, scene.light)) != self._setting:
            self._setting = setting
            self._set_up(scene, camera, area)
        target.scissor, target.viewport = area, self._viewport
        pose = _POSE.pack(*camera.projection(self._roomy_lens), *camera.position, time)
        self._gpu.fill(self._block, pose + self._packed_setting)
        return self._lens

    def _set_up(self, scene: Scene, camera: Camera, area: Area) -> None:
        left, bottom, width, height = area
        rings = max(self._room // max(width, height) - 1, 0) // 2  # of more views round this one
        side = 2 * rings + 1
        self._viewport = left - rings * width, bottom - rings * height, side * width, side * height
        self._lens = lens = camera.lens(width / height)
        self._roomy_lens = Lens(lens.across / side, lens.up / side, *lens[2:])
        fog, light = scene.fog, scene.light
        self._packed_setting = _SETTING.pack(
            side * width / 2, side * height / 2, height / 2 * lens.up, camera.near,
            *fog.colour[:3], fog.distance**-2,
            *fog.stroke_tint[:3], camera.far,
            *light.position, light.reach,
            *light.colour[:3], 1 / side,
        )  # fmt: skip
