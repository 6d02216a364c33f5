"""The scene, and the cameras that ride in it."""

import math
from typing import NamedTuple

from msgspec.structs import replace

from engine import Camera, Scene
from engine.colour import WHITE
from engine.scene.model import Material
from engine.scene.scene import Fog
from game.common import angles
from game.common.easing import Easing
from game.common.player import Player
from game.common.runs.rules import Events
from game.common.settings import fov_y
from game.hover import colours
from game.hover.ghost import Ghost, between
from game.hover.rules import Rules
from game.hover.state import Kind, State
from game.hover.view import layers, materials, props
from game.hover.view.looks import look_of
from game.hover.view.scenery import SIGHT, Scenery

EYE_HEIGHT = 0.27
NARROWING = 0.88  # of the player's field of view
MIRROR_DEGREES = 26  # from its top to its bottom
MAP_SPAN = 7.0
GHOST_OPACITY = 0.6
JOLT_SECONDS = 0.45


class Cameras(NamedTuple):
    ahead: Camera
    behind: Camera
    above: Camera  # for the minimap, with the way ahead at its top

    @property
    def aloft(self) -> Camera:
        return replace(self.above, span=0, fov_y=70, layers=layers.FROM_ALOFT)


class Stage:
    def __init__(self, rules: Rules, player: Player, ghost: Ghost | None) -> None:
        course, self._radius = rules.course, rules.tunables.radius
        self._player, self._ghost = player, ghost
        look = look_of(course.level)
        self.scene = scene = Scene(Fog(0.8 * SIGHT, look.haze))
        scene.chunks = Scenery(course).chunks
        scene.add(props.sky(look))
        self._doors = {
            scene.add(props.door(mover.half_size, look)): mover for mover in course.movers
        }
        goal = (course.goal[0] + 0.5, 0, course.goal[1] + 0.5)
        scene.add(props.goal_symbol(), position=goal)
        scene.add_particles(props.streams(goal))
        self._flags = [scene.add(props.flag(), position=(x, 0, z)) for x, z in course.flags]
        self._craft = scene.add(props.craft(self._radius, Material(layers=layers.CRAFT), look))
        self.nose = scene.add()
        self._bonnet = scene.add(props.nose(), self.nose, position=(0, 0, -props.NOSE_DISTANCE))
        see_through = Material(see_through=True, layers=layers.WALLS)
        self.ghost = scene.add(props.craft(self._radius, see_through, look))

    def begin(self, state: State) -> None:
        self._before = self._state = state
        self._bumped, self._lean, self._leaning = -math.inf, 0.0, Easing(5)

    def show(self, state: State, events: Events, now: float) -> None:
        self._before, self._state = state if state.outcome else self._state, state
        if any(event.kind is Kind.BUMPED for event in events):
            self._bumped = now

    def arrange(self, now: float, blend: float) -> Cameras:
        before, state = self._before, self._state
        x, z, turned = between(before[:3], state[:3], blend)
        clock, heading = before.clock + (state.clock - before.clock) * blend, angles.radians(turned)
        for door, mover in self._doors.items():
            door_x, door_z = mover.place(clock)
            door.position = (door_x, 0, door_z)
        self._show_ghost(clock, x, z)
        self._craft.position, self._craft.heading = (x, 0, z), heading
        for index, flag in enumerate(self._flags):
            flag.variant = int(now * 14 + 5 * index) % materials.FLAG_PICTURES

        ahead = self._pilots_eye(now, x, z, heading)
        self._hold_nose(ahead)
        level = {"position": (x, EYE_HEIGHT, z), "pitch": 0, "roll": 0}
        over = {"position": (x, 2.6, z), "pitch": -math.pi / 2, "roll": 0, "near": 0.5}
        return Cameras(
            ahead,
            replace(ahead, **level, heading=heading + math.pi, fov_y=MIRROR_DEGREES),
            replace(ahead, **over, span=MAP_SPAN, layers=layers.ON_THE_MAP),
        )

    def _pilots_eye(self, now: float, x: float, z: float, heading: float) -> Camera:
        settings, state = self._player.settings, self._state
        easing = self._leaning.share(now)
        self._lean += (
            min(max(state.turning, -10), 10) / 10 * (not state.outcome) - self._lean
        ) * easing
        sway = not (settings.reduce_motion or state.outcome)
        jolt = sway * max(1 - (now - self._bumped) / JOLT_SECONDS, 0) ** 2
        eye = (x, EYE_HEIGHT + 0.004 * sway * math.sin(3 * now), z)
        return Camera(
            eye,
            heading,
            fov_y=fov_y(settings, NARROWING),
            pitch=0.04 * jolt * math.sin(34 * now),
            roll=0.035 * sway * self._lean + 0.04 * jolt * math.sin(27 * now),
            near=self._radius / 5.5,  # its corners stay inside the craft on the widest screen
            far=2 * SIGHT,
            layers=layers.FROM_THE_CRAFT | layers.OUTLINES,
        )

    def _hold_nose(self, eye: Camera) -> None:
        """It takes none of the eye's jolts, so it is seen to kick in a bump."""
        half_height = eye.lens(1).half_extent[1]
        self.nose.position, self.nose.heading = eye.position, eye.heading
        self._bonnet.scale = props.NOSE_DISTANCE * half_height

    def _show_ghost(self, clock: float, x: float, z: float) -> None:
        """Fades the ghost as it comes near, or it would fill the view."""
        pose = self._ghost.pose(clock) if self._ghost else None
        self.ghost.visible = pose is not None
        if pose:
            self.ghost.position, self.ghost.heading = (pose[0], 0, pose[1]), angles.radians(pose[2])
            clear = min(max(math.dist(pose[:2], (x, z)) / self._radius - 1, 0) / 1.5, 1)
            self.ghost.colour = colours.GHOST.toward(WHITE, 0.3).faded(GHOST_OPACITY * clear)
