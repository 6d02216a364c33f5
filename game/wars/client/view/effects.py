"""Bolts, sparks and shards. They roll their own dice, and change nothing in the game."""

import math
import random
from typing import Any, NamedTuple

import numpy as np

from engine import Colour, Node, Particles, Scene
from engine.colour import WHITE
from engine.scene.model import Model
from engine.scene.scene import Glow
from engine.scene.vector import Vec3, Vector
from game.common.batch import Array
from game.wars.client import colours, timing
from game.wars.client.view import props
from game.wars.client.view.glows import BEAM, FLASH, STREAKS, WAVE, glows

BOLT_SCALE = 0.33
STOLEN_GEM_SCALE = 0.6
BOLT_SPIN = 22.0
BOLT_REACH = 2.0  # of its light
DARK = Glow()
FLASH_SECONDS = 0.36
OPENS_FROM = {FLASH: 0.5, BEAM: 1, STREAKS: 1}
GENTLE = 0.4  # the brightness of a wave or a beam, with flashes reduced
LINGERS = 2.0  # seconds: no turn's attacks are spread over more
SHARDS_IN_A_SHIP = 70


class Bolt(NamedTuple):
    start: Vector
    flight: Vector
    when: float
    lands: float
    swerve: Vector  # to one side, as it turns round


class Flash(NamedTuple):
    colour: Colour
    when: float
    radius: float
    opens_from: float  # a share of that

    @property
    def lands(self) -> float:
        return self.when + FLASH_SECONDS


