"""Ready-made shapes for `Scene.add`. Each is centred on its node, and takes the node's colour."""

from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from engine.colour import WHITE, colours_of
from engine.scene.mesh import Mesh, MeshBuilder, Pen
from engine.scene.surface import Surface, box, quads
from engine.scene.texture import Layer, Texture, normal_map, texels
from engine.scene.vector import all_finite

__all__ = ["ball", "block", "grid", "ground"]


def block(width: float = 1, height: float | None = None, depth: float | None = None) -> Mesh:
    """A dark box with glowing edges. It is a cube unless it is given a height or a depth."""
    x, y, z = width / 2, (height or width) / 2, (depth or width) / 2
    corners = box((-x, -y, -z), (x, y, z))["position"][:, [0, 1, 3, 2]]
    faces = [list(map(tuple, face.tolist())) for face in (*corners, -corners[-1, ::-1])]
    mesh = MeshBuilder()
    for face, shade in zip(faces, (0.2, 0.2, 0.14, 0.14, 0.3, 0.08), strict=True):
        mesh.face(face, WHITE.dimmed(shade))
    mesh.edges(faces, Pen(radius=0.008, glow=0.06))
    return mesh.build()


def ball(radius: float = 0.5) -> Mesh:
    """A glowing ball, drawn as a disc that faces the camera."""
    mesh = MeshBuilder()
    mesh.dot((0, 0, 0), Pen(radius=radius, glow=1.5 * radius, glow_strength=1))
    return mesh.build()


def grid(side: int = 10) -> Mesh:
    """A level square of lines, one unit apart."""
    mesh, half = MeshBuilder(), side / 2
    for line, step in product(range(side + 1), (1, -1)):
        (x, z), (far_x, far_z) = (line - half, -half)[::step], (line - half, half)[::step]
        mesh.stroke((x, 0, z), (far_x, 0, far_z), Pen(glow=0, heat=0))
    return mesh.build()


def ground(side: float, colours: ArrayLike, heights: ArrayLike | None = None) -> Surface:
    """A level square that shows a picture: (rows, columns, 3) colours, or 4 with a spare alpha.

    Given (rows, columns) heights too, it has relief and is lit by the scene's light.
    """
    if (given := np.asarray(colours)).ndim != 3:
        raise ValueError(f"colours must have the shape (rows, columns, 3), not {given.shape}")
    picture = texels(colours_of(given)[..., :3])
    if heights is not None and np.shape(heights) != picture.shape[:2]:
        raise ValueError(f"heights must have the shape {picture.shape[:2]}, as the colours do")
    normals = (
        None if heights is None else normal_map(all_finite("heights", heights), (side, side), 0.4)
    )
    square = quads((-side / 2, 0, side / 2), (side, 0, 0), (0, 0, -side))
    return Surface(square, Texture(lambda: [Layer(picture, normals)]))
