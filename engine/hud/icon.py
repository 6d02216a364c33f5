"""Small shapes that are drawn once into the atlas, at each size that is asked for."""

import math
from dataclasses import dataclass

from PIL import Image, ImageDraw

from engine.rect import Point

Polygon = tuple[Point, ...]
_SUPERSAMPLING = 6


@dataclass(frozen=True, eq=False)
class Icon:
    """Polygons within -1 to 1 on both axes, y down."""

    shape: Polygon
    hole: Polygon = ()

    def draw(self, pixels: int) -> Image.Image:
        half = pixels * _SUPERSAMPLING / 2
        image = Image.new("L", (pixels * _SUPERSAMPLING,) * 2)
        for polygon, shade in ((self.shape, 255), (self.hole, 0)):
            if polygon:
                corners = [((x + 1) * half - 0.5, (y + 1) * half - 0.5) for x, y in polygon]
                ImageDraw.Draw(image).polygon(corners, shade)
        return image.reduce(_SUPERSAMPLING)


def regular_polygon(corners: int, radius: float = 1, drop: float = 0) -> Polygon:
    """Returns a polygon with a corner at the top, centred `drop` below the icon's middle."""
    angles = (math.tau * corner / corners for corner in range(corners))
    return tuple((radius * math.sin(angle), drop - radius * math.cos(angle)) for angle in angles)
