"""Draws one view: what is solid, then backdrops, what is see-through, light and particles."""

import struct
from collections.abc import Callable
from weakref import WeakKeyDictionary

import moderngl

from engine.frame import View
from engine.render.gpu import VIEW_BLOCK, Gpu, Programs
from engine.render.models import GpuModel
from engine.render.particles import GpuParticles
from engine.render.surfaces import GpuSurface, GpuTextures
from engine.scene.culling import Sight
from engine.scene.horizon import Horizon
from engine.scene.mesh import Mesh
from engine.scene.model import Material, Model
from engine.scene.particles import Particles

_SOLID = moderngl.DEPTH_TEST | moderngl.CULL_FACE
_GLOWING = moderngl.DEPTH_TEST | moderngl.BLEND | moderngl.PROGRAM_POINT_SIZE
_VIEW_BLOCK = struct.Struct("64s24f")  # as in view.glsl
SOLID, BACKDROP, SEE_THROUGH, LIGHT, STROKES = range(5)  # the passes
Passes = list[list[Callable[[], None]]]


class GpuViews:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._programs = Programs(gpu.context)
        self._textures = GpuTextures(gpu)
        self._view_block = gpu.context.buffer(reserve=_VIEW_BLOCK.size, dynamic=True)
        self._view_block.bind_to_uniform_block(VIEW_BLOCK)
        self._models: WeakKeyDictionary[Model, GpuModel | GpuSurface] = WeakKeyDictionary()
        self._particles: WeakKeyDictionary[Particles, GpuParticles] = WeakKeyDictionary()

    def draw(self, view: View, target: moderngl.Framebuffer, time: float) -> None:
        """The target must be writing depth, and is left not writing it."""
        context, sight = self._gpu.context, self._send(view, time)
        passes, horizon = self._prepare(view, sight)

        context.enable_only(_SOLID)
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
        matrix, fog, light = camera.from_eye(lens), scene.fog, scene.light
        block = _VIEW_BLOCK.pack(
            matrix[:, :4].tobytes(),
            *camera.position, time,
            width / 2, height / 2, height / 2 / lens.half_extent[1], camera.near,
            *fog.colour[:3], fog.distance**-2,
            *fog.stroke_tint[:3], camera.far,
            *light.position, light.reach,
            *light.colour,
        )  # fmt: skip
        self._gpu.fill(self._view_block, block)
        return Sight(camera.position, matrix[:, 4:].T)

    def _prepare(self, view: View, sight: Sight) -> tuple[Passes, Horizon | None]:
        """Uploads what has changed, and sorts what the camera can see into passes."""
        scene, layers = view.scene, view.camera.layers
        scene.refresh()
        passes: Passes = [[], [], [], [], []]
        horizon = None
        chunks = [model for chunks in scene.chunks for model in chunks.in_view(sight)]
        for index, model in enumerate(scene.models + chunks):
            material = model.material
            if not material.layers & layers:
                continue
            uploaded = self._models.get(model) or self._upload(model)
            uploaded.instances.update(model, sight, horizon)
            if not uploaded.instances.count:
                continue
            if isinstance(uploaded, GpuModel):
                if model in scene.scenery:
                    horizon = uploaded.cull(sight) or horizon
                passes[STROKES].append(uploaded.draw_strokes)
            elif index >= len(scene.models):
                uploaded.sort(sight.eye)
            passes[_pass_of(material)].append(uploaded.draw_faces)
        return passes, horizon

    def _upload(self, model: Model) -> GpuModel | GpuSurface:
        if isinstance(model.mesh, Mesh):
            self._models[model] = GpuModel(self._gpu, self._programs, model)
        else:
            self._models[model] = GpuSurface(self._gpu, self._programs, self._textures, model)
        return self._models[model]


def _pass_of(material: Material) -> int:
    if material.backdrop or material.sky:
        return BACKDROP
    return SEE_THROUGH if material.see_through else LIGHT if material.light else SOLID
