"""Your own ship, at the foot of the view: its nose, its gun and the ring of its parry."""

import math
from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from engine import Camera, Colour, MeshBuilder, Pen, Scene
from engine.colour import WHITE
from engine.scene.mesh import Paint
from engine.scene.model import NOT_MIRRORED, Material, Model
from engine.scene.vector import Vec3
from game.wars.client import colours, timing
from game.wars.client.drawing import Drawing, Path, arc, both_sides, closed, ring, segments
from game.wars.knowledge.report import Report
from game.wars.rules.events import SHOTS, Event
from game.wars.rules.hulls import PARRY_REST
from game.wars.rules.terms import Cause, Kind

DRAWN_FOR = math.radians(30)  # from the middle of the view to its foot
RECOIL, RECOIL_SECONDS = 0.05, 0.3
PARRY_SECONDS = 0.5
COOL = Colour.hex(0x24344E)
UP = PARRY_REST + 2  # the variant with the parry up. The others are 1 more than its lit arcs

RIM = Pen(WHITE.dimmed(0.62), radius=0.002, glow=0, heat=0, lift=0)
RING = Pen(colours.PARRY, 0.006, glow=0.03, glow_strength=0.4, heat=0, lift=0, paint=Paint.NONE)
GUN = Pen(radius=0.016, glow=0.09, glow_strength=1.2, heat=0.25, lift=0, paint=Paint.ACCENT)

# Points are (right, down) on the screen, where 1 is the foot of the view. These are the right half.
_TIP, _KEEL = (0, 0.77), (0, 1.15)
_PLATES: dict[str, Drawing] = {
    "scout": (((0.3, 1.0), (0.5, 1.15), (0.62, 0.88)),),
    "rammer": (((0.25, 1.15), (0.52, 1.15), (0.46, 0.88)), ((0.37, 1), (0.46, 0.88), (0.3, 0.66))),
    "lancer": (((0, 0.8), (0.02, 0.8), (0, 0.52)),),
    "warden": (((0.2, 1.15), (0.66, 1.15), (0.56, 0.9), (0.2, 0.84)),),
}


class Nose:
    def __init__(self, scene: Scene) -> None:
        self._scene, self.node = scene, scene.add()

    def begin(self, report: Report) -> None:
        self.node.remove()
        self._hull = hull = report.options.seat_hulls[report.seat]
        colour = colours.RACERS[report.seat]
        self.node = self._scene.add(_model(hull.name), colour=colour, visible=False)
        self._fired = self._parried = -math.inf

    def show(self, report: Report) -> None:
        self._you, self._is_tactics = report.you, report.options.is_tactics
        self._has_ring = self._is_tactics and self._hull.parries
        self._arranged: object = None

    def act_out(self, own: Iterable[Event], now: float) -> None:
        for event in own:
            if event.kind is Kind.PARRY:
                self._parried = now
            elif event.kind in ((Kind.ATTACK,) if self._is_tactics else SHOTS):
                self._fired = self._fired if event.by is Cause.PARRY else now

    def arrange(self, camera: Camera, aspect: float, now: float, is_calm: bool) -> None:
        kick = 1 - timing.progress(now, self._fired, RECOIL_SECONDS)
        is_up = self._you.is_parrying or now < self._parried + PARRY_SECONDS
        if self._arranged == (arranged := (camera, aspect, kick, is_up)):
            return
        node, you = self.node, self._you
        if not isinstance(self._arranged, tuple) or self._arranged[2:] != arranged[2:]:
            node.visible = you.shield
            node.accent = colours.HOT if you.hot else COOL.toward(colours.HOT, kick)
            node.variant = self._has_ring and (UP if is_up else 1 + PARRY_REST - you.parry_in)
        self._arranged = arranged
        dip = math.atan(camera.lens(aspect).half_extent[1]) - DRAWN_FOR
        node.position, node.heading = camera.position, camera.heading
        node.pitch = camera.pitch - dip - (0 if is_calm else RECOIL * kick**2)


def _at(right: float, down: float, nearer: float = 0) -> Vec3:
    """The hull slopes away from the eye."""
    depth = 0.24 + 0.4 * min(1.15 - down, 0.5) - nearer
    return right * depth * math.tan(DRAWN_FOR), -down * depth * math.tan(DRAWN_FOR), -depth


@cache
def _model(hull: str) -> Model:
    mesh = MeshBuilder()

    def trace(path: Path, pen: Pen) -> None:
        for start, end in segments([path]):
            mesh.stroke(_at(*start, 0.04), _at(*end, 0.04), pen)

    body = (_TIP, _KEEL, (0.17, 1.15)), (_TIP, (0.17, 1.15), (0.4, 1.15), (0.16, 0.86))
    for plates, shade, nearer in (_PLATES.get(hull, ()), 0.14, 0), (body, 0.2, 0.01):
        for index, plate in enumerate(both_sides(*plates)):
            shades = (
                WHITE.dimmed(shade * (3.1 - 2 * down - 0.4 * (index % 2))) for _, down in plate
            )
            mesh.face([_at(*corner, nearer) for corner in plate], *shades)
            mesh.outline([_at(*corner, nearer + 0.004) for corner in plate], RIM)
    trace(((0, 1.05), (0, 0.87)), GUN)
    trace(((0, 1.05), (0, 0.84)), replace(RIM, radius=0.005, glow=0))

    for part in range(PARRY_REST):
        first = 160 - 140 * part / PARRY_REST
        path = arc((0, 1.12), 0.5, -0.42, first - 2, first + 2 - 140 / PARRY_REST, 3)
        for lit in range(PARRY_REST + 1):
            colour = colours.PARRY.dimmed(
                0.85 if lit == PARRY_REST else 0.5 if part < lit else 0.16
            )
            trace(path, replace(RING, colour=colour, glow=0.02 * (part < lit), variant=lit + 1))
    for radius, width in (0.92, 0.009), (0.84, 0.003):
        trace(closed(ring((0, 0), radius, 48)), replace(RING, radius=width, glow=0, variant=UP))
    return Model(mesh.build(), Material(fog=0, layers=NOT_MIRRORED))
