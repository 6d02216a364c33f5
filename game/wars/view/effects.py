"""Bolts, sparks and shards. They roll their own dice, and change nothing in the game."""

import math
from dataclasses import dataclass

import numpy as np

from engine.colour import WHITE, Colour
from engine.scene.mesh import Vec3
from engine.scene.model import Model
from engine.scene.node import Node
from engine.scene.particles import Look, Particles
from engine.scene.scene import Scene
from game.common.batch import Array
from game.wars import colours, timing
from game.wars.view import props

MOST_BOLTS = 12
BOLT_SCALE = 0.33
BOLT_SPIN = 22.0
MOST_FLASHES = 4
FLASH_SECONDS = 0.3
SHARDS_IN_A_SHIP = 70


@dataclass
class Bolt:
    node: Node
    start: Vec3 = (0, 0, 0)
    end: Vec3 = (0, 0, 0)
    leaves: float = -math.inf
    lands: float = -math.inf


@dataclass
class Flash:
    node: Node
    colour: Colour = WHITE
    when: float = -math.inf
    radius: float = 0


class Effects:
    def __init__(self, scene: Scene, gem: Model) -> None:
        self._random = np.random.default_rng(0)
        self._shards = scene.add_particles(Particles(280, Look.SHARD, gravity=5.5, drag=2.2))
        self._sparks = scene.add_particles(Particles(900, Look.SPARK, drag=4.0))
        self._bolts = [Bolt(scene.add(gem)) for _ in range(MOST_BOLTS)]
        for bolt in self._bolts:
            bolt.node.colour, bolt.node.scale, bolt.node.spin = colours.BOLT, BOLT_SCALE, BOLT_SPIN
            bolt.node.pitch = 0.6
        glare = Model(props.flash_mesh(), props.VIVID)
        self._flashes = [Flash(scene.add(glare)) for _ in range(MOST_FLASHES)]

    def clear(self) -> None:
        self._shards.clear()
        self._sparks.clear()

    def fire(self, start: Vec3, end: Vec3, leaves: float, lands: float) -> None:
        bolt = min(self._bolts, key=lambda bolt: bolt.lands)
        bolt.start, bolt.end, bolt.leaves, bolt.lands = start, end, leaves, lands
        count = 40
        flown = np.linspace(0, 1, count)
        self._sparks.emit(
            count,
            origin=start + _eased(flown)[:, None] * np.subtract(end, start),
            velocity=self._scatter(count, 0.25),
            born=leaves + flown * (lands - leaves),
            life=0.25,
            colour=colours.BOLT.toward(WHITE, 0.15).rgb,
            size=0.035,
        )

    def sparkle(self, centre: Vec3, colour: Colour, when: float, count: int, speed: float) -> None:
        self._sparks.emit(
            count,
            origin=centre,
            velocity=self._scatter(count, speed),
            born=when,
            life=self._random.uniform(0.3, 0.8, count),
            colour=colour.dimmed(1.5).rgb,
            size=self._random.uniform(0.015, 0.04, count),
        )

    def flash(self, centre: Vec3, colour: Colour, when: float, radius: float) -> None:
        flash = min(self._flashes, key=lambda flash: flash.when)
        flash.colour, flash.when, flash.radius = colour, when, radius
        flash.node.position = centre

    def shatter(self, centre: Vec3, colour: Colour, when: float) -> None:
        count = SHARDS_IN_A_SHIP
        outward = self._scatter(count, 1)
        self._shards.emit(
            count,
            origin=centre + outward * (0.25, 0.12, 0.25),
            velocity=outward * (2.3, 1.2, 2.3) + (0, 0.9, 0),
            born=when,
            life=timing.SHARDS_SETTLE + self._random.uniform(0.3, 0.7, count),
            colour=colour.rgb,
            size=self._random.uniform(0.04, 0.13, count),
        )
        self.flash(centre, colour, when, 1.5)
        self.sparkle(centre, colour.toward(WHITE, 0.2), when, count=70, speed=6)

    def update(self, now: float, flashes: bool) -> None:
        for bolt in self._bolts:
            bolt.node.visible = flying = bolt.leaves <= now < bolt.lands
            if flying:
                flown = _eased(np.array((now - bolt.leaves) / (bolt.lands - bolt.leaves)))
                x, y, z = bolt.start + flown * np.subtract(bolt.end, bolt.start)
                bolt.node.position = (x, y, z)
        for flash in self._flashes:
            spent = (now - flash.when) / FLASH_SECONDS
            flash.node.visible = shining = flashes and 0 <= spent < 1
            if shining:
                flash.node.scale = flash.radius * (0.5 + 0.5 * spent)
                flash.node.colour = flash.colour.faded((1 - spent) ** 2)

    def _scatter(self, count: int, speed: float) -> Array:
        directions = self._random.normal(size=(count, 3))
        speeds = self._random.uniform(0.3 * speed, speed, (count, 1))
        scattered: Array = directions / np.linalg.norm(directions, axis=1, keepdims=True) * speeds
        return scattered


def _eased(flown: Array) -> Array:
    """A bolt is slower at both ends of its flight, where one of them is near enough to be seen."""
    eased: Array = flown * flown * (3 - 2 * flown)
    return eased
