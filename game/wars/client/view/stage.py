"""One seat's scene: puts ships, crates and gem where each report says, and moves the camera."""

import math
from dataclasses import dataclass
from itertools import product

from engine import Camera, Colour, Node
from engine.colour import WHITE
from engine.scene.model import Model, Shape
from engine.scene.scene import Glow
from engine.scene.vector import Vec3
from game.common.player import Player
from game.common.settings import fov_y
from game.wars.client import colours, timing
from game.wars.client.patterns import PATTERNS
from game.wars.client.themes import theme_of
from game.wars.client.view import props
from game.wars.client.view.effects import DARK, Effects
from game.wars.client.view.fixtures import danger_tile
from game.wars.client.view.glass import Glass
from game.wars.client.view.glows import CRACKS, LAMPS, glows
from game.wars.client.view.hulls import hull_mesh
from game.wars.client.view.motion import QUARTER_TURN, Avatar, Pose
from game.wars.client.view.nose import Nose
from game.wars.client.view.scenery import arena_scene
from game.wars.client.view.ship import HOVER_HEIGHT
from game.wars.knowledge.escapes import danger_in
from game.wars.knowledge.report import Report
from game.wars.rules.arena import Arena
from game.wars.rules.events import SHOTS, Event
from game.wars.rules.optics import EYE_SETBACK, in_wedge, relative
from game.wars.rules.options import Options
from game.wars.rules.snapshot import Danger, Place
from game.wars.rules.terms import BOB_TURNS, HIT_COST, MAX_SHIELD, Action, Kind

EYE_HEIGHT = 0.5
WIDESCREEN_VIEW = 1200 / 485  # the shape of the view in a 16:9 window
NARROW_WINDOW_LOSS = 7  # degrees; by default that still leaves 90 clear between the gauges
SHARED_LOSS = 18  # in a shared screen, whose gauges are not at the sides
GEM_HEIGHTS = (0.78, 1.02, 1.02, 0.78, 0.24, 0.24)  # below a pillar's top, and then a ship's eye
GEM_REACH, GEM_LIGHT = 2.4, colours.GEM.dimmed(0.42)
BOX_LIGHT = colours.GEM.dimmed(0.9)
CATCH_SECONDS = 0.45
STRIDE_TURNS = 1.25  # a live step outlasts its turn, so that the next takes over without a stop
APPEAR_SECONDS = 0.3
JOLT_SECONDS = 0.35
ROCKET_SECONDS = 0.6
_MOTIONS = (Kind.STEP, Kind.TURN, Kind.BUMP)


@dataclass
class Prop:
    """Something that floats over a pool of its own light."""

    base: Node
    body: Node
    appeared: float = -math.inf
    pose: Pose | None = None  # a ship's, as it was last placed

    def put(self, place: Place | None, report: Report, now: float) -> None:
        self.base.visible = place
        if place:
            self.base.position = (place[0], 0, place[1])
            self.appeared = now if place in report.appeared else self.appeared


