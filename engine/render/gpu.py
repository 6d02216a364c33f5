"""A thin layer over moderngl that loads shaders and counts the work in a frame."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from importlib import resources
from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray

VIEW_BLOCK = 0
_SOFTWARE = ("llvmpipe", "softpipe", "swiftshader", "software", "basic render")

Source = tuple[moderngl.Buffer, str, Sequence[str]]  # with its layout and its attributes
Bytes = bytes | memoryview | NDArray[Any]


class Program:
    """A shader program that sends a uniform only if it has changed and the driver has kept it."""

    def __init__(self, context: moderngl.Context, name: str) -> None:
        self.gl = context.program(shader_source(f"{name}.vert"), shader_source(f"{name}.frag"))
        self._members: dict[str, Any] = {member: self.gl[member] for member in self.gl}
        self._values: dict[str, object] = {}
        self._last: dict[str, object] = {}
        if "View" in self._members:
            self._members["View"].binding = VIEW_BLOCK

    def set(self, **uniforms: object) -> None:
        self.set_all(uniforms)

    def set_all(self, uniforms: dict[str, Any]) -> None:
        if uniforms != self._last:
            self._last = uniforms
            for name, value in uniforms.items():
                if self._values.get(name) != value and name in self._members:
                    self._members[name].value = self._values[name] = value

    def reading(self, source: Source) -> tuple[Any, ...]:
        """Pads over attributes that the driver has optimised away. All of them are floats.

        moderngl's own way of skipping them makes a GL error if the shader uses gl_VertexID.
        """
        buffer, layout, names = source
        formats = [
            part if name in self._members else part.replace("f", "x4")
            for part, name in zip(layout.split(), names, strict=True)
        ]
        return buffer, " ".join(formats), *(name for name in names if name in self._members)


class Gpu:
    def __init__(self, context: moderngl.Context) -> None:
        self.context = context
        self.name: str = context.info["GL_RENDERER"]
        self.is_software = any(word in self.name.lower() for word in _SOFTWARE)
        self.program = cache(lambda name: Program(context, name))  # compiled when first needed
        self.build_mipmaps: Callable[[moderngl.TextureArray], None] = lambda a: a.build_mipmaps()
        self.bound: Sequence[moderngl.TextureArray] = ()  # to the first units, in this frame
        self.draw_calls = self.bytes_uploaded = 0
        self.waits = False  # for work in the background, so that the frame is complete
        self.loaded = 1.0  # less if this frame left something out, because it was not ready
        self.is_stale = False  # this frame showed a picture that is being painted afresh

    def buffer(self, data: Bytes = b"") -> moderngl.Buffer:
        buffer = self.context.buffer(reserve=4, dynamic=True)
        self.fill(buffer, data)
        return buffer

    def fill(self, buffer: moderngl.Buffer, data: Bytes) -> None:
        """Replaces a buffer's contents, without waiting for a frame that is still using them."""
        if size := len(data) if isinstance(data, bytes) else data.nbytes:
            buffer.orphan(max(size, buffer.size))
            buffer.write(data)
            self.bytes_uploaded += size

    def vertex_array(
        self, program: Program, *sources: Source, indices: moderngl.Buffer | None = None
    ) -> moderngl.VertexArray:
        content = [program.reading(source) for source in sources]
        return self.context.vertex_array(program.gl, content, indices)

    def draw(
        self,
        vertex_array: moderngl.VertexArray,
        vertices: int,
        instances: int = 1,
        mode: int = moderngl.TRIANGLES,
        first: int = 0,
    ) -> None:
        if vertices and instances:
            vertex_array.render(mode, vertices, first, instances)
            self.draw_calls += 1


def shader_source(name: str) -> str:
    def text_of(name: str) -> str:
        text = resources.files("shaders").joinpath(name).read_text("utf-8")
        return re.sub(r'#include "(.+)"', lambda match: text_of(match[1]), text)

    return f"#version 330 core\n{text_of(name)}"


def quad_indices(quads: int) -> NDArray[np.uint32]:
    """A row of two triangles for every four vertices."""
    corners = np.array([0, 1, 2, 2, 1, 3], np.uint32)
    return np.arange(quads, dtype=np.uint32)[:, None] * np.uint32(4) + corners