class Effects:
    def __init__(self, scene: Scene) -> None:
        self._random = np.random.default_rng(0)
        self._dice = random.Random(0)
        self._shards = scene.add_particles(Particles(280, "shard", gravity=5.5, drag=2.2))
        self._sparks = scene.add_particles(Particles(900, "spark", drag=4.0))
        self._scene, self._gem = scene, Model(props.gem_mesh(), props.VIVID)
        self._pool = scene.add(Model(props.pool_mesh(), props.POOL), visible=False)
        self._bolts: dict[Node, Bolt] = {}
        self._flashes: dict[Node, Flash] = {}

    def clear(self) -> None:
        self._shards.clear()
        self._sparks.clear()
        self._remove_spent(math.inf)

    def fire(
        self,
        start: Vec3,
        end: Vec3,
        leaves: float,
        lands: float,
        is_gem: bool = False,
        colour: Colour = colours.BOLT,
        swerve: Vec3 = (0, 0, 0),
    ) -> None:
        """Sends a bolt on its way, or else a gem."""
        self._remove_spent(leaves - LINGERS)
        colour, scale = (colours.GEM, STOLEN_GEM_SCALE) if is_gem else (colour, BOLT_SCALE)
        node = self._scene.add(
            self._gem, colour=colour, scale=scale, spin=BOLT_SPIN * BOLT_SCALE / scale, pitch=0.6
        )
        bolt = self._bolts[node] = Bolt(
            Vector(*start), Vector(*end) - start, leaves, lands, Vector(*swerve)
        )
        count = len(TRAIL)
        self._sparks.emit(
            count,
            origin=start + TRAILS_COURSE @ (bolt.flight, bolt.swerve),
            velocity=self._scatter(count, 0.25),
            born=leaves + TRAIL * (lands - leaves),
            life=0.25,
            colour=colour.toward(WHITE, 0.15),
            size=0.035,
        )

    def sparkle(self, centre: Vec3, colour: Colour, when: float, count: int, speed: float) -> None:
        self._sparks.emit(
            count,
            origin=centre,
            velocity=self._scatter(count, speed),
            born=when,
            life=self._random.uniform(0.3, 0.8, count),
            colour=colour.dimmed(1.5),
            size=self._random.uniform(0.015, 0.04, count),
        )

    def burst(self, centre: Vec3, colour: Colour, when: float) -> None:
        """A firework's, which is seen from far off."""
        count = 110
        outward = self._random.normal(size=(count, 3))
        self._sparks.emit(
            count,
            origin=centre,
            velocity=6 * outward / np.linalg.norm(outward, axis=1, keepdims=True),
            born=when,
            life=self._random.uniform(1.0, 1.6, count),
            colour=colour.dimmed(1.6),
            size=0.13,
        )

    def flash(
        self,
        centre: Vec3,
        colour: Colour,
        when: float,
        radius: float,
        look: int = FLASH,
        heading: float = 0,
    ) -> None:
        """One of the glows, which opens and fades."""
        node = self._scene.add(
            glows(), position=centre, variant=look, heading=heading, visible=False
        )
        self._flashes[node] = Flash(colour, when, radius, OPENS_FROM.get(look, 0.2))

    def shatter(self, centre: Vec3, colour: Colour, when: float) -> None:
        count = SHARDS_IN_A_SHIP
        outward = self._scatter(count, 1)
        self._shards.emit(
            count,
            origin=centre + outward * (0.25, 0.12, 0.25),
            velocity=outward * (2.3, 1.2, 2.3) + (0, 0.9, 0),
            born=when,
            life=timing.SHARDS_SETTLE + self._random.uniform(0.3, 0.7, count),
            colour=colour,
            size=self._random.uniform(0.04, 0.13, count),
        )
        self.flash(centre, colour, when, 1.5)
        self.flash((centre[0], 0.03, centre[2]), colour, when, 1.3, WAVE)
        self.sparkle(centre, colour.toward(WHITE, 0.2), when, count=70, speed=6)

    def arrange(self, now: float, flashes: bool) -> Glow:
        """Returns the light of the brightest."""
        glow = DARK
        if not (self._bolts or self._flashes or self._pool.visible):
            return glow
        self._remove_spent(now)
        for node, bolt in self._bolts.items():
            node.visible = bolt.when <= now < bolt.lands
            if node.visible:
                along, aside = _course((now - bolt.when) / (bolt.lands - bolt.when))
                node.position = bolt.start + bolt.flight * along + bolt.swerve * aside
                glow = Glow(node.position, BOLT_REACH, node.colour.dimmed(0.75))
        for node, (colour, when, radius, opens_from) in self._flashes.items():
            spent = (now - when) / FLASH_SECONDS
            node.visible = (flashes or node.variant != FLASH) and 0 <= spent < 1
            if node.visible:
                node.scale = radius * (1 - (1 - opens_from) * (1 - spent) ** 2)
                node.colour = colour.faded((1 - spent) ** 1.5 * (1 if flashes else GENTLE))
            if node.visible and flashes and node.variant in (FLASH, BEAM):
                lit = Glow(node.position, 1.6 + 1.4 * radius, colour.dimmed(1.1 * (1 - spent)))
                glow = max(glow, lit, key=lambda each: each.reach)
        if glow is not DARK or self._pool.visible:
            self._pool.visible = glow is not DARK
            self._pool.position, self._pool.colour = (
                (glow.position[0], 0, glow.position[2]),
                glow.colour,
            )
            self._pool.scale = glow.reach
        return glow

    def _remove_spent(self, now: float) -> None:
        for effects in self._bolts, self._flashes:
            for node in [node for node, effect in effects.items() if effect.lands < now]:
                del effects[node]
                node.remove()

    def _scatter(self, count: int, speed: float) -> Array:
        first = self._dice.randrange(len(SCATTERED) - count)
        scattered: Array = SCATTERED[first : first + count] * speed
        return scattered


def _course(flown: Any) -> tuple[Any, Any]:
    """The shares of its flight and its swerve. It is slower at both ends, one of which is near."""
    return flown * flown * (3 - 2 * flown), 6.75 * flown * (1 - flown) ** 2


def _scattered(count: int) -> Array:
    """Velocities in every direction, of 0.3 to 1."""
    dice = np.random.default_rng(0)
    directions, speeds = dice.normal(size=(count, 3)), dice.uniform(0.3, 1, (count, 1))
    scattered: Array = directions / np.linalg.norm(directions, axis=1, keepdims=True) * speeds
    return scattered


TRAIL = np.linspace(0, 1, 40)  # the shares of its flight at which a bolt leaves a spark
TRAILS_COURSE = np.transpose(_course(TRAIL))
SCATTERED = _scattered(2048)
