"""The player's field of view, as a camera takes it."""

import math

from game.common.settings import Settings


def fov_y(settings: Settings, share: float = 1, aspect: float = 16 / 9) -> float:
    """The degrees from top to bottom that put this share of it across a picture of this shape."""
    half_width = math.tan(math.radians(settings.field_of_view * share / 2))
    return 2 * math.degrees(math.atan(half_width / aspect))
