"""raylib, through its fastest binding: static meshes, one-pixel edges, and motion done by shaders.

A raylib mesh holds only triangles, so a line is a triangle with no area drawn in wire mode, and a
particle is one of a few pixels. Either is far faster than a call for each from Python. raylib culls
nothing, so a large scene is cut into batches, and those out of view are passed over.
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
        self.box = np.array([places.min(axis=0)[::2], places.max(axis=0)[::2]]) - scenes.EYE[::2]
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
        if self._seconds >= 0:
            rl.SetShaderValue(
                self._material.shader, self._seconds, seconds, rl.SHADER_UNIFORM_FLOAT
            )
        rl.DrawMesh(self._mesh[0], self._material, self._matrix)


class Group:
    """`reach` is how far its shader moves a vertex sideways."""

    def __init__(self, drawables: list[Drawable], reach: float = 0) -> None:
        self._drawables = drawables
        boxes = np.array([drawable.box for drawable in drawables])
        self._centres, self._halves = boxes.mean(axis=1), np.ptp(boxes, axis=1) / 2 + reach

    def draw(self, seconds, heading: float, half_width: float) -> None:
        if len(self._drawables) == 1:
            return self._drawables[0].draw(seconds)
        sides = heading + half_width - math.pi / 2, heading - half_width + math.pi / 2
        normals = np.array(
            [[math.sin(side) for side in sides], [-math.cos(side) for side in sides]]
        )
        inside = self._centres @ normals + self._halves @ abs(normals)
        for index in (inside.min(axis=1) > 0).nonzero()[0].tolist():
            self._drawables[index].draw(seconds)
        return None


def build(name: str) -> list[Group]:
    corners, shades = map(np.array, zip(*scenes.faces(), strict=True))
    starts, ends, inks = map(np.array, zip(*scenes.lines(), strict=True))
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
    particle_batches = [
        Drawable(PARTICLE, origins[thrice], 1, velocities[thrice], births[thrice, None])
        for thrice in (some.repeat(3) for some in scenes.batches(origins))
    ]
    return [
        Group(
            [Drawable(STILL, corners[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3), shades.repeat(6, 0))]
        ),
        Group(particle_batches, scenes.PARTICLE_DRIFT),
        Group([Drawable(STILL, np.hstack([starts, ends, ends]).reshape(-1, 3), inks.repeat(3, 0))]),
        Group(crate_batches, scenes.CRATE_WIDTH),
    ]


def main() -> None:
    args = contestant.arguments()
    rl.SetTraceLogLevel(rl.LOG_ERROR)
    rl.SetConfigFlags(rl.FLAG_MSAA_4X_HINT * args.msaa)
    rl.InitWindow(*args.size, b"raylib")
    gl = ctypes.CDLL(ctypes.util.find_library("GL") or ctypes.util.find_library("OpenGL"))
    faces, particles, lines, crates = build(args.scene)
    half_width = math.atan(
        math.tan(math.radians(scenes.VERTICAL_FOV / 2)) * args.size[0] / args.size[1]
    )
    camera = ffi.new("Camera3D *", (scenes.EYE, scenes.EYE, (0, 1, 0), scenes.VERTICAL_FOV, 0))
    background, time = (*(round(255 * part) for part in scenes.BACKGROUND), 255), ffi.new("float *")
    rl.rlDisableColorBlend()

    def render(seconds: float, turned: float) -> None:
        (x, y, z), time[0], heading = scenes.EYE, seconds, turned * math.tau
        camera.target = (x + math.sin(heading), y, z - math.cos(heading))
        rl.BeginDrawing()
        rl.ClearBackground(background)
        rl.BeginMode3D(camera[0])
        rl.rlEnableBackfaceCulling()
        faces.draw(time, heading, half_width)
        particles.draw(time, heading, half_width)
        rl.rlDisableBackfaceCulling()
        rl.rlEnableWireMode()
        lines.draw(time, heading, half_width)
        crates.draw(time, heading, half_width)
        rl.rlDisableWireMode()
        rl.EndMode3D()

    def draw(seconds: float, turned: float) -> None:
        render(seconds, turned)
        rl.EndDrawing()
        gl.glFinish()  # raylib has no call for it

    gl.glGetIntegerv(GL_SAMPLES, ctypes.byref(samples := ctypes.c_int()))
    contestant.compete(draw, rl.SetWindowFocused, args.frames, samples=samples.value)
    if args.picture:
        render(*contestant.PICTURE_AT)
        rl.ExportImage(rl.LoadImageFromScreen(), bytes(args.picture))


if __name__ == "__main__":
    main()
