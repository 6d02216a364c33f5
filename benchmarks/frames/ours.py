"""The hall in this engine, through its scene graph and with the game's own meshes and materials."""

import math

from benchmarks import hall
from engine.frame import Frame, View
from engine.host.headless import read_picture
from engine.host.window import Window
from engine.loop import settle_memory
from engine.rect import Rect
from engine.scene.camera import Camera
from engine.scene.model import Model
from engine.scene.particles import Look, Particles
from engine.scene.scene import Scene
from game.common.palette import NEON, NIGHT
from game.wars import colours
from game.wars.view import props, scenery


def build() -> Scene:
    scene = scenery.hall_scene(hall.SIZE)
    crate = Model(props.crate_mesh(), props.VIVID)
    for index, (x, z) in enumerate(hall.CRATES):
        node = scene.add(crate)
        node.position, node.spin = (x, hall.CRATE_HEIGHT, z), hall.CRATE_SPIN
        node.colour = colours.SHIELD if index % 2 else colours.ROUNDS
    origin, velocity, born = hall.particles()
    scene.add_particles(Particles(hall.PARTICLES, Look.SPARK, loop=True)).emit(
        hall.PARTICLES,
        origin=origin,
        velocity=velocity,
        born=born,
        life=hall.PARTICLE_LIFE,
        colour=NEON.rgb,
        size=hall.PARTICLE_WIDTH,
    )
    return scene


def main() -> None:
    args = hall.arguments()
    window, scene = Window("hall", tuple(args.size), fullscreen=False, vsync=False), build()
    settle_memory()

    def frame(seconds: float, turned: float) -> Frame:
        camera = Camera(hall.EYE, turned * math.tau, height=hall.VERTICAL_FOV)
        return Frame(seconds, [View(scene, camera, Rect(0, 0, *window.pixels))], background=NIGHT)

    def draw(seconds: float, turned: float) -> None:
        window.events()
        window.present(frame(seconds, turned))
        window.finish()

    hall.report(draw, args.frames, window.renderer.name)
    if args.picture:
        window.renderer.draw(frame(1.0, hall.PICTURE_AT), window.fbo, window.pixels)
        read_picture(window.fbo, window.pixels).save(args.picture)


if __name__ == "__main__":
    main()
