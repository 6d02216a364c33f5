"""A mesh of glowing strokes, shown many times through nodes, with a line of text over it.

python examples/glowing_cubes.py
"""

import math
from itertools import combinations, product

from engine import loop
from engine.colour import WHITE, Colour
from engine.frame import Frame, View
from engine.host.window import Window
from engine.hud.canvas import Canvas, Font
from engine.hud.hud import Hud
from engine.input.events import Event, Press
from engine.rect import Rect, Size
from engine.scene.camera import Camera
from engine.scene.mesh import Mesh, MeshBuilder, Paint, Pen
from engine.scene.model import Model
from engine.scene.scene import Scene

CUBES = 12


def cube() -> Mesh:
    mesh, pen = MeshBuilder(), Pen(radius=0.01, glow=0.1, paint=Paint.COLOUR)
    corners = [(x, y, z) for x, y, z in product((-0.25, 0.25), repeat=3)]
    for start, end in combinations(corners, 2):
        if math.dist(start, end) == 0.5:
            mesh.stroke(start, end, pen)
    return mesh.build()


def paint_caption(canvas: Canvas, words: str) -> None:
    canvas.text(words, (20, 28), Font(22), WHITE)


class Example:
    finished = False

    def __init__(self) -> None:
        self._scene, self._hud, model = Scene(), Hud(), Model(cube())
        self._ring = self._scene.add()
        for index in range(CUBES):
            angle, node = math.tau * index / CUBES, self._scene.add(model, parent=self._ring)
            node.position = (2 * math.sin(angle), 0, 2 * math.cos(angle))
            node.colour = Colour.hex(0x45DCFF).toward(
                Colour.hex(0xFF4FA3), abs(math.sin(angle / 2))
            )
            node.spin = 1  # the GPU does this, so it costs nothing in a frame

    def resting(self, now: float) -> bool:
        return False

    def handle(self, event: Event, now: float) -> None:
        self.finished |= event == Press("key:Escape")

    def frame(self, now: float, size: Size) -> Frame:
        self._ring.heading = now / 4
        self._hud.begin(scale=1)
        self._hud.show(paint_caption, "Esc leaves")
        camera = Camera((0, 2.2, 4.2), pitch=-0.55)
        return Frame(now, [View(self._scene, camera, Rect(0, 0, *size))], self._hud)


if __name__ == "__main__":
    loop.run(Example(), Window("Glowing cubes", (960, 540), fullscreen=False), sound=None)
