"""One game's scene: puts ships, crates and gem where each report says, and moves the camera."""

import math
from dataclasses import dataclass

from engine.colour import WHITE, Colour
from engine.scene.camera import Camera
from engine.scene.mesh import Vec3
from engine.scene.model import Model
from engine.scene.node import Node
from game.common.contract import Player
from game.common.lens import lens
from game.common.palette import NEON
from game.wars import colours, timing
from game.wars.events import SHOTS, Event, Kind
from game.wars.optics import EYE_SETBACK
from game.wars.report import Report
from game.wars.snapshot import Place
from game.wars.terms import BOB_TURNS, SEATS, YOU, Action
from game.wars.view import props
from game.wars.view.effects import Effects
from game.wars.view.motion import QUARTER_TURN, Avatar, Pose, pose_of
from game.wars.view.scenery import add_dust, hall_scene
from game.wars.view.ship import HOVER_HEIGHT, ship_mesh

EYE_HEIGHT = 0.5
WIDESCREEN_VIEW = 1200 / 485  # the shape of the view in a 16:9 window
NARROW_WINDOW_LOSS = 7  # degrees; by default that still leaves 90 clear between the gauges
GEM_HEIGHTS = (0.78, 1.02, 1.02, 0.78, 0.36, 0.36)  # through its bob; all are below a pillar's top
APPEAR_SECONDS = 0.3
JOLT_SECONDS = 0.35


@dataclass
class Prop:
    """Something that floats over a pool of its own light."""

    base: Node
    body: Node
    appeared: float = -math.inf

    def put(self, place: Place, now: float) -> None:
        if self.base.position != (place[0], 0, place[1]):
            self.base.position, self.appeared = (place[0], 0, place[1]), now

    def grow(self, now: float) -> None:
        self.base.scale = 1 - (1 - timing.progress(now, self.appeared, APPEAR_SECONDS)) ** 3


