"""Shapes and text as a list of quads, which one shader draws in order.

A quad is a sprite from the atlas or part of a rounded box, and may be clipped to a wedge.
Callers work in HUD units; the canvas scales them and snaps upright edges and text to pixels.
"""

import math
import struct
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from engine.colour import Colour
from engine.hud.atlas import Atlas, Glyphs
from engine.hud.fonts import Weight, as_drawn
from engine.hud.icon import Icon
from engine.rect import Point, Rect

# A quad holds hud.vert's attributes: transform, border, two colours, sub-rectangle and sector.
# A sprite's edge has a blur of 0.
QUAD_BYTES = 24 * 4
_FILLED = 1e5  # an outline so thick that it fills any shape
_COLOURS = struct.Struct("8f")
_SHAPE = struct.Struct("16f")  # its place, edge and colours
_FOUR = struct.Struct("4f")
_UNCLIPPED = bytes(_FOUR.size)
_CAP_HEIGHT = 0.66
_WORTH_TRIMMING = 100  # pixels of a picture's height
_WORTH_LEAVING_OUT = 10  # pixels of a hollow shape's middle, from its centre


class Font(NamedTuple):
    size: float
    weight: Weight = Weight.REGULAR
    tracking: float = 0.0  # extra space between letters, as a share of the size


class Canvas:
    def __init__(self, atlas: Atlas, scale: float) -> None:
        self.scale = scale  # pixels in a unit
        self._corners: list[bytes] = []
        self._atlas = atlas
        self._clip = _UNCLIPPED

    def vertices(self) -> bytes:
        """Each quad four times over, which costs a software renderer far less than instancing."""
        return b"".join(self._corners)

    def box(
        self,
        area: Rect,
        colour: Colour,
        *,
        radius: float = 0,
        outline: float = 0,
        blur: float = 0,
        foot: Colour | None = None,
    ) -> None:
        """An upright box, shading to `foot` at the bottom. An outline lies inside its area."""
        (x, y, across, down), scale = area, self.scale
        left, top = round(x * scale), round(y * scale)
        width, height = round((x + across) * scale) - left, round((y + down) * scale) - top
        width, height = width if width > 0 else 1, height if height > 0 else 1
        x, y = left + width / 2, top + height / 2
        self._add_shape(
            x, y, width / 2, height / 2, 0, radius, outline, blur, colour, foot, not blur
        )

    def shape(
        self,
        centre: Point,
        size: Point,
        colour: Colour,
        *,
        angle: float = 0,
        radius: float = 0,
        outline: float = 0,
        blur: float = 0,
        foot: Colour | None = None,
    ) -> None:
        """A box turned clockwise by `angle`, free to lie between pixels."""
        (x, y), (width, height), scale = centre, size, self.scale
        x, y, width, height = x * scale, y * scale, width * scale / 2, height * scale / 2
        self._add_shape(x, y, width, height, angle, radius, outline, blur, colour, foot)

    def disc(
        self, centre: Point, radius: float, colour: Colour, *, outline: float = 0, blur: float = 0
    ) -> None:
        x, y, half = centre[0] * self.scale, centre[1] * self.scale, radius * self.scale
        self._add_shape(x, y, half, half, 0, radius, outline, blur, colour)

    def line(self, start: Point, end: Point, width: float, colour: Colour, blur: float = 0) -> None:
        (x, y), half = start, self.scale / 2
        across, down, width = end[0] - x, end[1] - y, max(width, 0.5 / half)
        x, y = (2 * x + across) * half, (2 * y + down) * half
        length, angle = math.hypot(across, down) + width, math.atan2(down, across)
        self._add_shape(x, y, length * half, width * half, angle, width, 0, blur, colour)

    def icon(
        self, icon: Icon, centre: Point, size: float, colour: Colour, angle: float = 0
    ) -> None:
        pixels = max(round(size * self.scale), 1)
        self.picture((icon, pixels), lambda: icon.draw(pixels), centre, colour, angle)

    def picture(
        self,
        key: Hashable,
        draw: Callable[[], Image.Image],
        centre: Point,
        colour: Colour,
        angle: float = 0,
    ) -> None:
        """A grey image, pixel for pixel, as the opacity of a colour. `draw` runs once for a key."""
        sprite = self._atlas.sprite(key, draw)
        left, top, width, height = sprite
        # How far the atlas has to move for this sprite to lie in its place.
        right = round(centre[0] * self.scale - width / 2) - left
        down = round(centre[1] * self.scale - height / 2) - top
        is_whole = angle or height < _WORTH_TRIMMING
        for part in (sprite,) if is_whole else self._atlas.bands(sprite):
            left, top, width, height = part
            x, y = left + right + width / 2, top + down + height / 2
            start = _SHAPE.pack(x, y, width / 2, height / 2, angle, 0, _FILLED, 0, *colour, *colour)
            self._corners.append((start + _FOUR.pack(*part) + self._clip) * 4)

    def stamp(self, colour: Colour, paint: Callable[..., object], *args: Hashable) -> None:
        """Many shapes that only change colour. `paint` is run once for its arguments."""
        corners = _stamp(paint, self._atlas, self.scale, args).copy()
        corners[:, 8:16] = (*colour, *colour)
        self._corners.append(corners.tobytes())

    def text(self, text: str, at: Point, font: Font, colour: Colour, align: float = 0) -> float:
        """Writes a line with its capitals centred on y, and returns the x where it ends.

        `align` is the share of its width that lies left of x: 0.5 centres it.
        """
        pixels = self._pixels(font)
        pen = (at[0] - (align and align * self.width_of(text, font))) * self.scale
        baseline = round(at[1] * self.scale + pixels * _CAP_HEIGHT / 2)
        glyphs, tracking = self._atlas.glyphs(pixels, font.weight), font.tracking * pixels
        corners, end = _line(glyphs, text, pen, baseline, tracking, colour, self._clip)
        self._corners.append(corners)
        return end / self.scale

    def width_of(self, text: str, font: Font) -> float:
        advances = _advances(self._atlas.glyphs(pixels := self._pixels(font), font.weight), text)
        return (advances + font.tracking * pixels * (len(text) - 1)) / self.scale

    @contextmanager
    def wedge(
        self, apex: Point, radius: float, half_angle: float, is_swept: bool = False
    ) -> Iterator[None]:
        """Clips what is drawn inside to a sector that opens upward.

        If it `is_swept`, that is placed from the apex, and moved under it by the HUD's `sweep`.
        """
        scale, signed = self.scale, -half_angle if is_swept else half_angle
        self._clip = _FOUR.pack(apex[0] * scale, apex[1] * scale, radius * scale, signed)
        yield
        self._clip = _UNCLIPPED

    def _pixels(self, font: Font) -> int:
        return max(round(font.size * self.scale), 2)

    def _add_shape(
        self, x: float, y: float, half_width: float, half_height: float, angle: float,
        radius: float, outline: float, blur: float,
        head: Colour, foot: Colour | None = None, is_on_pixels: bool = False,
    ) -> None:  # fmt: skip
        """Takes its place and size in pixels, but the measures of its edge in HUD units."""
        scale = self.scale
        radius, blur = radius * scale, blur * scale if blur * scale > 1 else 1
        thickness = round(outline * scale) or 1 if outline else _FILLED
        margin = 0 if is_on_pixels else blur / 2 + 0.5
        right, down = half_width + margin, half_height + margin
        foot, clip = foot or head, self._clip
        start = _SHAPE.pack(
            x, y, half_width, half_height, angle, radius, thickness, blur, *head, *foot
        )
        if outline:  # a large outline is drawn as four strips, to skip its empty middle
            border = thickness + 0.3 * radius + blur + 1  # a corner cuts in by 0.3 of its radius
            if min(in_x := right - border, in_y := down - border) > _WORTH_LEAVING_OUT:
                parts = [(-right, -down, right, -in_y), (-right, in_y, right, down)]
                parts += (-right, -in_y, -in_x, in_y), (in_x, -in_y, right, in_y)
                self._corners += [(start + _FOUR.pack(*part) + clip) * 4 for part in parts]
                return
        self._corners.append((start + _FOUR.pack(-right, -down, right, down) + clip) * 4)


