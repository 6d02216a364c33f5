"""A mesh of your own, shown many times through nodes that share a parent."""

import math
from itertools import combinations, product

from engine import App, Camera, Colour, Label, MeshBuilder, Pen, run

CUBES = 12
BLUE, PINK = Colour.hex(0x45DCFF), Colour.hex(0xFF4FA3)


class GlowingCubes(App):
    camera = Camera((0, 2.2, 4.2), pitch=-0.55)

    def __init__(self) -> None:
        builder, pen = MeshBuilder(), Pen(radius=0.01, glow=0.1)
        corners = [(x, y, z) for x, y, z in product((-0.25, 0.25), repeat=3)]
        for start, end in combinations(corners, 2):
            if math.dist(start, end) == 0.5:
                builder.stroke(start, end, pen)
        cube, self.ring = builder.build(), self.scene.add()
        for index in range(CUBES):
            angle = math.tau * index / CUBES
            node = self.scene.add(cube, parent=self.ring)
            node.position = (2 * math.sin(angle), 0, 2 * math.cos(angle))
            node.colour = BLUE.toward(PINK, math.sin(angle / 2))
            node.spin = 1  # the GPU does this, so it costs nothing in a frame
        self.labels = [Label("Esc leaves")]

    def update(self, now: float) -> None:
        self.ring.heading = now / 4


if __name__ == "__main__":
    run(GlowingCubes(), "Glowing cubes")
