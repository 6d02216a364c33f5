import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from pyrr import matrix44

from engine.scene.mesh import Vec3
from engine.scene.model import EVERY_LAYER
from engine.scene.node import Matrix, rotation

# Combine the columns of a projection matrix into the planes of the view's four sides.
_SIDES = np.array([[1, -1, 0, 0], [0, 0, 1, -1], [0, 0, 0, 0], [1, 1, 1, 1]], "f4")


class Lens(NamedTuple):
    matrix: Matrix  # the projection, with the planes of the view's sides as four more columns
    half_extent: tuple[float, float]  # how far right and up it sees, one unit away


class Camera(NamedTuple):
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

    def lens(self, aspect: float) -> Lens:
        return _lens(aspect, self.height, self.least_width, self.near, self.far, self.span)

    def from_eye(self, lens: Lens) -> Matrix:
        """The lens's matrix, for points that are measured from the eye along the world's axes."""
        matrix = lens.matrix.copy()
        # A rotation's inverse is its transpose, which is far cheaper than look_at.
        rotation(self.heading, self.pitch, self.roll).T.dot(lens.matrix[:3], matrix[:3])
        return matrix


@lru_cache(maxsize=8)
def _lens(aspect: float, height: float, width: float, near: float, far: float, span: float) -> Lens:
    if span:
        x, y = span * aspect / 2, span / 2
        projection = matrix44.create_orthogonal_projection(-x, x, -y, y, near, far, dtype="f4")
    else:
        height_for_width = 2 * math.atan(math.tan(math.radians(width / 2)) / aspect)
        height = max(height, math.degrees(height_for_width))
        projection = matrix44.create_perspective_projection(height, aspect, near, far, dtype="f4")
    sides = projection @ _SIDES
    sides /= np.linalg.norm(sides[:3], axis=0)
    return Lens(
        np.hstack([projection, sides]), (1 / float(projection[0, 0]), 1 / float(projection[1, 1]))
    )
