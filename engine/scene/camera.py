import math
from functools import lru_cache
from typing import NamedTuple

from engine.scene.matrices import matrix44
from engine.scene.mesh import Vec3
from engine.scene.model import EVERY_LAYER


class Lens(NamedTuple):
    """The entries of a projection matrix that are not always 0."""

    across: float
    up: float
    z_from_depth: float
    w_from_depth: float
    z_offset: float
    w_offset: float

    @property
    def half_extent(self) -> tuple[float, float]:
        """How far right and up it sees, one unit away."""
        return 1 / self.across, 1 / self.up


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

    def projection(self, lens: Lens) -> tuple[float, ...]:
        """The matrix, row by row, for points that are measured from the eye along the world's axes.

        It is worked out for every view, and a dozen calls to numpy would take five times as long.
        """
        across, up, z, w, z_offset, w_offset = lens
        sin_h, sin_p, sin_r = math.sin(self.heading), math.sin(self.pitch), math.sin(self.roll)
        cos_h, cos_p, cos_r = math.cos(self.heading), math.cos(self.pitch), math.cos(self.roll)
        back_x, back_z = -cos_p * sin_h, cos_p * cos_h
        top_x, top_z = -sin_p * sin_h, sin_p * cos_h  # before it rolls
        right_x, right_z = cos_h * cos_r - top_x * sin_r, sin_h * cos_r - top_z * sin_r
        top_x, top_z = top_x * cos_r + cos_h * sin_r, top_z * cos_r + sin_h * sin_r
        return (
            right_x * across, top_x * up, back_x * z, back_x * w,
            -cos_p * sin_r * across, cos_p * cos_r * up, -sin_p * z, -sin_p * w,
            right_z * across, top_z * up, back_z * z, back_z * w,
            0.0, 0.0, z_offset, w_offset,
        )  # fmt: skip


OPTICS = slice(Camera._fields.index("height"), None)  # the fields that moving it leaves alone


@lru_cache(maxsize=8)
def _lens(aspect: float, height: float, width: float, near: float, far: float, span: float) -> Lens:
    if span:
        x, y = span * aspect / 2, span / 2
        projection = matrix44.create_orthogonal_projection(-x, x, -y, y, near, far, dtype="f4")
    else:
        height_for_width = 2 * math.atan(math.tan(math.radians(width / 2)) / aspect)
        height = max(height, math.degrees(height_for_width))
        projection = matrix44.create_perspective_projection(height, aspect, near, far, dtype="f4")
    return Lens(*projection[[0, 1, 2, 2, 3, 3], [0, 1, 2, 3, 2, 3]].tolist())
