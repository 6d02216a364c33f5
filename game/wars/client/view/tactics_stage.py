"""One seat's scene in tactics: it adds the fixtures, gear, parries and each attack."""

import math
from collections.abc import Iterable

from engine import Camera, Colour, Node
from engine.colour import WHITE
from engine.scene.model import Model
from game.common.player import Player
from game.wars.client import colours, timing
from game.wars.client.themes import theme_of
from game.wars.client.view import fixtures, glows, props
from game.wars.client.view.motion import QUARTER_TURN, Pose, pose_of
from game.wars.client.view.stage import WIDESCREEN_VIEW, Stage, at
from game.wars.knowledge.report import Report
from game.wars.rules.arena import Arena
from game.wars.rules.events import Event
from game.wars.rules.hulls import GEARS
from game.wars.rules.options import Options
from game.wars.rules.snapshot import Place
from game.wars.rules.terms import Cause, Kind

BEAM = Colour.hex(0xFF5CE1)
SPARKS = {
    Cause.VENT: colours.VENT,
    Cause.MINE: colours.DRUM,
    Cause.BEAM: BEAM,
    Cause.ARC: colours.STUN,
    Cause.BLADE: WHITE,
}


class Scattered:
    """Copies of one model, on squares that change from turn to turn."""

    def __init__(self, stage: Stage, model: Model, colour: Colour) -> None:
        self._copies = stage.scene.add_instances(model)
        self._colour = colour
        self._places: list[Place] = []

    def put(self, places: Iterable[Place | None]) -> None:
        if (wanted := sorted(set(filter(None, places)))) != self._places:
            self._places = wanted
            self._copies.place([(x, 0, y) for x, y in wanted], colours=self._colour)


