"""Draws one view: what is solid, then backdrops, what is see-through, light and particles."""

import struct
from weakref import WeakKeyDictionary

import moderngl

from engine.frame import View
from engine.render.cages import GpuCage
from engine.render.gpu import VIEW_BLOCK, Gpu, Programs
from engine.render.models import GpuModel
from engine.render.particles import GpuParticles
from engine.render.passes import BACKDROP, LIGHT, SEE_THROUGH, SOLID, STROKES, Draw
from engine.render.surfaces import GpuSurface, GpuTextures
from engine.scene.cage import Cage
from engine.scene.horizon import Horizon
from engine.scene.mesh import Mesh
from engine.scene.model import Model
from engine.scene.particles import Particles
from engine.scene.sight import Sight, sight_of

_SOLID = moderngl.DEPTH_TEST | moderngl.CULL_FACE
_GLOWING = moderngl.DEPTH_TEST | moderngl.BLEND | moderngl.PROGRAM_POINT_SIZE
_VIEW_BLOCK = struct.Struct("40f")  # as in view.glsl
Uploaded = GpuModel | GpuSurface | GpuCage


class GpuViews:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._programs = Programs(gpu.context)
        self._textures = GpuTextures(gpu)
        self._view_block = gpu.context.buffer(reserve=_VIEW_BLOCK.size, dynamic=True)
        self._view_block.bind_to_uniform_block(VIEW_BLOCK)
        self._models: WeakKeyDictionary[Model, Uploaded] = WeakKeyDictionary()
        self._particles: WeakKeyDictionary[Particles, GpuParticles] = WeakKeyDictionary()

    def draw(self, view: View, target: moderngl.Framebuffer, time: float) -> None:
        context, sight = self._gpu.context, self._send(view, time)
        passes, horizon = self._prepare(view, sight)

        context.enable_only(_SOLID)
        target.depth_mask = True
        for draw in passes[SOLID]:
            draw()
        target.depth_mask = False
        for draw in passes[BACKDROP]:
            draw()
        context.enable_only(_GLOWING)
        for draw in (*reversed(passes[SEE_THROUGH]), *passes[LIGHT], *passes[STROKES]):
            draw()
        for particles in view.scene.particles:
            # Some drivers finish compiling on the first draw, which should not be mid-explosion.
            if (uploaded := self._particles.get(particles)) is None:
                uploaded = self._particles[particles] = GpuParticles(
                    self._gpu, self._programs, particles
                )
            elif time >= particles.alive_until:
                continue
            if particles.layers & view.camera.layers:
                uploaded.draw(particles, sight, horizon)

    def _send(self, view: View, time: float) -> Sight:
        """Tells the shaders about the view."""
        scene, camera, (_, _, width, height) = view
        lens = camera.lens(width / height)
        fog, light = scene.fog, scene.light
        block = _VIEW_BLOCK.pack(
            *camera.projection(lens),
            *camera.position, time,
            width / 2, height / 2, height / 2 * lens.up, camera.near,
            *fog.colour[:3], fog.distance**-2,
            *fog.stroke_tint[:3], camera.far,
            *light.position, light.reach,
            *light.colour,
        )  # fmt: skip
        self._gpu.fill(self._view_block, block)
        return sight_of(camera, lens)

    def _prepare(self, view: View, sight: Sight) -> tuple[list[list[Draw]], Horizon | None]:
        """Uploads what has changed, and sorts what the camera can see into passes."""
        scene, layers = view.scene, view.camera.layers
        scene.refresh()
        passes: list[list[Draw]] = [[], [], [], [], []]
        horizon = None
        chunks = [model for chunks in scene.chunks for model in chunks.in_view(sight)]
        for index, model in enumerate(scene.models + chunks):
            if not model.material.layers & layers:
                continue
            uploaded = self._uploaded(model)
            uploaded.instances.update(model, sight, horizon)
            if isinstance(uploaded, GpuModel) and model in scene.scenery:
                horizon = uploaded.cull(sight) or horizon
            elif isinstance(uploaded, GpuSurface) and index >= len(scene.models):
                uploaded.sort(sight.eye)
            if uploaded.instances.count:
                for which, draw in uploaded.draws():
                    passes[which].append(draw)
        return passes, horizon

    def _uploaded(self, model: Model) -> Uploaded:
        if uploaded := self._models.get(model):
            return uploaded
        if isinstance(model.mesh, Mesh):
            uploaded = GpuModel(self._gpu, self._programs, model)
        elif isinstance(model.mesh, Cage):
            uploaded = GpuCage(self._gpu, self._programs, model)
        else:
            uploaded = GpuSurface(self._gpu, self._programs, self._textures, model)
        self._models[model] = uploaded
        return uploaded
