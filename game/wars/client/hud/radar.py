"""The radar: a wedge with you at its point and ahead always up."""

import math
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from engine import Colour
from engine.hud.canvas import Canvas
from engine.rect import Point, Rect
from game.common.widgets import ARROW, CHEVRON, LABEL, NEON, NIGHT, QUIET, TEXT
from game.wars.client import colours
from game.wars.client.hud import floor, icons
from game.wars.client.hud.layout import RADAR_RADIUS
from game.wars.client.view.motion import QUARTER_TURN, Pose
from game.wars.knowledge.report import Report
from game.wars.rules.arena import Arena
from game.wars.rules.optics import RADAR_DEPTH, RADAR_HALF_ANGLE, in_wedge
from game.wars.rules.snapshot import Box, Place
from game.wars.rules.terms import FACING_NAMES, FACING_STEPS

OUTSIDE = Colour.hex(0x4A505E)
ROOM_BEHIND = 24  # between the apex and the foot of the window


class Scope(NamedTuple):
    """Maps the arena onto the radar."""

    apex: Point
    you: Pose
    radius: float

    @property
    def square(self) -> float:
        return self.radius / RADAR_DEPTH

    def offset(self, x: Any, y: Any) -> tuple[Any, Any]:
        """Squares (ahead, right) of you."""
        east, south = x - self.you.x, y - self.you.y
        sine, cosine = math.sin(self.you.heading), math.cos(self.you.heading)
        return east * sine - south * cosine, east * cosine + south * sine

    def point(self, x: float, y: float) -> Point:
        ahead, right = self.offset(x, y)
        return self.apex[0] + right * self.square, self.apex[1] - ahead * self.square

    def shows(self, x: float, y: float) -> bool:
        return bool(in_wedge(*self.offset(x, y)))


def paint_ground(
    canvas: Canvas,
    apex: Point,
    arena: Arena,
    box: Box | None,
    you: Pose,
    radius: float = RADAR_RADIUS,
) -> None:
    """The walls and the hint box. A hall's pillars are so many that only the nearest show."""
    scope = Scope(apex, you, radius)
    with canvas.wedge((apex[0], apex[1] - 1), radius - 2, RADAR_HALF_ANGLE):
        _paint_outside(canvas, scope, arena)
        (_paint_pillars if arena.is_hall else _paint_walls)(canvas, scope, arena)
        if box:
            _paint_box(canvas, scope, box, arena)


def paint_radar(
    canvas: Canvas,
    apex: Point,
    report: Report,
    poses: tuple[Pose | None, ...],
    viewpoint: Pose,
    fell_at: Place | None,
    radius: float = RADAR_RADIUS,
) -> None:
    """Everything that stands on the ground."""
    scope, has_you = Scope(apex, viewpoint, radius), [threat.seat for threat in report.threats]
    if fell_at:
        _paint_way_back(canvas, scope, fell_at)
    for struck in {each.place for each in report.danger if scope.shows(*each.place)}:
        size = (0.9 * scope.square,) * 2
        canvas.shape(
            scope.point(*struck), size, colours.DANGER.faded(0.6), angle=-viewpoint.heading
        )
    drums = (drum for drum in report.drums if drum and scope.shows(*drum))
    for drum in drums:
        canvas.disc(scope.point(*drum), 0.36 * scope.square, colours.DRUM)
    if not report.arena.is_hall:
        heading = FACING_NAMES[round(viewpoint.heading / QUARTER_TURN) % 4].upper()
        area = Rect(
            apex[0] + 0.2 * radius - 8, apex[1] + 2, canvas.width_of(heading, LABEL) + 6, 16
        )
        canvas.box(area, NIGHT, radius=3)
        canvas.text(heading, area.centre, LABEL, QUIET, align=0.5)
    for place, kind in zip(report.crates, report.options.crate_kinds, strict=True):
        if place and scope.shows(*place):
            icons.paint_crate(canvas, scope.point(*place), kind, most=scope.square * 0.85)
    mates, one_short = report.options.sides[report.seat], report.one_short()
    on_rim: list[Point] = []
    for seat, (pose, racer) in enumerate(zip(poses, report.racers, strict=True)):
        if seat == report.seat or not pose:
            continue
        if scope.shows(pose.x, pose.y):
            x, y = scope.point(pose.x, pose.y)
            _paint_ship(canvas, scope, seat, pose, bool(racer and racer.aimed), seat in has_you)
        elif seat in mates:
            x, y = _toward(scope, pose.x, pose.y, behind=22)
            while any(math.dist((x, y), other) < 17 for other in on_rim):  # side by side
                x -= 6
            on_rim.append((x, y))
            canvas.disc((x, y), 9, NIGHT)
            canvas.icon(icons.MARKS[seat], (x, y), 10, colours.RACERS[seat])
        else:
            continue
        if seat in mates:
            canvas.disc((x, y), 10.5, colours.RACERS[report.seat], outline=1.3)
        if seat in one_short:
            canvas.icon(icons.CROWN, (x, y - 15), 13, colours.GEM)
    canvas.icon(ARROW, (apex[0], apex[1] + 2), 15, colours.RACERS[report.seat])


