"""raylib, through its fastest binding: static meshes, one-pixel edges, and motion done by shaders.

raylib culls nothing, so pillars and batches that are out of view are passed over here. The hall's
edges are its own lines and wire cubes. Crates and particles are too many for a call each, and a
mesh holds only triangles: a crate's edge is one with no area, drawn in wire mode, and a particle is
one of a few pixels.
"""

import ctypes.util
import math
from functools import cache

import numpy as np
import raylib as rl
from raylib import ffi

from benchmarks.frames import contestant, scenes

GL_SAMPLES = 0x80A9
_HEAD = """#version 330
uniform mat4 mvp;
uniform float seconds;
in vec3 vertexPosition, vertexNormal;
in vec2 vertexTexCoord;
in vec4 vertexColor;
flat out vec4 shade;
"""
STILL = _HEAD + "void main() { shade = vertexColor; gl_Position = mvp * vec4(vertexPosition, 1); }"
CRATE = f"""{_HEAD}void main() {{
    float c = cos(seconds * {scenes.CRATE_SPIN}), s = sin(seconds * {scenes.CRATE_SPIN});
    vec2 turned = mat2(c, s, -s, c) * vertexNormal.xz;
    shade = vertexColor;
    gl_Position = mvp * vec4(vertexPosition + vec3(turned.x, vertexNormal.y, turned.y), 1);
}}"""
MOVER = f"""{_HEAD}in mat4 instanceTransform;
void main() {{
    float c = cos(seconds * {scenes.CRATE_SPIN}), s = sin(seconds * {scenes.CRATE_SPIN});
    vec2 turned = mat2(c, s, -s, c) * vertexPosition.xz;
    shade = gl_InstanceID % 2 == 0 ? vec4(0.3, 1, 0.5, 1) : vec4(1, 0.3, 0.3, 1);
    gl_Position = mvp * instanceTransform * vec4(turned.x, vertexPosition.y, turned.y, 1);
}}"""
PARTICLE = f"""{_HEAD}void main() {{
    float age = mod(seconds - vertexTexCoord.x, {scenes.PARTICLE_LIFE});
    shade = vec4(0.5, 0.8, 1, 1);
    gl_Position = mvp * vec4(vertexPosition + vertexNormal * age, 1);
    vec2 corner = vec2(gl_VertexID % 3 == 1, gl_VertexID % 3 == 2) - 0.33;
    gl_Position.xy += corner * 8.5 / vec2(WIDTH, HEIGHT) * gl_Position.w;
}}"""
FRAGMENT = "#version 330\nflat in vec4 shade;\nout vec4 pixel;\nvoid main() { pixel = shade; }"


@cache
def compiled(shader: str):
    sized = shader.replace("WIDTH, HEIGHT", f"{rl.GetScreenWidth()}, {rl.GetScreenHeight()}")
    return rl.LoadShaderFromMemory(sized.encode(), FRAGMENT.encode())


