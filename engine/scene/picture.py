import numpy as np

from engine.scene.texture import Texels

Area = tuple[int, int, int, int]  # left, top, width and height


class Picture:
    """Pixels to show one for one. Only the parts that are repainted are uploaded again."""

    def __init__(self, pixels: Texels) -> None:
        self.pixels = np.array(pixels, order="C")
        self.repainted: set[Area] = set()  # the renderer empties it

    @property
    def size(self) -> tuple[int, int]:
        return self.pixels.shape[1], self.pixels.shape[0]

    def repaint(self, left: int, top: int, pixels: Texels) -> None:
        height, width = pixels.shape[:2]
        self.pixels[top : top + height, left : left + width] = pixels
        self.repainted.add((left, top, width, height))
