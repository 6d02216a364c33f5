"""The scene, and the camera that walks through it."""

import math
from collections.abc import Sequence
from itertools import islice, pairwise
from typing import Any

from msgspec.structs import replace

from engine import Camera, Light, Scene
from engine.colour import WHITE
from engine.scene.model import Instances
from game.common import angles
from game.common.easing import Easing
from game.common.player import Player
from game.common.runs.rules import RATE, Events
from game.common.settings import fov_y
from game.labyrinth.rules import Rules
from game.labyrinth.state import REACHES, UNIT, Kind, State
from game.labyrinth.view import props
from game.labyrinth.view.looks import look_of
from game.labyrinth.view.materials import FLAME_PICTURES
from game.labyrinth.view.scenery import SIGHT, Scenery, spare_fence
from game.maze.grid import CRATE, Square
from game.maze.nearby import Nearby
from game.maze.routes import route

HINT_SQUARES = 6
MOST_SIGNS, MOST_MARKERS = 16, 96  # shown at once, the nearest first
NARROWING = 0.85  # of the field of view: a corridor looks stretched at a hall's
TORCH_DISTANCE = 0.06  # from the eye, which is too near for it ever to enter a wall


class Stage:
    def __init__(self, rules: Rules, player: Player) -> None:
        self.look: tuple[float, float] | None = None  # a player's, ahead of the last tick's
        self.scene = scene = Scene()
        self._level, self._tunables, self._player = rules.level, rules.tunables, player
        self._goals, self._firelight = Nearby(rules.level.goals), look_of(rules.level).firelight
        scene.chunks = Scenery(rules.level, rules.tunables).chunks
        scene.add(spare_fence(), visible=False)
        self._signs = scene.add_instances(props.sign(rules.tunables.ceiling))
        self._markers = scene.add_instances(props.marker())
        self._hints = scene.add_instances(props.hint_light())
        self._head = scene.add()
        self._torch = scene.add(props.haft(), self._head)
        self._flame = scene.add(props.flame(), self._head)

    def begin(self, state: State) -> None:
        self._before = self._state = state
        self._reach, self._walked, self._landed = REACHES[state.reach], 0.0, -math.inf
        self._flaring = Easing(8)
        self._note_markers()
        self._furnish()

    def show(self, state: State, events: Events, now: float) -> None:
        before = self._before = self._state
        self._state = state
        if not state.arc:
            self._walked += math.hypot(state.x - before.x, state.y - before.y) / UNIT
        if Kind.LANDED in events:
            self._landed = now
        if Kind.FINISHED in events:
            self._before = state
        if state.markers is not before.markers:
            self._note_markers()
        if events or state.square != before.square or state.tick == state.hint_ends:
            self._furnish()

    def update(self, now: float, blend: float, aspect: float) -> Camera:
        camera = self._camera(now, blend, aspect)
        is_steady = self._player.settings.reduce_flashes
        flicker = (
            0 if is_steady else math.sin(11 * now) * math.sin(4.3 * now) + 0.5 * math.sin(23 * now)
        )
        self._reach += (REACHES[self._state.reach] - self._reach) * self._flaring.share(now)
        # It is held a little to one side, or it would show no relief on the wall ahead.
        (x, y, z), aside = camera.position, 0.13 + 0.006 * flicker
        held = x + aside * math.cos(camera.heading), y - 0.04, z + aside * math.sin(camera.heading)
        self.scene.light = Light(held, self._reach, self._firelight.dimmed(1 + 0.04 * flicker))
        self._hold_torch(camera, now, aspect)
        left = (self._state.hint_ends - self._state.tick) / RATE
        if self._hinted:
            pulses = (0.85 + 0.15 * math.sin(6 * now - at) for at in range(len(self._hinted)))
            self._place(self._hints, self._hinted, [WHITE.faded(min(left, 1) * p) for p in pulses])
        return camera

    def _camera(self, now: float, blend: float, aspect: float) -> Camera:
        before, state, tunables = self._before, self._state, self._tunables
        x, z, feet, pitch = (
            getattr(before, name) + (getattr(state, name) - getattr(before, name)) * blend
            for name in ("x", "y", "feet", "pitch")
        )
        heading = before.heading + angles.turn_between(before.heading, state.heading) * blend
        heading, pitch = self.look or (heading, pitch)
        dip = 0.0
        if not self._player.settings.reduce_motion:
            since = min(max(now - self._landed, 0) / 0.25, 1)
            dip = 0.025 * math.sin(math.pi * since) + 0.009 * math.sin(3.3 * self._walked) ** 2
        eye = (x / UNIT, feet / UNIT + tunables.eyes - dip, z / UNIT)
        camera = Camera(eye, angles.radians(heading), fov_y=fov_y(self._player.settings, NARROWING))
        # The near plane's corners must stay within the room that the rules keep round the eye.
        room = min(tunables.margin, tunables.headroom)
        near = min(
            0.9 * room / math.hypot(1, *camera.lens(aspect).half_extent), 0.6 * TORCH_DISTANCE
        )
        return replace(camera, pitch=angles.radians(pitch), near=near, far=SIGHT + 15)

    def _hold_torch(self, camera: Camera, now: float, aspect: float) -> None:
        head, torch, flame = self._head, self._torch, self._flame
        head.position, head.heading, head.pitch = camera.position, camera.heading, camera.pitch
        _, height = camera.lens(aspect).half_extent
        sway = 0 if self._player.settings.reduce_motion else 0.025 * math.sin(3.3 * self._walked)
        size = TORCH_DISTANCE * height
        place = ((0.56 * min(aspect, 1.9) + sway) * size, -0.62 * size, -TORCH_DISTANCE)
        torch.position = flame.position = place
        torch.scale, torch.roll = 0.8 * size, -0.2
        flame.scale = size * (0.55 + 0.03 * self._reach)
        flame.variant = int(now * 30) % FLAME_PICTURES

    def _note_markers(self) -> None:
        self._marked = dict(self._state.markers)
        self._near_markers = Nearby(self._marked)

    def _furnish(self) -> None:
        """Puts out the signs, markers and hint lights that are near enough to be seen."""
        state = self._state
        goals = [
            goal for goal in self._goals.around(state.square, SIGHT - 1) if goal != state.square
        ]
        self._place(self._signs, [(goal, 0) for goal in goals[:MOST_SIGNS]])
        marked = self._near_markers.around(state.square, SIGHT - 1)[:MOST_MARKERS]
        self._place(self._markers, [(square, self._marked[square]) for square in marked])
        is_hinting = state.tick < state.hint_ends
        way = list(islice(route(self._level, state.square), HINT_SQUARES + 2)) if is_hinting else []
        self._hinted = [(a, angles.bearing(b[0] - a[0], b[1] - a[1])) for a, b in pairwise(way)]
        self._place(self._hints, self._hinted)

    def _place(
        self, copies: Instances, things: Sequence[tuple[Square, int]], colours: Any = None
    ) -> None:
        """Stands a copy on each square, or on its crate, facing a heading."""
        crate, at = self._tunables.crate, self._level.at
        places = [(x + 0.5, crate * (at(x, y) == CRATE), y + 0.5) for (x, y), _ in things]
        headings = [angles.radians(heading) for _, heading in things]
        copies.place(places, headings=headings, colours=colours)
