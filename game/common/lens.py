import math

from engine.scene.camera import Camera
from engine.scene.mesh import Vec3
from game.common.settings import Settings

_WIDESCREEN = 16 / 9


def lens(settings: Settings, share: float, eye: Vec3, heading: float) -> Camera:
    """A camera with this share of the player's field of view. A wider window shows more."""
    half_width = math.tan(math.radians(settings.field_of_view * share / 2))
    return Camera(eye, heading, height=2 * math.degrees(math.atan(half_width / _WIDESCREEN)))