class Stage:
    def __init__(self, size: int, player: Player) -> None:
        self._player = player
        self.scene = hall_scene(size)
        add_dust(self.scene, size)
        self._pool = Model(props.pool_mesh(), props.POOL)
        crate, ship = Model(props.CRATE, props.VIVID), Model(ship_mesh(), props.VIVID)
        gem = Model(props.gem_mesh(), props.VIVID)

        crate_colours = [colours.ROUNDS] * 3 + [colours.SHIELD] * 3
        self._crates = [self._add_prop(crate, colour) for colour in crate_colours]
        for prop in self._crates:
            prop.body.position, prop.body.spin = (0, props.CRATE_HEIGHT, 0), props.CRATE_SPIN
        self._ships = {seat: self._add_prop(ship, colours.RACERS[seat]) for seat in range(SEATS)}
        for seat, prop in self._ships.items():
            prop.body.variant = seat
        self._gem = self._add_prop(gem, colours.GEM)
        self._gem.body.spin = props.GEM_SPIN
        self._effects = Effects(self.scene, gem)

        self.avatars: list[Avatar] = []
        self._gem_heights = (0.0, 0.0)
        self._turn_began = -math.inf
        self._struck = [-math.inf] * SEATS

    def begin(self, report: Report) -> None:
        """Sets out an opening board."""
        self.avatars = [Avatar(pose_of(racer)) for racer in report.board.racers]
        self._effects.clear()
        self._struck = [-math.inf] * SEATS
        self.show(report, -math.inf)

    def show(self, report: Report, now: float) -> None:
        board = report.board
        for avatar in self.avatars:
            avatar.catch_up()
        for event in report.events:
            self._act_out(event, report, now)

        has_you = [threat.seat for threat in report.threats]
        for seat, ship in self._ships.items():
            aimed = colours.EYE_AIMED if board.racers[seat].aimed else colours.EYE_CALM
            ship.body.accent = colours.EYE_HAS_YOU if seat in has_you else aimed
        for crate, place in zip(
            self._crates, board.round_crates + board.shield_crates, strict=True
        ):
            crate.put(place, now)
        self._gem.put(board.gem, now)
        self._gem_heights = (self._gem_heights[1], GEM_HEIGHTS[board.turn % BOB_TURNS])
        self._turn_began = now

    def gem_height(self, now: float) -> float:
        before, after = self._gem_heights
        return before + (after - before) * timing.progress(now, self._turn_began, timing.GLIDE)

    def update(self, now: float, viewer: int = YOU) -> Camera:
        """Moves everything to where it is shown at this time, and returns a seat's view of it."""
        camera = self._camera(now, viewer)
        for seat, ship in self._ships.items():
            self._update_ship(seat, ship, now, hidden=seat == viewer)
        for prop in (*self._crates, self._gem):
            prop.grow(now)
        self._gem.body.position = (0, self.gem_height(now), 0)
        # On your own square the gem would fill the view, and the near plane would cut it.
        distance = math.dist(self._gem.base.position[::2], camera.position[::2])
        self._gem.body.scale = min(distance, 1.0) ** 2
        self._effects.update(now, flashes=not self._player.settings.reduce_flashes)
        return camera

    def _add_prop(self, model: Model, colour: Colour) -> Prop:
        base = self.scene.add(self._pool)
        body = self.scene.add(model, parent=base)
        base.colour = body.colour = colour
        return Prop(base, body)

    def _act_out(self, event: Event, report: Report, now: float) -> None:
        pose, avatar = Pose(*event.place, event.facing * QUARTER_TURN), self.avatars[event.seat]
        calm = self._player.settings.reduce_motion
        if event.kind in (Kind.STEP, Kind.TURN):
            # A ship that a bolt is on its way to stays for the blow.
            waits = 0 if event.seat == YOU else max(self._struck[event.seat] - now, 0)
            avatar.move(pose, now, -math.inf if calm else waits)
        elif event.kind is Kind.BUMP and not calm:
            avatar.bump(1 if event.action is Action.FORWARD else -1, now)
        elif event.kind in SHOTS:
            self._act_out_shot(event, pose, report, now)
        elif event.kind is Kind.GEM:
            self._effects.sparkle(at(pose.ahead(0.3), 0.45), colours.GEM, now, 120, speed=3.5)
        elif event.kind is Kind.WIN:
            self._celebrate(pose_of(report.board.you), colours.RACERS[event.seat], now)
        elif event.kind in (Kind.ROUNDS, Kind.SHIELD):
            colour = colours.ROUNDS if event.kind is Kind.ROUNDS else colours.SHIELD
            self._effects.sparkle(at(pose.ahead(0.3), props.CRATE_HEIGHT), colour, now, 45, speed=2)

    def _act_out_shot(self, shot: Event, shooter: Pose, report: Report, now: float) -> None:
        lands, victim = now + timing.impact(shot), shot.victim
        start = at(shooter.ahead(0.15), 0.33) if shot.seat == YOU else at(shooter.ahead(0.3))
        end = at(shooter.ahead(shot.range - (0.55 if victim is None else 0.4)))
        self._effects.fire(start, end, now + timing.launch(shot), lands)
        if victim is None:
            self._effects.sparkle(end, NEON, lands, 24, speed=1.6)
            return
        self._struck[victim] = lands
        fire = colours.BOLT.toward(colours.GEM, 0.4)
        self._effects.sparkle(end, fire, lands, 40, speed=2.6)
        if victim != YOU:
            self._effects.flash(end, fire, lands, 0.4)
        if shot.kind is Kind.KILL:
            new_pose = pose_of(report.board.racers[victim])
            if victim == YOU:
                cut = lands + timing.WHITE_PEAK
                self.avatars[YOU].destroy(new_pose, cut, cut)
            else:
                self.avatars[victim].destroy(new_pose, lands, lands + timing.SHARDS_SETTLE)
                self._effects.shatter(at(shooter.ahead(shot.range)), colours.RACERS[victim], lands)

    def _celebrate(self, you: Pose, colour: Colour, now: float) -> None:
        """Fireworks on both sides of the banner, near enough to be in front of any wall."""
        for burst in range(8):
            aside = you._replace(heading=you.heading + (-1) ** burst * (0.8 + 0.04 * burst))
            centre = at(aside.ahead(0.62), 0.4 + 0.08 * (burst * 3 % 4))
            shade = colour if burst % 4 < 2 else colours.GEM
            self._effects.sparkle(centre, shade, now + 0.35 + 0.2 * burst, 70, speed=1.1)

    def _jolt(self, seat: int, now: float) -> float:
        """From 1 as a bolt lands on this racer down to 0."""
        struck = self._struck[seat]
        return (1 - timing.progress(now, struck, JOLT_SECONDS)) ** 2 if now >= struck else 0.0

    def _update_ship(self, seat: int, ship: Prop, now: float, hidden: bool) -> None:
        pose = None if hidden else self.avatars[seat].at(now)
        ship.base.visible = pose is not None
        if pose:
            jolt = self._jolt(seat, now)
            ship.base.position, ship.base.heading = at(pose, 0), pose.heading
            ship.body.position = (0, HOVER_HEIGHT + 0.012 * math.sin(2.1 * now + 2 * seat), 0)
            ship.body.roll = 0.03 * math.sin(1.3 * now + seat) + 0.35 * jolt * math.sin(32 * now)
            ship.body.colour = colours.RACERS[seat].toward(
                WHITE.dimmed(2), 0.6 * jolt * (not self._player.settings.reduce_flashes)
            )

    def _camera(self, now: float, seat: int) -> Camera:
        pose, settings = self.avatars[seat].viewpoint(now), self._player.settings
        jolt = 0 if settings.reduce_motion else self._jolt(seat, now)
        eye = at(pose.ahead(-EYE_SETBACK), EYE_HEIGHT)
        return lens(settings, 1, eye, pose.heading, WIDESCREEN_VIEW)._replace(
            pitch=0.025 * jolt * math.sin(47 * now),
            roll=0.035 * jolt * math.sin(38 * now),
            least_width=max(settings.field_of_view - NARROW_WINDOW_LOSS, 90),
        )


def at(pose: Pose, height: float = HOVER_HEIGHT) -> Vec3:
    return pose.x, height, pose.y
