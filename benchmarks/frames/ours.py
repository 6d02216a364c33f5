"""This engine, through its scene graph and with the game's own meshes and materials."""

import math

import numpy as np

from benchmarks.frames import contestant, scenes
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


def build(name: str) -> Scene:
    scene, (crates, origins, velocities, births) = (
        scenery.hall_scene(scenes.SIZE),
        scenes.contents(name),
    )
    tints = np.resize((colours.ROUNDS, colours.SHIELD), (len(crates), 4))
    scene.add_crowd(Model(props.crate_mesh(), props.VIVID), crates, tints, scenes.CRATE_SPIN)
    scene.add_particles(Particles(len(births), Look.SPARK, loop=True)).emit(
        len(births),
        origin=origins,
        velocity=velocities,
        born=births,
        life=scenes.PARTICLE_LIFE,
        colour=NEON.rgb,
        size=scenes.PARTICLE_WIDTH,
    )
    return scene


def main() -> None:
    args = contestant.arguments()
    window, scene = (
        Window("ours", tuple(args.size), fullscreen=False, vsync=False),
        build(args.scene),
    )
    settle_memory()

    def frame(seconds: float, turned: float) -> Frame:
        camera = Camera(scenes.EYE, turned * math.tau, height=scenes.VERTICAL_FOV)
        return Frame(seconds, [View(scene, camera, Rect(0, 0, *window.pixels))], background=NIGHT)

    def draw(seconds: float, turned: float) -> None:
        window.events()
        window.present(frame(seconds, turned))
        window.finish()

    contestant.report(draw, args.frames, renderer=window.renderer.name)
    if args.picture:
        window.renderer.draw(frame(*contestant.PICTURE_AT), window.fbo, window.pixels)
        read_picture(window.fbo, window.pixels).save(args.picture)


if __name__ == "__main__":
    main()