class Stage:
    def __init__(
        self, arena: Arena, options: Options, player: Player, turn_seconds: float = 0
    ) -> None:
        self._player, self._stride = player, turn_seconds * STRIDE_TURNS
        self.arena, self.scene = arena, arena_scene(arena)
        crate_colours = [Colour.hex(kind.colour) for kind in options.crate_kinds]
        self._crates = [self._add_prop(props.CRATE, colour) for colour in crate_colours]
        for prop in self._crates:
            prop.body.position, prop.body.spin = (0, props.CRATE_HEIGHT, 0), props.CRATE_SPIN
        hulls = (hull_mesh(hull.name) for hull in options.seat_hulls)
        self._ships = list(map(self._add_prop, hulls, colours.RACERS))
        for seat, prop in enumerate(self._ships):
            prop.body.variant = seat + 1
        self._cracks = [self.scene.add(glows(), ship.body) for ship in self._ships]
        self._lamps = [
            self.scene.add(glows(), ship.base, position=(0, HOVER_HEIGHT, 0))
            for ship in self._ships
        ]
        self._gem = self._add_prop(props.gem_mesh(), colours.GEM)
        self._gem.body.spin = props.GEM_SPIN
        self.scene.add(
            Model(props.pool_mesh(), props.POOL), self._gem.base, scale=3, colour=GEM_LIGHT
        )
        self._pool = Model(props.pool_mesh(), props.POOL)
        self._tints: dict[Vec3, Node] = {}  # a pool on each square of the hint box
        self._dangers: dict[Danger, Node] = {}
        for model in danger_tile(), Model(props.CRATE, props.VIVID):
            self.scene.add(model, visible=False)  # so that it is uploaded with the rest
        self._glass, self._nose = Glass(self.scene, arena), Nose(self.scene)
        self.camera = Camera((0, 0, 0))  # as it was last arranged
        self._camera_for: object = None
        self._effects = Effects(self.scene)
        self._gem_heights, self._gem_moved = (0.0, 0.0), 0.0

    def begin(self, report: Report) -> None:
        """Sets out an opening board."""
        self._avatars = [Avatar() for _ in self._ships]
        self._struck = [-math.inf] * len(self._ships)  # when a bolt last landed on each
        self._effects.clear()
        self._seat = report.seat
        self._early: Event | None = None
        self._poses: tuple[float, tuple[Pose | None, ...]] | None = None
        self._nose.begin(report)
        self.show(report, -math.inf)

    def show_early(self, event: Event, now: float) -> None:
        """One's own step, turn or recoil, ahead of the report that has it."""
        self._early, self._poses = event, None
        self._avatars[self._seat].begin_turn(self._report.racers[self._seat])
        self._nose.act_out([event], now)
        if event.kind in _MOTIONS:
            self._act_out(event, self._report, now)

    def show(self, report: Report, now: float) -> None:
        early, self._early = self._early, None
        for seat, (avatar, racer) in enumerate(zip(self._avatars, report.before, strict=True)):
            if not (early and seat == self._seat):
                avatar.begin_turn(racer)
        later = tuple(event for event in report.events if event != early)
        is_acted_out = early and early.kind in _MOTIONS
        self._act_out_turn(report._replace(events=later) if is_acted_out else report, now)
        has_you = [threat.seat for threat in report.threats]
        for seat, (ship, racer) in enumerate(zip(self._ships, report.racers, strict=True)):
            aimed = colours.EYE_AIMED if racer and racer.aimed else colours.EYE_CALM
            ship.body.accent = colours.EYE_HAS_YOU if seat in has_you else aimed
        for prop, place in zip(
            (*self._crates, self._gem), (*report.crates, report.gem), strict=True
        ):
            prop.put(place, report, now)
        if (height := GEM_HEIGHTS[report.turn % BOB_TURNS]) != self._gem_heights[1]:
            self._gem_heights, self._gem_moved = (self._gem_heights[1], height), now
        self._tint(_box_squares(report))
        self._mark(set(danger_in(report)))
        self._nose.show(report)
        self._nose.act_out([event for event in later if event.seat == self._seat], now)
        self._report = report
        self._poses = None

    def poses(self, now: float) -> tuple[Pose | None, ...]:
        """Where each racer is shown, if it is."""
        if not self._poses or self._poses[0] != now:
            self._poses = now, tuple([avatar.at(now) for avatar in self._avatars])
        return self._poses[1]

    def viewpoint(self, now: float) -> Pose:
        pose = self.poses(now)[self._seat]
        assert pose  # the cut to your new square leaves no gap
        return pose

    def gem_height(self, now: float) -> float:
        before, after = self._gem_heights
        return before + (after - before) * timing.progress(now, self._gem_moved, timing.GLIDE)

    def arrange(
        self,
        now: float,
        is_shared: bool = False,
        aspect: float = WIDESCREEN_VIEW,
        is_outside: bool = False,
    ) -> Camera:
        """Moves everything to where it is shown at this time, and returns the seat's camera."""
        camera, gem = self._camera(now, is_shared), self._gem
        self._glass.arrange(self.viewpoint(now))
        self._nose.arrange(camera, aspect, now, self._player.settings.reduce_motion)
        for seat, (ship, pose) in enumerate(zip(self._ships, self.poses(now), strict=True)):
            ship.base.visible = is_shown = pose is not None and (is_outside or seat != self._seat)
            if pose and is_shown:
                self._hover(ship, seat, pose, now)
                self._show_damage(seat, camera.heading - pose.heading, now)
        for prop in (*self._crates, gem):
            if now < prop.appeared + APPEAR_SECONDS or prop.base.scale != 1:
                prop.base.scale = 1 - (1 - timing.progress(now, prop.appeared, APPEAR_SECONDS)) ** 3
        if gem.base.visible:
            gem.body.position = (0, self.gem_height(now), 0)
            # On your own square the gem would fill the view, and the near plane would cut it.
            gem.body.scale = min(math.dist(gem.base.position[::2], camera.position[::2]), 1) ** 2
        passing = self._effects.arrange(now, flashes=not self._player.settings.reduce_flashes)
        x, _, z = gem.base.position
        own = Glow((x, self.gem_height(now), z), GEM_REACH, GEM_LIGHT) if gem.base.visible else DARK
        self.scene.glows, self.camera = (own, passing), camera
        return camera

    def firework(self, place: Vec3, colour: Colour, now: float) -> None:
        bursts = now + ROCKET_SECONDS
        self._effects.fire((place[0], 0, place[2]), place, now, bursts, colour=colour)
        self._effects.burst(place, colour, bursts)

    def _tint(self, squares: list[Vec3]) -> None:
        """The pools of squares that have left the radar move to those that have come onto it."""
        spare = [self._tints.pop(square) for square in self._tints.keys() - squares]
        for square in set(squares) - self._tints.keys():
            pool = spare.pop() if spare else self.scene.add(self._pool, scale=2, colour=BOX_LIGHT)
            self._tints[square], pool.position = pool, square
        for pool in spare:
            pool.remove()

    def _mark(self, danger: set[Danger]) -> None:
        for each in self._dangers.keys() - danger:
            self._dangers.pop(each).remove()
        for each in sorted(danger - self._dangers.keys()):
            self._dangers[each] = self.scene.add(
                danger_tile(),
                position=at(Pose(*each.place, 0), 0),
                colour=colours.BOLT,
                variant=list(PATTERNS).index(each.by) + 1,
            )

    def _add_prop(self, shape: Shape, colour: Colour) -> Prop:
        base = self.scene.add(Model(props.pool_mesh(), props.POOL), colour=colour)
        return Prop(base, self.scene.add(Model(shape, props.VIVID), base, colour=colour))

    def _act_out_turn(self, report: Report, now: float) -> None:
        for event in report.events:
            self._act_out(event, report, now)

    def _act_out(self, event: Event, report: Report, now: float) -> None:
        pose, avatar = Pose(*event.place, event.facing * QUARTER_TURN), self._avatars[event.seat]
        calm = self._player.settings.reduce_motion
        if event.kind in (Kind.STEP, Kind.TURN):
            # A ship that a bolt is on its way to stays for the blow.
            waits = 0 if event.seat == self._seat else max(self._struck[event.seat] - now, 0)
            avatar.move(
                pose, now, -math.inf if calm else waits, self._stride * (event.kind is Kind.STEP)
            )
        elif event.kind is Kind.BUMP and not calm:
            avatar.bump(1 if event.action is Action.FORWARD else -1, now)
        elif event.kind in SHOTS:
            self._act_out_shot(event, pose, report, now)
        elif event.kind is Kind.GEM and not event.is_heard_only:
            lands = now + CATCH_SECONDS * (event.seat == self._seat)
            if event.seat == self._seat:
                self._effects.fire(
                    at(pose.ahead(0.45), 0.92), at(pose.ahead(0.12), 0.3), now, lands, is_gem=True
                )
            self._effects.sparkle(at(pose.ahead(0.3), 0.4), colours.GEM, lands, 120, speed=3.5)
        elif event.kind is Kind.PLUNDER and not event.is_heard_only:
            self._act_out_theft(event, pose, now)
        elif event.kind is Kind.WIN and event.seat in report.options.sides[self._seat]:
            you = Pose(*report.you.place, report.you.facing * QUARTER_TURN)
            self._celebrate(you, colours.RACERS[event.seat], now)
        elif event.kind in (Kind.ROUNDS, Kind.SHIELD):
            colour = colours.ROUNDS if event.kind is Kind.ROUNDS else colours.SHIELD
            self._effects.sparkle(at(pose.ahead(0.3), props.CRATE_HEIGHT), colour, now, 45, speed=2)

    def _act_out_shot(self, shot: Event, shooter: Pose, report: Report, now: float) -> None:
        you, victim, effects = self._seat, shot.victim, self._effects
        lands, fire = now + timing.impact(shot, you), colours.BOLT.toward(colours.GEM, 0.4)
        if not shot.is_heard_only:
            start = at(shooter.ahead(0.15), 0.33) if shot.seat == you else at(shooter.ahead(0.3))
            end = at(shooter.ahead(shot.range - (0.55 if victim is None else 0.4)))
            effects.fire(start, end, now + timing.launch(shot, you), lands)
            if victim is None:
                effects.sparkle(end, theme_of(self.arena).edge, lands, 24, speed=1.6)
            else:
                self._struck[victim] = lands
                effects.sparkle(end, fire, lands, 40, speed=2.6)
            if victim not in (None, you):
                effects.flash(end, fire, lands, 0.4)
        if shot.kind is Kind.KILL:
            self._wreck(shot, report, lands)

    def _wreck(self, shot: Event, report: Report, lands: float) -> None:
        you, victim = self._seat, shot.victim
        if victim == you:
            cut = lands + timing.WHITE_PEAK
            self._avatars[you].destroy(report.racers[you], cut, cut)
        elif victim is not None:
            returns = lands + timing.SHARDS_SETTLE
            self._avatars[victim].destroy(report.racers[victim], lands, returns)
            self._effects.shatter(at(Pose(*shot.impact, 0)), colours.RACERS[victim], lands)

    def _act_out_theft(self, theft: Event, thief: Pose, now: float) -> None:
        leaves, is_yours = now + timing.impact(theft, self._seat), theft.seat == self._seat
        # Toward or from your own eye it would fill the view, so it passes below.
        wreck = thief.ahead(theft.range - 0.4 * (theft.victim == self._seat))
        end = at(thief.ahead(0.25), 0.34) if is_yours else at(thief)
        self._effects.fire(at(wreck), end, leaves, leaves + timing.THEFT, is_gem=True)
        self._effects.sparkle(end, colours.GEM, leaves + timing.THEFT, 80, speed=2.5)

    def _show_damage(self, seat: int, toward_eye: float, now: float) -> None:
        """A hit shows as its bolt lands."""
        racer = (self._report.before if now < self._struck[seat] else self._report.racers)[seat]
        hits = (MAX_SHIELD - racer.shield) // HIT_COST if racer else 0
        cracks, lamps = self._cracks[seat], self._lamps[seat]
        cracks.visible = lamps.visible = hits > 0
        if hits:
            cracks.variant, lamps.variant = CRACKS + hits, LAMPS + hits
            lamps.heading = toward_eye

    def _celebrate(self, you: Pose, colour: Colour, now: float) -> None:
        """Fireworks on both sides of the ending, near enough to be in front of any wall."""
        for burst in range(8):
            aside = you._replace(heading=you.heading + (-1) ** burst * (0.8 + 0.04 * burst))
            centre = at(aside.ahead(0.62), 0.4 + 0.08 * (burst * 3 % 4))
            shade = colour if burst % 4 < 2 else colours.GEM
            self._effects.sparkle(centre, shade, now + 0.35 + 0.2 * burst, 70, speed=1.1)

    def _jolt(self, seat: int, now: float) -> float:
        """Returns 1 as a bolt lands on this racer, falling to 0 afterwards."""
        struck = self._struck[seat]
        return (1 - (now - struck) / JOLT_SECONDS) ** 2 if 0 <= now - struck < JOLT_SECONDS else 0.0

    def _hover(self, ship: Prop, seat: int, pose: Pose, now: float) -> None:
        jolt, colour = self._jolt(seat, now), colours.RACERS[seat]
        if pose is not ship.pose:
            ship.pose, ship.base.position, ship.base.heading = pose, at(pose, 0), pose.heading
        ship.body.position = (0, HOVER_HEIGHT + 0.012 * math.sin(2.1 * now + 2 * seat), 0)
        ship.body.roll = 0.03 * math.sin(1.3 * now + seat) + 0.35 * jolt * math.sin(32 * now)
        flashes = jolt and not self._player.settings.reduce_flashes
        ship.body.colour = colour.toward(WHITE.dimmed(2), 0.6 * jolt) if flashes else colour

    def _camera(self, now: float, is_shared: bool) -> Camera:
        pose, settings = self.viewpoint(now), self._player.settings
        jolt = 0 if settings.reduce_motion else self._jolt(self._seat, now)
        if not jolt and self._camera_for == (pose, settings, is_shared):
            return self.camera
        self._camera_for = None if jolt else (pose, settings, is_shared)
        return Camera(
            at(pose.ahead(-EYE_SETBACK), EYE_HEIGHT),
            pose.heading,
            pitch=0.025 * jolt * math.sin(47 * now),
            roll=0.035 * jolt * math.sin(38 * now),
            fov_y=fov_y(settings, aspect=WIDESCREEN_VIEW),
            least_fov_x=max(
                settings.field_of_view - (SHARED_LOSS if is_shared else NARROW_WINDOW_LOSS), 90
            ),
        )


def _box_squares(report: Report) -> list[Vec3]:
    """Those of the hint box that are on the radar or underfoot."""
    if not report.box:
        return []
    (west, north, east, south), you, arena = report.box, report.you, report.arena
    xs, ys = (
        range(max(west, 0), min(east + 1, arena.width)),
        range(max(north, 0), min(south + 1, arena.height)),
    )
    return [
        (x, 0, y)
        for x, y in product(xs, ys)
        if arena.is_open[y, x]
        and ((x, y) == you.place or in_wedge(*relative(you.facing, x - you.x, y - you.y)))
    ]


def at(pose: Pose, height: float = HOVER_HEIGHT) -> Vec3:
    return pose.x, height, pose.y