@lru_cache(maxsize=16)
def _stamp(paint: Callable[..., object], atlas: Atlas, scale: float, args: tuple[Any, ...]) -> Any:
    paint(canvas := Canvas(atlas, scale), *args)
    return np.frombuffer(canvas.vertices(), np.float32).reshape(-1, QUAD_BYTES // 4)


@lru_cache(maxsize=512)
def _line(
    glyphs: Glyphs, text: str, pen: float, baseline: int, tracking: float,
    colour: Colour, clip: bytes,
) -> tuple[bytes, float]:  # fmt: skip
    """Its corners, and where it ends. Most of a panel's lines are the same when it is repainted."""
    quads, rest = [], _FOUR.pack(0, 0, _FILLED, 0) + _COLOURS.pack(*colour, *colour)
    for character in as_drawn(text):
        (_, _, width, height), left, top, advance, packed = glyphs[character]
        if character != " ":
            x, y = round(pen) + left + width / 2, baseline + top + height / 2
            quads.append((_FOUR.pack(x, y, width / 2, height / 2) + rest + packed + clip) * 4)
        pen += advance + tracking
    return b"".join(quads), pen


@lru_cache(maxsize=1024)
def _advances(glyphs: Glyphs, text: str) -> float:
    return sum([glyphs[character].advance for character in as_drawn(text)])