class TacticsStage(Stage):
    def __init__(
        self, arena: Arena, options: Options, player: Player, turn_seconds: float = 0
    ) -> None:
        super().__init__(arena, options, player, turn_seconds)
        scene = self.scene
        vents = arena.fixture_places()["vents"]
        Scattered(self, fixtures.vent(), colours.VENT).put((x, y) for x, y in vents)
        self._drums = Scattered(self, fixtures.drum(), colours.DRUM)
        self._mines = Scattered(self, fixtures.mine(), colours.DRUM)
        self._bursting: list[tuple[Place, float]] = []  # drums that stand until a time
        self._rings = [scene.add(fixtures.parry_ring(), ship.body, spin=2) for ship in self._ships]
        self._shields = [
            scene.add(
                fixtures.shield_lamps(hull.shield),
                ship.base,
                position=(0, 0.8 if hull.is_boss else 0.47, 0),
                visible=False,
            )
            for ship, hull in zip(self._ships, options.seat_hulls, strict=True)
        ]
        self._landing = scene.add(
            glows.glows(), variant=glows.JET, colour=colours.PARRY, spin=2, visible=False
        )
        for node in (*self._cracks, *self._lamps):
            node.remove()
        self._signs: list[Node] = [
            scene.add(
                fixtures.gear_signs(),
                crate.base,
                position=(0, props.CRATE_HEIGHT, 0),
                colour=colours.ROUNDS,
                variant=kind.adds,
            )
            for crate, kind in zip(self._crates, options.crate_kinds, strict=True)
            if kind.gauge == Kind.GEAR
        ]

    def begin(self, report: Report) -> None:
        self._blowing: list[Place] = []  # the vents that blow at the end of this turn
        super().begin(report)

    def show(self, report: Report, now: float) -> None:
        self._bursting = []
        super().show(report, now)
        if report.is_new_turn:
            for place in self._blowing:
                self._effects.flash(at(Pose(*place, 0), 0), colours.PARRY, now, 1, glows.JET)
        self._blowing = [each.place for each in report.danger if each.by is Cause.VENT]
        self._landing.visible = False
        for x, y in (each.place for each in report.danger if each.by is Cause.ARRIVAL):
            self._landing.visible, self._landing.position = True, (x, 0, y)
        self._mines.put(report.mines)
        self._drums.put([*report.drums, *(place for place, _ in self._bursting)])
        for ship, ring, racer in zip(self._ships, self._rings, report.racers, strict=True):
            ring.visible = racer and racer.is_parrying
            if racer and (racer.hot or racer.stunned):
                ship.body.accent = colours.EYE_SPENT

    def arrange(
        self,
        now: float,
        is_shared: bool = False,
        aspect: float = WIDESCREEN_VIEW,
        is_outside: bool = False,
    ) -> Camera:
        camera = super().arrange(now, is_shared, aspect, is_outside)
        if any(now >= when for _, when in self._bursting):
            self._bursting = [each for each in self._bursting if now < each[1]]
            self._drums.put([*self._report.drums, *(place for place, _ in self._bursting)])
        for sign in self._signs:
            sign.heading = camera.heading
        return camera

    def _show_damage(self, seat: int, toward_eye: float, now: float) -> None:
        report = self._report
        racer = (report.before if now < self._struck[seat] else report.racers)[seat]
        lamps = self._shields[seat]
        lamps.visible = racer
        if racer:
            lamps.variant = racer.shield
            lamps.heading = toward_eye

    def _act_out_turn(self, report: Report, now: float) -> None:
        for event, begins, lands in timing.schedule(report):
            pose = Pose(*event.place, event.facing * QUARTER_TURN)
            if event.kind is Kind.ATTACK:
                self._act_out_attack(event, pose, now + begins, now + lands)
            elif event.kind in (Kind.HIT, Kind.KILL):
                self._act_out_hit(event, pose, report, now + lands)
            elif event.kind is Kind.SHIFT:
                self._glide(event.seat, pose, now, begins if event.by is Cause.RAM else 0)
            elif event.kind is Kind.BURST:
                self._burst(event.place, now + lands)
            elif event.kind is Kind.GLANCE:
                self._effects.sparkle(at(pose.ahead(0.3)), WHITE, now + lands, 40, speed=3)
                self._hoop(pose.ahead(0.3), WHITE, now + lands)
            elif event.kind is Kind.ARRIVE:
                self._effects.flash(at(pose, 0), colours.PARRY, now, 2.5, glows.JET)
                self._effects.flash(at(pose, 0.03), colours.PARRY, now, 1.2, glows.WAVE)
            elif event.kind is Kind.REEL:
                self._effects.shatter(at(pose, 0.7), colours.DANGER, now + lands)
            elif event.kind is Kind.STUN:
                for wave in range(3):
                    place, when = at(pose, 0.3 + 0.2 * wave), now + lands + 0.07 * wave
                    self._effects.flash(place, colours.STUN, when, 0.6, glows.WAVE)
            elif event.kind in (*GEARS, Kind.GEAR):
                self._act_out_gear(event.kind, pose, now)
            elif event.kind is Kind.PLUNDER and event.victim is not None:
                self._effects.sparkle(at(pose), colours.GEM, now + lands, 80, speed=2.5)
            else:
                self._act_out(event, report, now)
        destroyed = {event.victim for event in report.events if event.kind is Kind.KILL}
        for seat, racer in enumerate(report.racers):
            if seat in destroyed:
                continue
            if racer:
                self._glide(seat, pose_of(racer), now, 0)
            else:  # it has gone out of sight
                self._avatars[seat].destroy(None, now + timing.GLIDE, math.inf)

    def _glide(self, seat: int, pose: Pose, now: float, delay: float) -> None:
        is_calm = self._player.settings.reduce_motion
        self._avatars[seat].move(pose, now, -math.inf if is_calm else delay)

    def _act_out_attack(self, attack: Event, pose: Pose, leaves: float, lands: float) -> None:
        effects, is_yours = self._effects, attack.seat == self._seat
        start = at(pose.ahead(0.15), 0.33) if is_yours else at(pose.ahead(0.3))
        end = at(pose.ahead(attack.range - 0.45))
        if attack.by is Cause.SHELL:
            effects.fire(at(pose, 2.6), at(pose, 0.1), leaves, lands, colour=colours.DRUM)
            effects.sparkle(at(pose, 0.1), colours.DRUM, lands, 70, speed=3.5)
            effects.flash(at(pose, 0.03), colours.DRUM, lands, 0.7, glows.WAVE)
        elif attack.by in (Cause.BEAM, Cause.RAM):
            colour, look = (
                (BEAM, glows.BEAM) if attack.by is Cause.BEAM else (colours.HOT, glows.STREAKS)
            )
            for square in range(attack.range):  # below the eye, which it may pass through
                place = at(pose.ahead(square + 0.3), 0.3)
                effects.flash(place, colour, leaves + 0.012 * square, 1, look, pose.heading)
            self._hoop(pose.ahead(attack.range - 0.55), colour, lands)
        elif attack.by is Cause.PARRY:
            turning = pose.ahead(0.45)
            aside = Pose(0, 0, pose.heading + QUARTER_TURN).ahead(0.3)
            self._hoop(turning, colours.PARRY, leaves)
            effects.sparkle(at(turning), colours.PARRY, leaves, 14, speed=2.5)
            effects.fire(
                at(turning), end, leaves, lands, colour=colours.PARRY, swerve=at(aside, 0.08)
            )
        else:
            effects.fire(start, end, leaves, lands)
            effects.sparkle(end, theme_of(self.arena).edge, lands, 24, speed=1.6)

    def _hoop(self, pose: Pose, colour: Colour, when: float) -> None:
        self._effects.flash(at(pose), colour, when, 0.42, glows.HOOP, pose.heading)

    def _act_out_gear(self, kind: Kind, pose: Pose, now: float) -> None:
        effects, green = self._effects, colours.ROUNDS
        effects.sparkle(at(pose.ahead(0.3), 0.3), green, now, 60, 5 if kind is Kind.PULSE else 2)
        if kind is Kind.PULSE:
            for wave in range(3):
                effects.flash(at(pose, 0.1 + 0.1 * wave), green, now + 0.06 * wave, 3, glows.WAVE)
        elif kind is Kind.MINE:
            effects.flash(at(pose, 0.03), green, now, 1.4, glows.WAVE)
        elif kind is Kind.BLINK:
            for hoop in range(4):
                self._hoop(pose.ahead(0.7 * hoop + 0.5), green, now + 0.04 * hoop)
        elif kind is Kind.HOOK:
            for square in range(3):
                effects.flash(at(pose.ahead(square)), green, now, 1, glows.STREAKS, pose.heading)

    def _act_out_hit(self, hit: Event, pose: Pose, report: Report, lands: float) -> None:
        assert hit.victim is not None
        colour = SPARKS.get(hit.by or Cause.BOLT, colours.BOLT.toward(colours.GEM, 0.4))
        self._struck[hit.victim] = lands
        if not hit.is_heard_only:
            self._effects.sparkle(at(pose.ahead(-0.35)), colour, lands, 40, speed=2.6)
            if hit.victim != self._seat:
                self._effects.flash(at(pose.ahead(-0.35)), colour, lands, 0.4)
        if hit.kind is Kind.KILL:
            self._wreck(hit, report, lands)

    def _burst(self, place: Place, when: float) -> None:
        """Each drum of a chain goes up higher than the last."""
        drum, height = Pose(*place, 0), 1 + 0.35 * min(len(self._bursting), 4)
        self._bursting.append((place, when))
        self._effects.shatter(at(drum, 0.25), colours.HOT.dimmed(0.7), when)
        self._effects.flash(at(drum, 0), colours.HOT.dimmed(0.6), when, height, glows.JET)
        for way in range(4):
            self._effects.flash(
                at(drum, 0.2), colours.HOT, when, 1.3, glows.STREAKS, way * QUARTER_TURN
            )