class Drawable:
    def __init__(self, shader: str, places, colours=1, offsets=0, births=0) -> None:
        count = len(places)
        self.box = np.array([places.min(axis=0)[::2], places.max(axis=0)[::2]])
        self._arrays = [np.empty((count, width), "f4") for width in (3, 3, 2)]
        for array, values in zip(self._arrays, (places, offsets, births), strict=True):
            array[:] = values
        self._colours = np.full((count, 4), 255, np.uint8)
        self._colours[:, :3] = np.multiply(colours, 255)
        self._mesh = mesh = ffi.new("Mesh *", {"vertexCount": count, "triangleCount": count // 3})
        mesh.vertices, mesh.normals, mesh.texcoords = (
            ffi.from_buffer("float[]", a) for a in self._arrays
        )
        mesh.colors = ffi.from_buffer("unsigned char[]", self._colours)
        rl.UploadMesh(mesh, False)
        self._material, self._matrix = rl.LoadMaterialDefault(), rl.MatrixIdentity()
        self._material.shader = compiled(shader)
        self._seconds = rl.GetShaderLocation(self._material.shader, b"seconds")

    def draw(self, seconds) -> None:
        self._set_time(seconds)
        rl.DrawMesh(self._mesh[0], self._material, self._matrix)

    def _set_time(self, seconds) -> None:
        if self._seconds >= 0:
            rl.SetShaderValue(
                self._material.shader, self._seconds, seconds, rl.SHADER_UNIFORM_FLOAT
            )


class Movers(Drawable):
    """One crate, drawn with DrawMeshInstanced from an array of matrices."""

    def __init__(self, edges: np.ndarray, crates: np.ndarray) -> None:
        super().__init__(MOVER, edges)
        self._movements = scenes.movements(crates)
        self._transforms = np.tile(np.identity(4, "f4"), (len(crates), 1, 1))
        self._pointer = ffi.from_buffer("Matrix[]", self._transforms)

    def draw(self, seconds) -> None:
        self._transforms[:, :3, 3] = self._movements[round(seconds[0] * scenes.RATE) % scenes.RATE]
        self._set_time(seconds)
        rl.DrawMeshInstanced(self._mesh[0], self._material, self._pointer, len(self._transforms))


class Culled:
    """Things, and their boxes on the floor."""

    def __init__(self, things: list, boxes: np.ndarray, reach: float) -> None:
        self._things = things
        self._rows = np.hstack([boxes.mean(axis=1), np.ptp(boxes, axis=1) / 2 + reach])

    def in_view(self, eye: scenes.Point, heading: float, half_width: float) -> list:
        if len(self._things) == 1:
            return self._things
        sides = heading + half_width - math.pi / 2, heading - half_width + math.pi / 2
        x, z = [math.sin(side) for side in sides], [-math.cos(side) for side in sides]
        inside = self._rows.dot((x, z, [*map(abs, x)], [*map(abs, z)]))
        at_eye = [x[side] * eye[0] + z[side] * eye[2] for side in (0, 1)]
        seen = (inside[:, 0] > at_eye[0]) & (inside[:, 1] > at_eye[1])
        return [self._things[index] for index in seen.nonzero()[0].tolist()]


def batched(drawables: list[Drawable], reach: float) -> Culled:
    """`reach` is how far their shader moves a vertex sideways."""
    return Culled(drawables, np.array([drawable.box for drawable in drawables]), reach)


class Edges:
    def __init__(self) -> None:
        def vector(*point: float):
            return ffi.new("Vector3 *", point)[0]

        middle, height = (scenes.SIZE - 1) / 2, scenes.PILLAR_HEIGHT
        self._pillars = Culled(
            [vector(x, height / 2, z) for x, z in scenes.PILLARS],
            np.array(scenes.PILLARS)[:, None],
            scenes.PILLAR_WIDTH / 2 + scenes.PROUD,
        )
        self._wall = vector(middle, height / 2, middle)
        self._grid = [(vector(*start), vector(*end)) for start, end in scenes.grid()]
        self._inks = colour(scenes.EDGE_COLOUR), colour(scenes.GRID_COLOUR)

    def draw(self, eye: scenes.Point, heading: float, half_width: float) -> None:
        (bright, dim), height = self._inks, scenes.PILLAR_HEIGHT
        pillar, wall = scenes.PILLAR_WIDTH + 2 * scenes.PROUD, scenes.SIZE - 2 - 2 * scenes.PROUD
        for centre in self._pillars.in_view(eye, heading, half_width):
            rl.DrawCubeWires(centre, pillar, height, pillar, bright)
        rl.DrawCubeWires(self._wall, wall, height, wall, bright)
        for start, end in self._grid:
            rl.DrawLine3D(start, end, dim)


def colour(parts: scenes.Point):
    return ffi.new("Color *", (*(round(255 * part) for part in parts), 255))[0]


def build(name: str) -> tuple[Drawable, Culled, Culled]:
    corners, shades = map(np.array, zip(*scenes.faces(), strict=True))
    crates, origins, velocities, births = scenes.contents(name)
    edges = scenes.crate_edges()[:, [0, 1, 1]].reshape(-1, 3)
    crate_batches = [
        Drawable(
            CRATE,
            crates[some].repeat(36, 0),
            scenes.CRATE_COLOURS[some % 2].repeat(36, 0),
            np.tile(edges, (len(some), 1)),
        )
        for some in scenes.batches(crates)
    ]
    if name == "movers":
        crate_batches = [Movers(edges, crates)]
    particle_batches = [
        Drawable(PARTICLE, origins[thrice], 1, velocities[thrice], births[thrice, None])
        for thrice in (some.repeat(3) for some in scenes.batches(origins))
    ]
    return (
        Drawable(STILL, corners[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3), shades.repeat(6, 0)),
        batched(particle_batches, scenes.PARTICLE_DRIFT),
        batched(crate_batches, scenes.CRATE_WIDTH),
    )


def main() -> None:
    args = contestant.arguments()
    rl.SetTraceLogLevel(rl.LOG_ERROR)
    rl.SetConfigFlags(rl.FLAG_MSAA_4X_HINT * args.msaa)
    rl.InitWindow(*args.size, b"raylib")
    gl = ctypes.CDLL(ctypes.util.find_library("GL") or ctypes.util.find_library("OpenGL"))
    (faces, particles, crates), edges = build(args.scene), Edges()
    half_width = math.atan(
        math.tan(math.radians(scenes.VERTICAL_FOV / 2)) * args.size[0] / args.size[1]
    )
    camera = ffi.new("Camera3D *", ((0, 0, 0), (0, 0, 0), (0, 1, 0), scenes.VERTICAL_FOV, 0))
    background, time = colour(scenes.BACKGROUND), ffi.new("float *")
    rl.rlDisableColorBlend()

    def render(frame: int) -> None:
        eye, heading = scenes.walk(frame)
        x, y, z = camera.position = eye
        time[0] = frame / scenes.RATE
        camera.target = (x + math.sin(heading), y, z - math.cos(heading))
        rl.BeginDrawing()
        rl.ClearBackground(background)
        rl.BeginMode3D(camera[0])
        rl.rlEnableBackfaceCulling()
        faces.draw(time)
        for batch in particles.in_view(eye, heading, half_width):
            batch.draw(time)
        rl.rlDisableBackfaceCulling()
        rl.rlEnableWireMode()
        for batch in crates.in_view(eye, heading, half_width):
            batch.draw(time)
        rl.rlDisableWireMode()
        edges.draw(eye, heading, half_width)
        rl.EndMode3D()

    def draw(frame: int) -> None:
        render(frame)
        rl.EndDrawing()
        gl.glFinish()  # raylib has no call for it

    gl.glGetIntegerv(GL_SAMPLES, ctypes.byref(samples := ctypes.c_int()))
    contestant.compete(draw, rl.SetWindowFocused, samples=samples.value)
    if args.picture:
        render(contestant.PICTURE_AT)
        rl.ExportImage(rl.LoadImageFromScreen(), bytes(args.picture))


if __name__ == "__main__":
    main()
