"""A model's draw calls as data, and the order in which a view makes them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import moderngl

from engine.render.gpu import Gpu, Program
from engine.scene.model import Material

SOLID, BACKDROP, SEE_THROUGH, LIGHT, STROKES, PARTICLES = range(6)
TWO_SIDED = SEE_THROUGH, LIGHT


class Draw(NamedTuple):
    in_pass: int
    program: Program
    uniforms: Mapping[str, object]  # never changed: a program knows one that it has had by identity
    vertex_array: moderngl.VertexArray
    vertices: int
    instances: int = 1
    mode: int = moderngl.TRIANGLES
    textures: Sequence[moderngl.TextureArray] = ()


def pass_of(material: Material) -> int:
    if material.backdrop or material.sky:
        return BACKDROP
    return SEE_THROUGH if material.see_through else LIGHT if material.light else SOLID


def make(draws: Iterable[Draw], gpu: Gpu) -> None:
    for _, program, uniforms, vertex_array, vertices, instances, mode, textures in draws:
        if vertices and instances:
            if uniforms is not program.last_uniforms:
                program.take(uniforms)
            if textures:
                for unit, texture in enumerate(textures):
                    texture.use(unit)
            vertex_array.render(mode, vertices, 0, instances)
            gpu.draw_calls += 1
