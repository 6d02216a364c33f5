import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from pyrr import matrix44

from engine.scene.mesh import Vec3
from engine.scene.model import EVERY_LAYER
from engine.scene.node import Matrix, rotation


@dataclass(frozen=True)
class Camera:
    """A wider picture shows more; a narrow one keeps `least_width`."""

    position: Vec3
    heading: float = 0.0
    pitch: float = 0.0
    roll: float = 0.0
    height: float = 60.0  # degrees
    least_width: float = 0.0  # degrees
    near: float = 0.1
    far: float = 400.0
    span: float = 0.0  # if not 0 it is orthographic, and this is the height that it takes in
    layers: int = EVERY_LAYER

    def projection(self, aspect: float) -> Matrix:
        if self.span:
            return _orthographic(self.span, aspect, self.near, self.far)
        return _perspective(self.height, self.least_width, aspect, self.near, self.far)

    def half_extent(self, aspect: float) -> tuple[float, float]:
        """How far right and up it sees, one unit away."""
        projection = self.projection(aspect)
        return 1 / float(projection[0, 0]), 1 / float(projection[1, 1])

    def view(self) -> Matrix:
        # A rotation's inverse is its transpose, which is far cheaper than look_at.
        turned = rotation(self.heading, self.pitch, self.roll).T
        view = np.empty((4, 4), "f4")
        view[:3, :3], view[3, :3], view[:, 3] = turned, -np.dot(self.position, turned), (0, 0, 0, 1)
        return view


@lru_cache(maxsize=8)
def _perspective(height: float, width: float, aspect: float, near: float, far: float) -> Matrix:
    height_for_width = 2 * math.atan(math.tan(math.radians(width / 2)) / aspect)
    height = max(height, math.degrees(height_for_width))
    matrix: Matrix = matrix44.create_perspective_projection(height, aspect, near, far, dtype="f4")
    return matrix


@lru_cache(maxsize=8)
def _orthographic(span: float, aspect: float, near: float, far: float) -> Matrix:
    x, y = span * aspect / 2, span / 2
    matrix: Matrix = matrix44.create_orthogonal_projection(-x, x, -y, y, near, far, dtype="f4")
    return matrix
