"""Draws one view: what is solid, then backdrops, what is see-through, light and particles."""

from weakref import WeakKeyDictionary

import moderngl

from engine.render.cages import GpuCage
from engine.render.gpu import Gpu, Programs
from engine.render.models import GpuModel
from engine.render.particles import GpuParticles
from engine.render.passes import BACKDROP, LIGHT, SEE_THROUGH, SOLID, STROKES, Draw
from engine.render.surfaces import GpuSurface, GpuTextures
from engine.render.viewpoint import Area, GpuViewpoint
from engine.scene.cage import Cage
from engine.scene.camera import Camera
from engine.scene.horizon import Horizon
from engine.scene.mesh import Mesh, Vec3
from engine.scene.model import Model
from engine.scene.particles import Particles
from engine.scene.scene import Scene
from engine.scene.sight import Sight, sight_of

SETTLING_DRAWS = 4  # more than a frame has views, since those may share a moving eye
_SOLID = moderngl.DEPTH_TEST | moderngl.CULL_FACE
_GLOWING = moderngl.DEPTH_TEST | moderngl.BLEND | moderngl.PROGRAM_POINT_SIZE
Uploaded = GpuModel | GpuSurface | GpuCage


class GpuViews:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._programs = Programs(gpu.context)
        self._textures = GpuTextures(gpu)
        self._viewpoint = GpuViewpoint(gpu)
        self._eye: Vec3 | None = None
        self._draws_here = 0
        self._models: WeakKeyDictionary[Model, Uploaded] = WeakKeyDictionary()
        self._particles: WeakKeyDictionary[Particles, GpuParticles] = WeakKeyDictionary()

    def draw(
        self, scene: Scene, camera: Camera, area: Area, target: moderngl.Framebuffer, time: float
    ) -> None:
        context = self._gpu.context
        self._draws_here = self._draws_here + 1 if camera.position == self._eye else 0
        self._eye = camera.position
        lens = self._viewpoint.use(scene, camera, area, target, time)
        sight = sight_of(camera, lens, self._draws_here >= SETTLING_DRAWS)
        passes, horizon = self._prepare(scene, camera.layers, sight)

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
        for particles in scene.particles:
            # Some drivers finish compiling on the first draw, which should not be mid-explosion.
            if (uploaded := self._particles.get(particles)) is None:
                uploaded = self._particles[particles] = GpuParticles(
                    self._gpu, self._programs, particles
                )
            elif time >= particles.alive_until:
                continue
            if particles.layers & camera.layers:
                uploaded.draw(particles, sight, horizon)

    def _prepare(
        self, scene: Scene, layers: int, sight: Sight
    ) -> tuple[list[list[Draw]], Horizon | None]:
        """Uploads what has changed, and sorts what the camera can see into passes."""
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
