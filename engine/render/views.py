"""Draws one view: what is solid, then backdrops, what is see-through, light and particles."""

from weakref import WeakKeyDictionary

import moderngl

from engine.render.cages import GpuCage
from engine.render.gpu import Gpu, Programs
from engine.render.models import GpuModel
from engine.render.particles import GpuParticles
from engine.render.passes import PARTICLES, Draw, make
from engine.render.surfaces import GpuSurface, GpuTextures
from engine.render.uploaded import Uploaded
from engine.render.viewpoint import Area, GpuViewpoint
from engine.scene.cage import Cage
from engine.scene.camera import Camera
from engine.scene.mesh import Mesh, Vec3
from engine.scene.model import Model
from engine.scene.particles import Particles
from engine.scene.scene import Scene
from engine.scene.sight import Sight, sight_of

SETTLING_DRAWS = 4  # more than a frame has views, since those may share a moving eye
_SOLID = moderngl.DEPTH_TEST | moderngl.CULL_FACE
_GLOWING = moderngl.DEPTH_TEST | moderngl.BLEND | moderngl.PROGRAM_POINT_SIZE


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
        solid, backdrop, see_through, light, strokes, particles = self._passes(scene, sight, time)

        context.enable_only(_SOLID)
        target.depth_mask = True
        make(solid, self._gpu)
        target.depth_mask = False
        make(backdrop, self._gpu)
        context.enable_only(_GLOWING)
        make(see_through[::-1] + light + strokes + particles, self._gpu)

    def _passes(self, scene: Scene, sight: Sight, time: float) -> list[list[Draw]]:
        """Uploads what has changed, and sorts what the camera can see into passes."""
        scene.refresh()
        passes: list[list[Draw]] = [[], [], [], [], [], []]
        models, horizon = scene.models, None
        for chunks in scene.chunks:
            models = models + chunks.in_view(sight)
        for model in models:
            if model.material.layers & sight.layers:
                uploaded = self._models.get(model) or self._upload(model, scene)
                if sight is not uploaded.sight or model.version != uploaded.instances.version:
                    uploaded.update(model, sight, horizon)
                horizon = uploaded.horizon or horizon
                for draw in uploaded.draws:
                    passes[draw.in_pass].append(draw)

        for particles in scene.particles:
            # Some drivers finish compiling on the first draw, which should not be mid-explosion.
            if (pool := self._particles.get(particles)) is None:
                pool = self._particles[particles] = GpuParticles(
                    self._gpu, self._programs, particles
                )
            elif time >= particles.alive_until:
                continue
            if particles.layers & sight.layers:
                passes[PARTICLES].append(pool.draw_for(particles, sight, horizon))
        return passes

    def _upload(self, model: Model, scene: Scene) -> Uploaded:
        uploaded: Uploaded
        if isinstance(model.mesh, Mesh):
            uploaded = GpuModel(self._gpu, self._programs, model, model in scene.scenery)
        elif isinstance(model.mesh, Cage):
            uploaded = GpuCage(self._gpu, self._programs, model)
        else:
            is_chunk = model not in scene.models
            uploaded = GpuSurface(self._gpu, self._programs, self._textures, model, is_chunk)
        self._models[model] = uploaded
        return uploaded
