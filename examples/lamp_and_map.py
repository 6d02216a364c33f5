"""A lamp that circles over ground with relief, and a second camera's view of it from above."""

import math

import numpy as np

from engine import App, Camera, Light, View, run, shapes


class LampAndMap(App):
    camera = Camera((0, 1.5, 3), pitch=-0.5)

    def __init__(self) -> None:
        x, z = np.mgrid[0:40:512j, 0:40:512j]
        ripples = np.sin(x + 2 * np.sin(z / 3)) * np.sin(z + 2 * np.sin(x / 4))
        stone = 0.6 + 0.05 * ripples[..., None] * np.ones(3)
        self.scene.add(shapes.ground(4, stone, heights=0.04 * ripples))
        self.lamp = self.scene.add(shapes.ball(0.04), colour=(1, 0.7, 0.4))

    def update(self, now: float) -> None:
        self.lamp.position = (math.sin(now), 0.4, math.cos(now))
        self.scene.light = Light(self.lamp.position, reach=6, colour=(3, 2, 1.2))

    def views(self, size: tuple[int, int]) -> list[View]:
        width, height = size
        above = Camera((0, 4, 0), pitch=-math.pi / 2)
        return [
            View(self.scene, self.camera, (0, 0, width * 2 / 3, height)),
            View(self.scene, above, (width * 2 / 3, height / 2 - width / 6, width / 3, width / 3)),
        ]


if __name__ == "__main__":
    run(LampAndMap(), "Lamp and map")