def paint_box_pointer(
    canvas: Canvas, apex: Point, box: Box, you: Pose, is_inside: bool, radius: float = RADAR_RADIUS
) -> None:
    """For a hint box that the wedge shows little of: it is round you, or that way."""
    if is_inside:
        area = Rect(apex[0] - 0.2 * radius - 96, apex[1] - 2, 90, 17)
        canvas.box(area, colours.GEM, radius=4)
        canvas.text("GEM NEAR", area.centre, LABEL, NIGHT, align=0.5)
        return
    scope, middle = Scope(apex, you, radius), ((box[0] + box[2]) / 2, (box[1] + box[3]) / 2)
    at, (ahead, right) = _toward(scope, *middle, behind=22), scope.offset(*middle)
    canvas.disc(at, 10, NIGHT)
    canvas.disc(at, 10, colours.GEM, outline=1.3)
    canvas.icon(CHEVRON, at, 13, colours.GEM, math.atan2(right, ahead))


def paint_dial(canvas: Canvas, apex: Point, radius: float = RADAR_RADIUS) -> None:
    pixels = round(radius * canvas.scale)
    canvas.picture(("dial", pixels), lambda: _dial(pixels), (apex[0], apex[1] - radius / 2), NEON)


def _dial(radius: int) -> Image.Image:
    """The wedge's glass, range rings and rim, as one grey picture."""
    margin, unit = radius // 16 + 2, radius / RADAR_RADIUS
    half_width = round(radius * math.sin(RADAR_HALF_ANGLE)) + margin
    right = abs(np.arange(-half_width, half_width, dtype="f4") + 0.5)
    ahead = np.arange(radius + margin, -margin, -1, dtype="f4")[:, None] - 0.5
    distance = np.hypot(right, ahead)
    past_side = right * math.cos(RADAR_HALF_ANGLE) - ahead * math.sin(RADAR_HALF_ANGLE)
    outside = np.maximum(past_side, distance - radius)

    ring_pitch = max(radius, 1) / 5
    to_ring = abs((distance + ring_pitch / 2) % ring_pitch - ring_pitch / 2)
    lines = np.clip(0.5 + 0.45 * unit - np.minimum(to_ring, right + 0.2), 0, 1)
    glass = (0.13 - 0.08 * distance / max(radius, 1) + 0.16 * lines) * np.clip(0.5 - outside, 0, 1)
    rim = np.clip(0.5 + 0.85 * unit - abs(outside), 0, 1)
    glow = 0.24 * np.clip(1 - abs(outside) / margin, 0, 1) ** 3
    return Image.fromarray((np.clip(glass + rim + glow, 0, 1) * 255).astype(np.uint8))


def _paint_outside(canvas: Canvas, scope: Scope, arena: Arena) -> None:
    you = scope.you
    gaps = you.y - 0.5, arena.width - 1.5 - you.x, arena.height - 1.5 - you.y, you.x - 0.5
    for facing, (gap, (step_x, step_y)) in enumerate(zip(gaps, FACING_STEPS, strict=True)):
        angle = facing * math.pi / 2 - you.heading
        off_wedge = max(abs(math.remainder(angle, math.tau)) - RADAR_HALF_ANGLE, 0)
        depth = RADAR_DEPTH * math.cos(off_wedge) + 0.1 - gap
        if depth > 0:
            to_centre = gap + depth / 2
            centre = scope.point(you.x + step_x * to_centre, you.y + step_y * to_centre)
            chord = 2 * math.sqrt(max(RADAR_DEPTH**2 - gap**2, 0)) + 0.2
            canvas.shape(centre, (chord * scope.square, depth * scope.square), OUTSIDE, angle=angle)


