"""The radar: a wedge with you at its point and ahead always up."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from PIL import Image

from engine import Colour
from engine.hud.canvas import Canvas
from engine.hud.hud import Hud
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
from game.wars.rules.terms import FACING_NAMES

OUTSIDE = Colour.hex(0x4A505E)
REGION = 6  # squares each way, within which the walls are not painted again
ROOM_BEHIND = 24  # between the apex and the foot of the window


class Scope:
    """Maps the arena onto the radar."""

    def __init__(self, apex: Point, you: Pose, radius: float) -> None:
        self.apex, self.you, self.radius, self.square = apex, you, radius, radius / RADAR_DEPTH
        self._sine, self._cosine = math.sin(you.heading), math.cos(you.heading)

    def offset(self, x: float, y: float) -> Point:
        """Squares (ahead, right) of you."""
        east, south = x - self.you.x, y - self.you.y
        return east * self._sine - south * self._cosine, east * self._cosine + south * self._sine

    def point(self, x: float, y: float) -> Point:
        ahead, right = self.offset(x, y)
        return self.apex[0] + right * self.square, self.apex[1] - ahead * self.square

    def shown_at(self, x: float, y: float) -> Point | None:
        ahead, right = self.offset(x, y)
        if not in_wedge(ahead, right):
            return None
        return self.apex[0] + right * self.square, self.apex[1] - ahead * self.square


def show_ground(
    hud: Hud, apex: Point, radius: float, arena: Arena, box: Box | None, you: Pose
) -> None:
    """The walls and the hint box. They are painted with north up, and the GPU moves them."""
    pixels = radius / RADAR_DEPTH * hud.scale
    hud.sweep = -you.x * pixels, -you.y * pixels, -you.heading
    hud.show(_paint_walls, apex, radius, arena, (you.x // REGION, you.y // REGION))
    if arena.is_hall:
        x, y, heading = you.ahead(1)
        hud.show(
            _paint_pillars, apex, radius, round(x), round(y), round(heading / QUARTER_TURN) % 2
        )
    if box:
        hud.show(_paint_box, apex, radius, box, arena)


def paint_radar(
    canvas: Canvas,
    apex: Point,
    report: Report,
    poses: tuple[Pose | None, ...],
    viewpoint: Pose,
    fell_at: Place | None,
    one_short: tuple[int, ...],
    radius: float = RADAR_RADIUS,
) -> None:
    """Everything that stands on the ground."""
    scope, has_you = Scope(apex, viewpoint, radius), [threat.seat for threat in report.threats]
    if fell_at:
        _paint_way_back(canvas, scope, fell_at)
    for struck in {each.place for each in report.danger}:
        if at := scope.shown_at(*struck):
            size = (0.9 * scope.square,) * 2
            canvas.shape(at, size, colours.DANGER.faded(0.6), angle=-viewpoint.heading)
    for drum in report.drums:
        if drum and (at := scope.shown_at(*drum)):
            canvas.disc(at, 0.36 * scope.square, colours.DRUM)
    if not report.arena.is_hall:
        heading = FACING_NAMES[round(viewpoint.heading / QUARTER_TURN) % 4].upper()
        area = Rect(
            apex[0] + 0.2 * radius - 8, apex[1] + 2, canvas.width_of(heading, LABEL) + 6, 16
        )
        canvas.box(area, NIGHT, radius=3)
        canvas.text(heading, area.centre, LABEL, QUIET, align=0.5)
    for place, kind in zip(report.crates, report.options.crate_kinds, strict=True):
        if place and (at := scope.shown_at(*place)):
            icons.paint_crate(canvas, at, kind, most=scope.square * 0.85)
    mates = report.options.sides[report.seat]
    on_rim: list[Point] = []
    for seat, (pose, racer) in enumerate(zip(poses, report.racers, strict=True)):
        if seat == report.seat or not pose:
            continue
        if at := scope.shown_at(pose.x, pose.y):
            x, y = at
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


def paint_you(canvas: Canvas, apex: Point, seat: int) -> None:
    canvas.icon(ARROW, (apex[0], apex[1] + 2), 15, colours.RACERS[seat])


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


@contextmanager
def _ground(canvas: Canvas, apex: Point, radius: float) -> Iterator[Callable[..., None]]:
    """Gives a function that paints a block by its middle and size, in squares."""
    square = radius / RADAR_DEPTH

    def block(x: float, y: float, across: float, down: float, *look: Any, **more: Any) -> None:
        canvas.shape((x * square, y * square), (across * square, down * square), *look, **more)

    with canvas.wedge((apex[0], apex[1] - 1), radius - 2, RADAR_HALF_ANGLE, is_swept=True):
        yield block


def _paint_walls(canvas: Canvas, apex: Point, radius: float, arena: Arena, region: Point) -> None:
    """All that the radar can reach from anywhere in a region, with what is outside the arena."""
    x, y = ((each + 0.5) * REGION for each in region)
    reach, seam = RADAR_DEPTH + REGION / 2, 0.6 * RADAR_DEPTH / radius
    west, north, east, south = 0.5, 0.5, arena.width - 1.5, arena.height - 1.5
    with _ground(canvas, apex, radius) as block:
        for low, high in (x - reach, west), (east, x + reach):
            if low < high:
                block((low + high) / 2, y, high - low, 2 * reach, OUTSIDE)
        for low, high in (y - reach, north), (south, y + reach):
            if low < high:
                block(x, (low + high) / 2, 2 * reach, high - low, OUTSIDE)
        if not arena.is_hall:
            blocks = floor.blocks_of(arena)
            is_near = (abs(blocks[:2].T - (x, y)) - blocks[2:].T / 2 < reach).all(axis=1)
            for middle_x, middle_y, across, down in blocks.T[is_near].tolist():
                block(middle_x, middle_y, across + seam, down + seam, OUTSIDE)


def _paint_pillars(canvas: Canvas, apex: Point, radius: float, x: int, y: int, across: int) -> None:
    """A hall has so many that it shows only the one ahead, or the two that you will pass."""
    with _ground(canvas, apex, radius) as block:
        for aside in (-1, 0, 1):
            place = x + aside * (1 - across), y + aside * across
            if not (place[0] % 2 or place[1] % 2):
                block(*place, 0.7, 0.7, OUTSIDE)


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


def _paint_box(canvas: Canvas, apex: Point, radius: float, box: Box, arena: Arena) -> None:
    west, north = max(box[0], 1), max(box[1], 1)
    east, south = min(box[2], arena.width - 2), min(box[3], arena.height - 2)
    if west <= east and north <= south:
        area = (west + east) / 2, (north + south) / 2, east - west + 1, south - north + 1
        with _ground(canvas, apex, radius) as block:
            block(*area, colours.GEM.faded(0.22))
            block(*area, colours.GEM, outline=2)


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
