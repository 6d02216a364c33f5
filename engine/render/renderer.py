"""Draws each view's solid faces, backdrops, light, strokes and particles, and then the HUD."""

import struct
from weakref import WeakKeyDictionary

import moderngl

from engine.frame import Frame, View
from engine.rect import Rect, Size
from engine.render.gpu import VIEW_BLOCK, Gpu, Program
from engine.render.hud import GpuHud
from engine.render.models import GpuModel
from engine.render.particles import GpuParticles
from engine.render.scaling import Scaler
from engine.scene.culling import side_normals
from engine.scene.model import Model
from engine.scene.particles import Particles

_PROGRAMS = ("faces", "light", "strokes", "spark", "shard")
_SOLID = moderngl.DEPTH_TEST | moderngl.CULL_FACE
_GLOWING = moderngl.DEPTH_TEST | moderngl.BLEND | moderngl.PROGRAM_POINT_SIZE


class Renderer:
    def __init__(self, context: moderngl.Context) -> None:
        context.gc_mode = "context_gc"
        # Colours are premultiplied, so one blend serves for both paint and light.
        context.blend_func = (moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA)
        self.gpu = Gpu(context)
        self.name: str = context.info["GL_RENDERER"]
        self._programs = {name: Program(context, name) for name in _PROGRAMS}
        self._view_block = context.buffer(reserve=128, dynamic=True)
        self._hud = GpuHud(self.gpu)
        self._scaler = Scaler(self.gpu)
        self._models: WeakKeyDictionary[Model, GpuModel] = WeakKeyDictionary()
        self._particles: WeakKeyDictionary[Particles, GpuParticles] = WeakKeyDictionary()
        self._culled_for: object = None

    def draw(self, frame: Frame, target: moderngl.Framebuffer, size: Size) -> None:
        context = self.gpu.context
        self.gpu.draw_calls = self.gpu.bytes_uploaded = 0
        if frame.render_scale < 1 and frame.views:
            small = (
                max(round(size[0] * frame.render_scale), 1),
                max(round(size[1] * frame.render_scale), 1),
            )
            self._draw_views(frame, self._scaler.target(small), small, frame.render_scale)
            target.use()
            target.viewport = target.scissor = (0, 0, *size)
            self._scaler.stretch()
        else:
            self._draw_views(frame, target, size, 1)
        if frame.hud:
            target.viewport = target.scissor = (0, 0, *size)
            context.enable_only(moderngl.BLEND)
            self._hud.draw(frame.hud, size)
        context.gc()

    def _draw_views(
        self, frame: Frame, target: moderngl.Framebuffer, size: Size, scale: float
    ) -> None:
        target.use()
        target.scissor = (0, 0, *size)
        target.depth_mask = True
        target.clear(*frame.background)
        for view in frame.views:
            left, top, width, height = (round(length * scale) for length in view.area)
            if width > 0 and height > 0:
                target.viewport = target.scissor = (left, size[1] - top - height, width, height)
                self._draw_view(
                    view._replace(area=Rect(left, top, width, height)), target, frame.time
                )

    def _draw_view(self, view: View, target: moderngl.Framebuffer, time: float) -> None:
        context = self.gpu.context
        models = self._prepare(view, time)

        context.enable_only(_SOLID)
        target.depth_mask = True
        for model in models:
            if not (model.material.backdrop or model.material.light):
                model.draw_faces()
        target.depth_mask = False
        for model in models:
            if model.material.backdrop:
                model.draw_faces()

        context.enable_only(_GLOWING)
        for model in models:
            if model.material.light:
                model.draw_faces()
        for model in models:
            model.draw_strokes()
        for particles in view.scene.particles:
            # Some drivers finish compiling on the first draw, which should not be mid-explosion.
            is_new = particles not in self._particles
            if is_new:
                self._particles[particles] = GpuParticles(self.gpu, self._programs, particles)
            if is_new or time < particles.alive_until:
                self._particles[particles].draw(particles)

    def _prepare(self, view: View, time: float) -> list[GpuModel]:
        """Uploads what has changed, and returns the view's models."""
        scene, camera, area = view
        projection = camera.projection(area.width / area.height)
        view_projection = camera.view() @ projection
        fog, focal_length = scene.fog, projection[1, 1] * area.height / 2
        self.gpu.fill(
            self._view_block,
            view_projection.tobytes()
            + struct.pack(
                "16f",
                *(*camera.position, time),
                *(area.width / 2, area.height / 2, focal_length, camera.near),
                *(*fog.colour.rgb, fog.distance**-2),
                *(*fog.stroke_tint.rgb, camera.far),
            ),
        )
        self._view_block.bind_to_uniform_block(VIEW_BLOCK)

        scene.refresh()
        for model in scene.models:
            if model not in self._models:
                self._models[model] = GpuModel(self.gpu, self._programs, model)
                self._culled_for = None
            self._models[model].update(model)
        if view != self._culled_for:
            self._culled_for, normals = view, side_normals(view_projection)
            for model in scene.scenery:
                self._models[model].cull(camera.position, normals)
        return [self._models[model] for model in scene.models]
