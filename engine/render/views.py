"""Draws one view: what is solid, then backdrops, what is see-through, light and particles."""

import struct
from weakref import WeakKeyDictionary

import moderngl

from engine.frame import View
from engine.render.gpu import VIEW_BLOCK, Gpu, Programs
from engine.render.models import GpuModel
from engine.render.particles import GpuParticles
from engine.render.surfaces import GpuSurface, GpuTextures
from engine.scene.culling import side_planes
from engine.scene.mesh import Mesh
from engine.scene.model import Model
from engine.scene.node import Matrix
from engine.scene.particles import Particles

_SOLID = moderngl.DEPTH_TEST | moderngl.CULL_FACE
_GLOWING = moderngl.DEPTH_TEST | moderngl.BLEND | moderngl.PROGRAM_POINT_SIZE
_VIEW_BLOCK = struct.Struct("64s28f")  # as in view.glsl


class GpuViews:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._programs = Programs(gpu.context)
        self._textures = GpuTextures(gpu)
        self._view_block = gpu.context.buffer(reserve=_VIEW_BLOCK.size, dynamic=True)
        self._models: WeakKeyDictionary[Model, GpuModel] = WeakKeyDictionary()
        self._surfaces: WeakKeyDictionary[Model, GpuSurface] = WeakKeyDictionary()
        self._particles: WeakKeyDictionary[Particles, GpuParticles] = WeakKeyDictionary()

    def draw(self, view: View, target: moderngl.Framebuffer, time: float) -> None:
        context = self._gpu.context
        models, surfaces = self._prepare(view, self._send(view, time))

        context.enable_only(_SOLID)
        target.depth_mask = True
        for surface in surfaces:
            if not (surface.material.see_through or surface.material.sky):
                surface.draw()
        for model in models:
            if not (model.material.backdrop or model.material.light):
                model.draw_faces()
        target.depth_mask = False
        for surface in surfaces:
            if surface.material.sky:
                surface.draw()
        for model in models:
            if model.material.backdrop:
                model.draw_faces()

        context.enable_only(_GLOWING)
        for surface in reversed(surfaces):
            if surface.material.see_through:
                surface.draw()
        for model in models:
            if model.material.light:
                model.draw_faces()
        for model in models:
            model.draw_strokes()
        for particles in view.scene.particles:
            if particles.layers & view.camera.layers:
                self._draw_particles(particles, time)

    def _draw_particles(self, particles: Particles, time: float) -> None:
        # Some drivers finish compiling on the first draw, which should not be mid-explosion.
        is_new = particles not in self._particles
        if is_new:
            self._particles[particles] = GpuParticles(self._gpu, self._programs, particles)
        if is_new or time < particles.alive_until:
            self._particles[particles].draw(particles)

    def _send(self, view: View, time: float) -> Matrix:
        """Tells the shaders about the view, and returns its matrix."""
        scene, camera, area = view
        projection = camera.projection(area.width / area.height)
        view_projection = camera.view() @ projection
        fog, light, focal_length = scene.fog, scene.light, projection[1, 1] * area.height / 2
        block = _VIEW_BLOCK.pack(
            view_projection.tobytes(),
            *(*camera.position, time),
            *(area.width / 2, area.height / 2, focal_length, camera.near),
            *(*fog.colour.rgb, fog.distance**-2),
            *(*fog.stroke_tint.rgb, camera.far),
            *projection[3].tolist(),
            *(*light.position, light.reach),
            *(*light.colour.rgb, 0),
        )
        self._gpu.fill(self._view_block, block)
        self._view_block.bind_to_uniform_block(VIEW_BLOCK)
        return view_projection

    def _prepare(
        self, view: View, view_projection: Matrix
    ) -> tuple[list[GpuModel], list[GpuSurface]]:
        """Uploads what has changed, and returns what the camera can see."""
        scene, camera, _ = view
        scene.refresh()
        models, surfaces = [], []
        for model in scene.models:
            if not model.material.layers & camera.layers:
                continue
            if isinstance(model.mesh, Mesh):
                models.append(self._model(model))
                if model in scene.scenery:
                    models[-1].cull(camera.position, view_projection)
            else:
                surfaces.append(self._surface(model))
        for chunks in scene.chunks:
            for model in chunks.in_view(camera.position, side_planes(view_projection)):
                if model.material.layers & camera.layers:
                    surfaces.append(self._surface(model))
                    surfaces[-1].sort(camera.position)
        return models, surfaces

    def _model(self, model: Model) -> GpuModel:
        if (uploaded := self._models.get(model)) is None:
            uploaded = self._models[model] = GpuModel(self._gpu, self._programs, model)
        uploaded.instances.update(model)
        return uploaded

    def _surface(self, model: Model) -> GpuSurface:
        if (uploaded := self._surfaces.get(model)) is None:
            uploaded = GpuSurface(self._gpu, self._programs, self._textures, model)
            self._surfaces[model] = uploaded
        uploaded.instances.update(model)
        return uploaded
