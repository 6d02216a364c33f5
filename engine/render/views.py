"""Draws one view: what is solid, then backdrops, what is see-through, light and particles."""

import struct
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import chain
from weakref import WeakKeyDictionary

import moderngl

from engine.rect import Size
from engine.render.batches import CageBatch, GpuBatch, MeshBatch, SurfaceBatch
from engine.render.gpu import VIEW_BLOCK, Gpu
from engine.render.merged import GpuMerged
from engine.render.particles import GpuParticles
from engine.render.recording import Recording
from engine.render.shapes import GpuMesh, GpuSurface
from engine.render.textures import GpuTextures
from engine.scene.camera import Camera
from engine.scene.chunks import Chunks
from engine.scene.culling import Frustum
from engine.scene.mesh import Cage, Mesh
from engine.scene.model import Batch
from engine.scene.particles import Particles
from engine.scene.scene import Scene
from engine.scene.surface import Surface
from engine.scene.vector import Vec3

MOST_RECORDINGS = 8  # of one scene

_OPAQUE = moderngl.DEPTH_TEST | moderngl.CULL_FACE
_BLENDED = moderngl.DEPTH_TEST | moderngl.BLEND | moderngl.PROGRAM_POINT_SIZE
_VIEW = struct.Struct("56f")  # the block in view.glsl


@dataclass
class GpuScene:
    # By a camera's layers and its view's size, which tell a scene's views apart.
    recordings: dict[tuple[int, Size], Recording] = field(default_factory=dict)
    merged: GpuMerged | None = None
    particles: dict[Particles, GpuParticles] = field(default_factory=dict)


class GpuViews:
    def __init__(self, gpu: Gpu) -> None:
        self.textures = GpuTextures(gpu)
        self._gpu = gpu
        self._block = gpu.buffer(bytes(_VIEW.size))
        self._block.bind_to_uniform_block(VIEW_BLOCK)
        self._built: set[Chunks] = set()  # those that have had their turn in this frame
        self._scenes: WeakKeyDictionary[Scene, GpuScene] = WeakKeyDictionary()
        self._batches: WeakKeyDictionary[Batch, GpuBatch] = WeakKeyDictionary()
        self._meshes: WeakKeyDictionary[Mesh, GpuMesh] = WeakKeyDictionary()
        self._surfaces: WeakKeyDictionary[Surface, GpuSurface] = WeakKeyDictionary()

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
        gpu, layers = self._gpu, camera.layers
        eye, projection = self._look_through(camera, scene, size, time, is_mirrored)
        frustum = Frustum(eye, projection) if gpu.is_software or scene.chunks else None
        scene.refresh()
        own = self._scenes.get(scene) or self._scenes.setdefault(scene, GpuScene())
        chunks = self._chunks_in_view(scene.chunks, frustum) if scene.chunks and frustum else []
        if chunks is None:
            self._record(scene, own, layers, (0, []))  # which begins to load its textures too
            return
        recording, needs = own.recordings.get((layers, size)), (len(scene.batches), chunks)
        if not (recording and recording.made_for == needs):
            if not (recording := self._record(scene, own, layers, needs)):
                return
            if len(own.recordings) >= MOST_RECORDINGS:
                own.recordings.clear()
            own.recordings[layers, size] = recording
        for batch, sent in recording.changing:
            if batch.data is not sent.data:
                sent.send(batch.data)
        # A GPU takes less time over scenery that is out of view than the CPU would to leave it out.
        for sent in recording.following:
            sent.look_from(camera.position, frustum if gpu.is_software else None)
        if own.merged:
            own.merged.send(layers)

        gpu.context.enable_only(_OPAQUE)
        for draw in recording.opaque:
            draw()
        target.depth_mask = False
        for draw in recording.backdrops:
            draw()
        gpu.context.enable_only(_BLENDED)
        if add_reflection:
            add_reflection()
        for draw in recording.blended:
            draw()
        for particles in scene.particles:
            if not (pool := own.particles.get(particles)):  # drawn at once, as a new batch is
                pool = own.particles[particles] = GpuParticles(gpu, particles)
            elif time >= particles.alive_until:
                continue
            if particles.layers & layers:
                pool.draw(particles)
        target.depth_mask = True

    def end_frame(self) -> None:
        self.textures.load_some()
        self._built.clear()

    def _chunks_in_view(self, chunks: Chunks, frustum: Frustum) -> list[Batch] | None:
        """None while the first are being built. A frame builds one, for all of its views."""
        gpu, may_build = self._gpu, chunks not in self._built
        self._built.add(chunks)
        if not (chunks.is_ready or gpu.waits):
            if may_build and (share := chunks.build_one(frustum.eye)) < 1:
                gpu.loaded = min(gpu.loaded, share)
                for batch in chain.from_iterable(chunks.built.values()):
                    _ = self._batches.get(batch) or self._upload(batch)
            if not chunks.is_ready:
                return None
        elif may_build:
            chunks.build_ahead()
        return chunks.in_view(frustum)

    def _look_through(
        self, camera: Camera, scene: Scene, size: Size, time: float, is_mirrored: bool
    ) -> tuple[Vec3, tuple[float, ...]]:
        """Tells the shaders about the view, and returns its eye and projection."""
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
        return eye, projection

    def _record(
        self, scene: Scene, own: GpuScene, layers: int, needs: tuple[int, list[Batch]]
    ) -> Recording | None:
        """None while a texture is loading."""
        if scene.is_varied and not (own.merged and own.merged.batch_count == len(scene.batches)):
            own.merged = GpuMerged(self._gpu, scene.batches)
        batches = (own.merged.others if own.merged else scene.batches) + needs[1]
        sent = [self._batches.get(batch) or self._upload(batch) for batch in batches]
        if None in sent:
            return None
        pairs = zip(batches, filter(None, sent), strict=True)
        seen = [pair for pair in pairs if pair[0].model.material.layers & layers]
        more = own.merged.draws(layers) if own.merged else ()
        return Recording(self._gpu.context, needs, seen, more)

    def _upload(self, batch: Batch) -> GpuBatch | None:
        gpu, shape = self._gpu, batch.model.shape
        sent: GpuBatch
        if isinstance(shape, Cage):
            sent = CageBatch(gpu, batch, shape)
        elif isinstance(shape, Mesh):
            self._meshes[shape] = mesh = self._meshes.get(shape) or GpuMesh(gpu, shape)
            sent = MeshBatch(gpu, batch, mesh)
        elif arrays := self.textures.arrays_of(shape.texture):
            surface = self._surfaces.get(shape) or GpuSurface(gpu, shape, arrays)
            self._surfaces[shape] = surface
            sent = SurfaceBatch(gpu, batch, surface)
        else:
            return None
        if batch.is_scenery:
            sent.send(batch.data)
        self._batches[batch] = sent
        return sent
