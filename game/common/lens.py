import math

from engine.scene.camera import Camera
from engine.scene.mesh import Vec3
from game.common.settings import Settings


def lens(
    settings: Settings, share: float, eye: Vec3, heading: float, aspect: float = 16 / 9
) -> Camera:
    """With this share of the player's field of view across a picture of this shape."""
    half_width = math.tan(math.radians(settings.field_of_view * share / 2))
    return Camera(eye, heading, height=2 * math.degrees(math.atan(half_width / aspect)))
