"""What a camera may see, as the four planes that culling tests against."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.scene.camera import Camera, Lens
from engine.scene.mesh import Vec3
from engine.scene.node import Matrix

HEADING_STEP = math.tau / 32


class Sight(NamedTuple):
    eye: Vec3
    sides: Matrix  # four rows, which take a box's offset, a 1 and its half size to how far it is in
    layers: int
    has_settled: bool  # the eye has drawn several views running from there, so is likely to stay


def sight_of(camera: Camera, lens: Lens, has_settled: bool) -> Sight:
    """The very same one while the camera stays put or turns slowly, so nothing is culled again."""
    has_settled &= not camera.span  # with no perspective, what faces the eye is no guide
    heading = round(camera.heading / HEADING_STEP) * HEADING_STEP if has_settled else camera.heading
    pose = camera.position, heading, camera.pitch, camera.roll
    return _sight(pose, lens, camera.layers, has_settled)


@lru_cache(maxsize=8)
def _sight(
    pose: tuple[Vec3, float, float, float], lens: Lens, layers: int, has_settled: bool
) -> Sight:
    """A settled one is wide enough for any heading that rounds to the pose's."""
    camera, slack = Camera(*pose), has_settled * HEADING_STEP / 2
    right, up = lens.half_extent
    shift = slack * math.hypot(1, right, up)  # the most that the turn moves a point one unit away
    depth = max(1 - shift, 0)
    wider = lens._replace(across=depth / (right + shift), up=depth / (up + shift))
    xx, xy, _, xw, yx, yy, _, yw, zx, zy, _, zw, _, _, _, offset = camera.projection(wider)
    normals = (
        (xw + xx, yw + yx, zw + zx),
        (xw - xx, yw - yx, zw - zx),
        (xw + xy, yw + yy, zw + zy),
        (xw - xy, yw - yy, zw - zy),
    )
    sides = [(x, y, z, offset, abs(x), abs(y), abs(z)) for x, y, z in normals]
    return Sight(camera.position, np.array(sides, "f4"), layers, has_settled)
