"""This engine, through its scene graph and with the game's own materials."""

from itertools import pairwise

import numpy as np

from benchmarks.frames import contestant, scenes
from engine.frame import Frame, View
from engine.host.window import Window
from engine.loop import settle_memory
from engine.rect import Rect
from engine.scene.camera import Camera
from engine.scene.mesh import Mesh, MeshBuilder
from engine.scene.model import Model
from engine.scene.particles import Look, Particles
from engine.scene.scene import Scene
from game.common.palette import NEON, NIGHT
from game.wars import colours
from game.wars.view import props, scenery


def hall() -> Mesh:
    """What the peers draw, so without the game's sky, plinths and inlays."""
    mesh, middle = MeshBuilder(), (scenes.SIZE - 1) / 2
    for x, z in scenes.PILLARS:
        scenery.add_bare_pillar(mesh, x, z, foot=0)
    for normal in scenery.SIDES:
        wall, half_width = scenery.Facade(middle, middle, normal, 0.5 - middle), (middle - 0.5) / 9
        for panel in range(9):  # fog is worked out at corners, so one long panel would be all fog
            x, _, z = wall.at((2 * panel - 8) * half_width, 0)
            scenery.add_bare_wall(mesh, scenery.Facade(x, z, normal, 0), half_width, panel == 0)
    for start, end in scenes.grid():
        for part in pairwise(map(tuple, np.linspace(start, end, 5).tolist())):
            with mesh.piece():
                mesh.stroke(*part, scenery.GRID)
    return mesh.build()


def build(name: str) -> tuple[Scene, list]:
    scene, (crates, origins, velocities, births) = Scene(scenery.FOG), scenes.contents(name)
    scene.add_scenery(hall())
    tints = np.resize((colours.ROUNDS, colours.SHIELD), (len(crates), 4))
    crate, nodes = Model(props.CRATE, props.VIVID), []
    if name == "movers":
        nodes = [scene.add(crate) for _ in crates]
        for node, tint in zip(nodes, tints.tolist(), strict=True):
            node.colour, node.spin = tuple(tint), scenes.CRATE_SPIN
    else:
        scene.add_crowd(crate, crates, tints, scenes.CRATE_SPIN)
    scene.add_particles(Particles(len(births), Look.SPARK, loop=True)).emit(
        len(births),
        origin=origins,
        velocity=velocities,
        born=births,
        life=scenes.PARTICLE_LIFE,
        colour=NEON.rgb,
        size=scenes.PARTICLE_WIDTH,
    )
    return scene, nodes


def main() -> None:
    args = contestant.arguments()
    window, (scene, nodes) = (
        Window("ours", tuple(args.size), fullscreen=False, vsync=False),
        build(args.scene),
    )
    settle_memory()

    movements = scenes.movements(scenes.contents(args.scene).crates)

    def frame(index: int) -> Frame:
        camera, seconds = (
            Camera(*scenes.walk(index), height=scenes.VERTICAL_FOV),
            index / scenes.RATE,
        )
        if nodes:
            for node, place in zip(nodes, movements[index % scenes.RATE].tolist(), strict=True):
                node.position = tuple(place)
        return Frame(seconds, [View(scene, camera, Rect(0, 0, *window.pixels))], background=NIGHT)

    def draw(index: int) -> None:
        window.events()
        window.present(frame(index))
        window.finish()

    contestant.compete(draw, window.bring_forward, renderer=window.renderer.name)
    if args.picture:
        window.picture_of(frame(contestant.PICTURE_AT)).save(args.picture)


if __name__ == "__main__":
    main()
