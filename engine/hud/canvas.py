"""Shapes and text as a list of quads, which one shader draws in order.

A quad is a sprite from the atlas or part of a rounded box, and may be clipped to a wedge.
Callers work in HUD units; the canvas scales them and snaps upright edges and text to pixels.
"""

import math
import struct
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from PIL import Image

from engine.colour import Colour
from engine.hud.atlas import Atlas, Weight
from engine.hud.icon import Icon
from engine.rect import Point, Rect

QUAD = struct.Struct("24f")  # the attributes of hud.vert
_FILLED = 1e5  # an outline so thick that it fills any shape
_UNCLIPPED = (0.0, 0.0, 0.0, 0.0)
_SPRITE_EDGE = (0.0, _FILLED, 0.0)  # a blur of 0 leaves the edge to the sprite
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
        self.quads: list[bytes] = []
        self._atlas = atlas
        self._clip = _UNCLIPPED

    def vertices(self) -> bytes:
        """Each quad four times over, which costs a software renderer far less than instancing."""
        return b"".join([quad * 4 for quad in self.quads])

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
        left, top = round(area.left * self.scale), round(area.top * self.scale)
        width = max(round(area.right * self.scale) - left, 1)
        height = max(round(area.bottom * self.scale) - top, 1)
        place = (left + width / 2, top + height / 2, width / 2, height / 2, 0.0)
        edge = self._edge(radius, outline, blur)
        self._add_shape(place, edge, colour, foot or colour, is_on_pixels=not blur)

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
        scale = self.scale
        half_width, half_height = size[0] * scale / 2, size[1] * scale / 2
        place = (centre[0] * scale, centre[1] * scale, half_width, half_height, angle)
        self._add_shape(place, self._edge(radius, outline, blur), colour, foot or colour)

    def disc(
        self, centre: Point, radius: float, colour: Colour, *, outline: float = 0, blur: float = 0
    ) -> None:
        size = (2 * radius, 2 * radius)
        self.shape(centre, size, colour, radius=radius, outline=outline, blur=blur)

    def line(self, start: Point, end: Point, width: float, colour: Colour, blur: float = 0) -> None:
        width = max(width, 1 / self.scale)
        across, down = end[0] - start[0], end[1] - start[1]
        centre = (start[0] + across / 2, start[1] + down / 2)
        size = (math.hypot(across, down) + width, width)
        self.shape(centre, size, colour, angle=math.atan2(down, across), radius=width, blur=blur)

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
        # How far the atlas has to move for this sprite to lie in its place.
        right = round(centre[0] * self.scale - sprite.width / 2) - sprite.left
        down = round(centre[1] * self.scale - sprite.height / 2) - sprite.top
        is_whole = angle or sprite.height < _WORTH_TRIMMING
        for part in [sprite] if is_whole else self._atlas.bands(sprite):
            half_width, half_height = part.width / 2, part.height / 2
            x, y = part.left + right + half_width, part.top + down + half_height
            place = (x, y, half_width, half_height, angle)
            self.quads.append(
                QUAD.pack(*place, *_SPRITE_EDGE, *colour, *colour, *part, *self._clip)
            )

    def text(self, text: str, at: Point, font: Font, colour: Colour, align: float = 0) -> float:
        """Writes a line with its capitals centred on y, and returns the x where it ends.

        `align` is the share of its width that lies left of x: 0.5 centres it.
        """
        pixels = self._pixels(font)
        pen = (at[0] - (align and align * self.width_of(text, font))) * self.scale
        baseline = round(at[1] * self.scale + pixels * _CAP_HEIGHT / 2)
        style = (0.0, *_SPRITE_EDGE, *colour, *colour)
        for character in text:
            sprite, left, top, advance = self._atlas.glyph(character, pixels, font.weight)
            if character != " ":
                half_width, half_height = sprite.width / 2, sprite.height / 2
                x, y = round(pen) + left + half_width, baseline + top + half_height
                self.quads.append(
                    QUAD.pack(x, y, half_width, half_height, *style, *sprite, *self._clip)
                )
            pen += advance + font.tracking * pixels
        return pen / self.scale

    def width_of(self, text: str, font: Font) -> float:
        """Also puts the text's glyphs in the atlas, so it serves to prepare them."""
        pixels, glyph = self._pixels(font), self._atlas.glyph
        advances = sum(glyph(character, pixels, font.weight).advance for character in text)
        return (advances + font.tracking * pixels * (len(text) - 1)) / self.scale

    @contextmanager
    def wedge(self, apex: Point, radius: float, half_angle: float) -> Iterator[None]:
        """Clips what is drawn inside to a sector that opens upward."""
        self._clip = (apex[0] * self.scale, apex[1] * self.scale, radius * self.scale, half_angle)
        yield
        self._clip = _UNCLIPPED

    def _pixels(self, font: Font) -> int:
        return max(round(font.size * self.scale), 2)

    def _edge(self, radius: float, outline: float, blur: float) -> tuple[float, float, float]:
        thickness = max(round(outline * self.scale), 1) if outline else _FILLED
        return radius * self.scale, thickness, max(blur * self.scale, 1)

    def _add_shape(
        self,
        place: tuple[float, ...],
        edge: tuple[float, float, float],
        head: Colour,
        foot: Colour,
        is_on_pixels: bool = False,
    ) -> None:
        """A large outline goes in as four strips, since its empty middle would cost as much."""
        radius, outline, blur = edge
        margin = blur / 2 + 0.5
        x, y = (half + (0 if is_on_pixels else margin) for half in place[2:4])
        border = outline + 0.3 * radius + 2 * margin  # a corner cuts in by 0.3 of its radius
        in_x, in_y = x - border, y - border
        parts = [(-x, -y, x, y)]
        if min(in_x, in_y) > _WORTH_LEAVING_OUT:
            parts = [
                (-x, -y, x, -in_y),
                (-x, in_y, x, y),
                (-x, -in_y, -in_x, in_y),
                (in_x, -in_y, x, in_y),
            ]
        for part in parts:
            self.quads.append(QUAD.pack(*place, *edge, *head, *foot, *part, *self._clip))
