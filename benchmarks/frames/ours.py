"""This engine, through its scene graph and with the game's own materials."""

from itertools import pairwise

import numpy as np

from benchmarks.frames import contestant, scenes
from engine import App, Camera, MeshBuilder, Particles, Scene
from engine.app import program_of
from engine.frame import Frame
from engine.host.window import Window
from engine.loop import settle_memory
from engine.scene.mesh import Mesh
from engine.scene.model import Model
from game.common.widgets import NEON, NIGHT
from game.wars.client import colours
from game.wars.client.view import decor, props

DECOR = decor.Decor()


def hall() -> Mesh:
    """What the peers draw, so without the game's sky, plinths and inlays."""
    mesh, middle = MeshBuilder(), (scenes.SIZE - 1) / 2
    for x, z in scenes.PILLARS:
        DECOR.add_bare_pillar(mesh, x, z, foot=0)
    for normal in decor.SIDES:
        wall, half_width = decor.Facade(middle, middle, normal, 0.5 - middle), (middle - 0.5) / 9
        for panel in range(9):  # fog is worked out at corners, so one long panel would be all fog
            x, _, z = wall.at((2 * panel - 8) * half_width, 0)
            DECOR.add_bare_wall(mesh, decor.Facade(x, z, normal, 0), half_width, panel == 0)
    for start, end in scenes.grid():
        for part in pairwise(map(tuple, np.linspace(start, end, 5).tolist())):
            with mesh.piece():
                mesh.stroke(*part, DECOR.grid)
    return mesh.build()


class Contest(App):
    background = NIGHT

    def __init__(self, name: str) -> None:
        crates, origins, velocities, births = scenes.contents(name)
        self.scene = Scene(DECOR.fog)
        self.scene.add_scenery(hall())
        tints = np.resize((colours.ROUNDS, colours.SHIELD), (len(crates), 4))
        self._crates = self.scene.add_instances(Model(props.CRATE, props.VIVID))
        self._crates.place(crates, colours=tints, spin=scenes.CRATE_SPIN)
        self._movements = scenes.movements(crates) if name == "movers" else None
        self.scene.add_particles(Particles(len(births), loop=scenes.PARTICLE_LIFE)).emit(
            len(births),
            origin=origins,
            velocity=velocities,
            born=births,
            life=scenes.PARTICLE_LIFE,
            colour=NEON,
            size=scenes.PARTICLE_WIDTH,
        )

    def update(self, now: float) -> None:
        frame = round(now * scenes.RATE)
        self.camera = Camera(*scenes.walk(frame), fov_y=scenes.VERTICAL_FOV)
        if self._movements is not None:
            self._crates.place(self._movements[frame % scenes.RATE])


def main() -> None:
    args = contestant.arguments()
    window, app = (
        Window("ours", tuple(args.size), False, vsync=False),
        program_of(Contest(args.scene)),
    )
    settle_memory()

    def frame_at(frame: int) -> Frame:
        app.advance(frame / scenes.RATE)
        return app.frame(frame / scenes.RATE, window.pixels)

    def draw(frame: int) -> None:
        window.events()
        window.present(frame_at(frame))
        window.finish()

    contestant.compete(draw, window.bring_forward, renderer=window.renderer.name)
    if args.picture:
        window.picture_of(frame_at(contestant.PICTURE_AT)).save(args.picture)


if __name__ == "__main__":
    main()
