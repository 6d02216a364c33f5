"""Where a view is seen from, and through what lens."""

import math
import warnings
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct, structs

from engine.scene.model import EVERY_LAYER
from engine.scene.vector import Vec3, Vector, axes

with warnings.catch_warnings():  # pyrr's source has an escape that Python warns about
    warnings.filterwarnings("ignore", ".*invalid escape sequence")
    from pyrr import matrix44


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
        """How far right and up the camera sees, one unit away."""
        return 1 / self.across, 1 / self.up


class Camera(Struct, frozen=True):
    """A point of view. Its angles turn it as a node's do, and a wider picture shows more."""

    position: Vec3 = (0, 0, 0)
    heading: float = 0.0
    pitch: float = 0.0
    roll: float = 0.0
    fov_y: float = 60.0  # degrees from the top of the picture to the bottom
    least_fov_x: float = 0.0  # degrees across that even a narrow picture keeps
    near: float = 0.1
    far: float = 400.0
    span: float = 0.0  # if not 0 there is no perspective, and this is the height that it takes in
    layers: int = EVERY_LAYER

    def __post_init__(self) -> None:
        structs.force_setattr(self, "position", Vector.of(self.position))
        if not math.isfinite(self.heading + self.pitch + self.roll + self.far):
            raise ValueError("a camera's heading, pitch, roll and far must be finite numbers")
        if not (self.span or (0 < self.fov_y < 180 and 0 < self.near < self.far)):
            raise ValueError("a camera needs a fov_y between 0 and 180, and 0 < near < far")

    def lens(self, aspect: float) -> Lens:
        return _lens(aspect, self.fov_y, self.least_fov_x, self.near, self.far, self.span)

    def projection(self, lens: Lens) -> tuple[float, ...]:
        """The matrix, row by row, for points that are measured from the eye."""
        across, up, z, w, z_offset, w_offset = lens
        rx, ry, rz, ux, uy, uz, bx, by, bz = axes(self.heading, self.pitch, self.roll)
        return (
            rx * across, ux * up, bx * z, bx * w,
            ry * across, uy * up, by * z, by * w,
            rz * across, uz * up, bz * z, bz * w,
            0.0, 0.0, z_offset, w_offset,
        )  # fmt: skip


@lru_cache(maxsize=8)
def _lens(aspect: float, fov_y: float, fov_x: float, near: float, far: float, span: float) -> Lens:
    if span:
        x, y = span * aspect / 2, span / 2
        projection = matrix44.create_orthogonal_projection(-x, x, -y, y, near, far, dtype="f4")
    else:
        fov_y = max(fov_y, math.degrees(2 * math.atan(math.tan(math.radians(fov_x / 2)) / aspect)))
        projection = matrix44.create_perspective_projection(fov_y, aspect, near, far, dtype="f4")
    return Lens(*projection[[0, 1, 2, 2, 3, 3], [0, 1, 2, 3, 2, 3]].tolist())