def _paint_pillars(canvas: Canvas, scope: Scope, arena: Arena) -> None:
    """The one that blocks your way, or the two that you are about to pass between."""
    x, y, heading = scope.you.ahead(1)
    size, across = (0.7 * scope.square,) * 2, round(heading / QUARTER_TURN) % 2
    for aside in (-1, 0, 1):
        place = round(x) + aside * (1 - across), round(y) + aside * across
        if not (place[0] % 2 or place[1] % 2):
            canvas.shape(scope.point(*place), size, OUTSIDE, angle=-heading)


def _paint_walls(canvas: Canvas, scope: Scope, arena: Arena) -> None:
    blocks, angle = floor.blocks_of(arena), -scope.you.heading
    ahead, right = scope.offset(blocks[0], blocks[1])
    reach = np.hypot(blocks[2], blocks[3]) / 2
    past_side = abs(right) * math.cos(RADAR_HALF_ANGLE) - ahead * math.sin(RADAR_HALF_ANGLE)
    is_near = np.maximum(np.hypot(ahead, right) - RADAR_DEPTH, past_side) < reach
    x, y, width, height = blocks[:, is_near]
    sizes = width * scope.square + 0.6, height * scope.square + 0.6  # so that no seam shows
    for block in np.array([*scope.point(x, y), *sizes]).T.tolist():
        canvas.shape(block[:2], block[2:], OUTSIDE, angle=angle)


def _toward(scope: Scope, x: float, y: float, behind: float) -> Point:
    """The point on the wedge's rim that is nearest to something outside it, or just behind you."""
    ahead, right = scope.offset(x, y)
    bearing = math.atan2(right, ahead)
    on_rim = min(max(bearing, -RADAR_HALF_ANGLE), RADAR_HALF_ANGLE)
    distance = min(
        math.hypot(ahead, right) * scope.square * math.cos(bearing - on_rim), scope.radius - 6
    )
    distance, bearing = (behind, bearing) if distance < behind else (distance, on_rim)
    down = min(-distance * math.cos(bearing), ROOM_BEHIND - 8)
    return scope.apex[0] + distance * math.sin(bearing), scope.apex[1] + down


def _paint_box(canvas: Canvas, scope: Scope, box: Box, arena: Arena) -> None:
    west, north = max(box[0], 1), max(box[1], 1)
    east, south = min(box[2], arena.width - 2), min(box[3], arena.height - 2)
    if west > east or north > south:
        return
    centre, angle = scope.point((west + east) / 2, (north + south) / 2), -scope.you.heading
    size = (east - west + 1) * scope.square, (south - north + 1) * scope.square
    canvas.shape(centre, size, colours.GEM.faded(0.22), angle=angle)
    canvas.shape(centre, size, colours.GEM, angle=angle, outline=2)


def _paint_way_back(canvas: Canvas, scope: Scope, fell_at: Place) -> None:
    """A line toward where you were destroyed, with a cross on the spot if it reaches that far."""
    (x, y), (far_x, far_y) = scope.apex, scope.point(*fell_at)
    across, down = far_x - x, far_y - y
    length = max(math.hypot(across, down), 1e-6)
    longest = scope.radius if in_wedge(-down / length, across / length) else scope.radius * 0.4
    share = min(1, longest / length, ROOM_BEHIND / max(down, 1e-6))
    end = (x + across * share, y + down * share)
    canvas.line(scope.apex, end, 1.8, TEXT.faded(0.8))
    if share == 1:
        for slant in (-4, 4):
            canvas.line((end[0] - 4, end[1] - slant), (end[0] + 4, end[1] + slant), 2.4, TEXT)


def _paint_ship(
    canvas: Canvas, scope: Scope, seat: int, pose: Pose, aimed: bool, has_you: bool
) -> None:
    x, y = centre = scope.point(pose.x, pose.y)
    colour = colours.RACERS[seat]
    canvas.disc(centre, 9, NIGHT.faded(0.7), blur=4)
    if has_you:
        canvas.disc(centre, 14, colours.DANGER, outline=2.6)
    elif aimed:
        for corner in range(8):
            angle = corner * math.tau / 8
            dot = (x + 12.5 * math.sin(angle), y + 12.5 * math.cos(angle))
            canvas.disc(dot, 1.4, colours.EYE_AIMED.faded(0.85))
    canvas.icon(ARROW, centre, 16, colour, pose.heading - scope.you.heading)
    # On the side toward the middle, where it cannot stray into the table or the log.
    clearance = (20 if aimed else 12) * (-1 if x > scope.apex[0] + 1 else 1)
    canvas.icon(icons.MARKS[seat], (x + clearance, y), 9, colour)
