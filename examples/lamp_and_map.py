"""A lamp on a track over a floor with relief, and a second camera's view of it from above.

python examples/lamp_and_map.py
"""

import math

import numpy as np

from engine import loop
from engine.colour import Colour
from engine.frame import Frame, Inset, View
from engine.host.window import Window
from engine.input.events import Event, Press
from engine.rect import Rect, Size
from engine.scene.camera import Camera
from engine.scene.keyframes import Track
from engine.scene.mesh import MeshBuilder, Pen
from engine.scene.model import Material, Model
from engine.scene.scene import Light, Scene
from engine.scene.surface import Surface, quads
from engine.scene.texture import Layer, Texture, noise, normal_map, texels

IN_THE_MAIN_VIEW, ON_THE_MAP = 1, 2  # layers
WARM = Colour(3, 2, 1.2)
CORNERS = [(-1, 0.4, 1), (1, 0.4, 1), (1, 0.4, -1), (-1, 0.4, -1), (-1, 0.4, 1)]


def rock() -> list[Layer]:
    lumps = noise(256, seed=1, coarsest=6, roughness=0.7)
    colours = 0.6 + 0.05 * lumps[..., None] * np.ones(3)
    return [Layer(texels(colours), normal_map(0.012 * lumps, (1, 1), gloss=0.4))]


class Example:
    finished = False

    def __init__(self) -> None:
        self._scene = scene = Scene()
        floor = quads((-2, 0, 2), across=(4, 0, 0), up=(0, 0, -4), part_size=(2, 2))
        scene.add(Model(Surface(floor, Texture(rock))))
        bulb = MeshBuilder()
        bulb.dot((0, 0, 0), Pen(WARM.dimmed(0.33), radius=0.03, glow=0.25))
        self._lamp = scene.add(Model(bulb.build(), Material(layers=IN_THE_MAIN_VIEW)))
        scene.add_track(self._lamp, Track(range(0, 10, 2), CORNERS))

    def resting(self, now: float) -> bool:
        return False

    def handle(self, event: Event, now: float) -> None:
        self.finished |= event == Press("key:Escape")

    def frame(self, now: float, size: Size) -> Frame:
        scene = self._scene
        scene.animate(now)
        scene.light = Light(self._lamp.position, reach=6, colour=WARM)
        ahead = Camera((0, 1.5, 3), pitch=-0.5, layers=IN_THE_MAIN_VIEW)
        above = Camera((0, 5, 0), pitch=-math.pi / 2, span=4, layers=ON_THE_MAP)
        inset = Inset(View(scene, above, Rect(0, 0, 160, 160)), Rect(16, 16, 160, 160), radius=16)
        return Frame(now, [View(scene, ahead, Rect(0, 0, *size))], insets=[inset])


if __name__ == "__main__":
    loop.run(Example(), Window("Lamp and map", (960, 540), fullscreen=False), sound=None)
