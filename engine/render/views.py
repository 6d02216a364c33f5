"""Draws one view: what is solid, then backdrops, what is see-through, light and particles."""

import struct
from collections.abc import Callable
from weakref import WeakKeyDictionary

import moderngl

from engine.rect import Size
from engine.render.gpu import VIEW_BLOCK, Gpu
from engine.render.merged import GpuMerged
from engine.render.particles import GpuParticles
from engine.render.passes import (
    BACKDROP,
    GLAZE,
    LIGHT,
    PASSES,
    PORTALS,
    SCENERY,
    SEE_THROUGH,
    SOLID,
    STROKES,
    pass_of_faces,
)
from engine.render.shapes import Draw, GpuCage, GpuMesh, GpuShape, GpuSurface
from engine.render.textures import GpuTextures
from engine.scene.camera import Camera
from engine.scene.culling import Frustum
from engine.scene.mesh import Cage, Mesh
from engine.scene.model import Batch, Shape
from engine.scene.particles import Particles
from engine.scene.scene import Scene
from engine.scene.vector import Vec3

_OPAQUE = moderngl.DEPTH_TEST | moderngl.CULL_FACE
_BLENDED = moderngl.DEPTH_TEST | moderngl.BLEND | moderngl.PROGRAM_POINT_SIZE
_VIEW = struct.Struct("56f")  # the block in view.glsl


class GpuViews:
    def __init__(self, gpu: Gpu) -> None:
        self.textures = GpuTextures(gpu)
        self._gpu = gpu
        self._block = gpu.buffer(bytes(_VIEW.size))
        self._block.bind_to_uniform_block(VIEW_BLOCK)
        self._shapes: WeakKeyDictionary[Shape, GpuShape] = WeakKeyDictionary()
        self._merged: WeakKeyDictionary[Scene, GpuMerged] = WeakKeyDictionary()
        self._particles: WeakKeyDictionary[Particles, GpuParticles] = WeakKeyDictionary()

    def draw(
        self,
        scene: Scene,
        camera: Camera,
        target: moderngl.Framebuffer,
        size: Size,
        time: float,
        is_mirrored: bool = False,
        add_reflection: Callable[[], object] | None = None,
    ) -> None:
        """Fills the target's viewport, or leaves it clear while the scene's textures load."""
        frustum = self._look_through(camera, scene, size, time, is_mirrored)
        context = self._gpu.context
        if not (passes := self._sort_into_passes(scene, frustum, camera.layers)):
            return
        context.enable_only(_OPAQUE)
        for draw, batch in passes[SCENERY]:
            draw(batch, frustum)
        for draw, batch in passes[PORTALS]:
            context.depth_func = "1"
            draw(batch, frustum)
            context.depth_func = "<"
        for draw, batch in passes[SOLID]:
            draw(batch, frustum)
        target.depth_mask = False
        for draw, batch in passes[BACKDROP]:
            draw(batch, frustum)
        context.enable_only(_BLENDED)
        if add_reflection:
            add_reflection()
        blended = passes[SEE_THROUGH][::-1] + passes[LIGHT] + passes[STROKES] + passes[GLAZE]
        for draw, batch in blended:
            draw(batch, frustum)
        for particles in scene.particles:
            if not (pool := self._particles.get(particles)):  # drawn at once, as a new shape is
                pool = self._particles[particles] = GpuParticles(self._gpu, particles)
            elif time >= particles.alive_until:
                continue
            if particles.layers & camera.layers:
                pool.draw(particles)
        target.depth_mask = True

    def _look_through(
        self, camera: Camera, scene: Scene, size: Size, time: float, is_mirrored: bool
    ) -> Frustum:
        """Tells the shaders about the view."""
        (width, height), fog, light = size, scene.fog, scene.light
        lens = camera.lens(width / height)
        projection, (first, second) = camera.projection(lens), scene.glows
        eye: Vec3 = camera.position
        if is_mirrored:  # from as far below the floor, and upside down
            eye = eye[0], -eye[1], eye[2]
            projection = (*projection[:4], *(-part for part in projection[4:8]), *projection[8:])
        block = _VIEW.pack(
            *projection, *eye, time,
            width / 2, height / 2, height / 2 * lens.up, camera.near,
            *fog.colour[:3], fog.distance**-2, *fog.stroke_tint[:3], camera.far,
            *light.position, light.reach, *light.colour,
            *first.position, first.reach**-2, *second.position, second.reach**-2,
            *first.colour, *second.colour,
        )  # fmt: skip
        self._gpu.fill(self._block, block)
        return Frustum(eye, projection)

    def _sort_into_passes(
        self, scene: Scene, frustum: Frustum, layers: int
    ) -> list[list[tuple[Draw, Batch]]] | None:
        scene.refresh()
        passes: list[list[tuple[Draw, Batch]]] = [[] for _ in PASSES]
        is_loaded = True
        merged = self._merged_of(scene) if scene.is_varied else None
        batches = merged.others if merged else scene.batches
        for batch in batches + (scene.chunks.in_view(frustum) if scene.chunks else []):
            model = batch.model
            if not (shape := self._shapes.get(model.shape) or self._upload(model.shape)):
                is_loaded = False
            # Some drivers finish compiling a shader only as it first draws. That should not happen
            # in mid-game, so a new shape is drawn even if it has no copies yet.
            elif model.material.layers & layers and (batch.data or shape.is_new):
                if shape.has_faces:
                    passes[pass_of_faces(batch)].append((shape.draw_faces, batch))
                if shape.has_strokes:
                    passes[STROKES].append((shape.draw_strokes, batch))
        for which, draw in merged.draws(layers) if merged else ():
            passes[which].append((draw, scene.batches[0]))
        return passes if is_loaded else None

    def _merged_of(self, scene: Scene) -> GpuMerged:
        merged = self._merged.get(scene)
        if not merged or merged.batch_count != len(scene.batches):
            merged = self._merged[scene] = GpuMerged(self._gpu, scene.batches)
        return merged

    def _upload(self, shape: Shape) -> GpuShape | None:
        if isinstance(shape, Mesh):
            self._shapes[shape] = GpuMesh(self._gpu, shape)
        elif isinstance(shape, Cage):
            self._shapes[shape] = GpuCage(self._gpu, shape)
        elif arrays := self.textures.arrays_of(shape.texture):
            self._shapes[shape] = GpuSurface(self._gpu, shape, arrays)
        return self._shapes.get(shape)
