"""One grey picture that holds every glyph and icon, each drawn at the pixel size it is shown."""

import struct
from collections.abc import Callable, Hashable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from engine.hud.fonts import Weight, font_for

_BANDS = 6
_GAP = 2  # keeps neighbours out of a turned or stretched sprite's filtering


class Sprite(NamedTuple):
    left: int
    top: int
    width: int
    height: int


class Glyph(NamedTuple):
    sprite: Sprite
    left: int  # from the pen, on the baseline
    top: int
    advance: float
    packed: bytes  # its sprite, as a quad has it


class Glyphs(dict[str, Glyph]):
    """One font's characters, each drawn when it is first asked for."""

    __hash__, __eq__ = object.__hash__, object.__eq__  # type: ignore[assignment]

    def __init__(self, pixels: int, weight: Weight, place: Callable[[Image.Image], Sprite]):
        self._pixels, self._weight, self._place = pixels, weight, place

    def __missing__(self, character: str) -> Glyph:
        font = font_for(character, self._pixels, self._weight)
        left, top, right, bottom = map(int, font.getbbox(character, anchor="ls"))
        image = Image.new("L", (right - left, bottom - top))
        ImageDraw.Draw(image).text((-left, -top), character, 255, font, anchor="ls")
        # With hinting, the font's own space is too narrow.
        advance = round(font.size / 4) if character == " " else font.getlength(character)
        packed = struct.pack("4f", *(sprite := self._place(image)))
        return self.setdefault(character, Glyph(sprite, left, top, advance, packed))


class Atlas:
    def __init__(self, width: int = 2048) -> None:
        self.pixels = np.zeros((256, width), np.uint8)
        self.placed: list[Sprite] = []  # in order, so that a renderer can upload just the new ones
        self._sprites: dict[Hashable, Sprite] = {}
        self._glyphs: dict[tuple[int, str], Glyphs] = {}
        self._bands: dict[Sprite, list[Sprite]] = {}
        self._x = self._y = self._shelf_height = 0
        self._place(Image.new("L", (3, 3), 255))  # what shapes sample: see SOLID in hud.vert

    def sprite(self, key: Hashable, draw: Callable[[], Image.Image]) -> Sprite:
        if key not in self._sprites:
            self._sprites[key] = self._place(draw())
        return self._sprites[key]

    def bands(self, sprite: Sprite) -> list[Sprite]:
        """Splits a sprite into strips, each cropped to its ink, so that fewer pixels are drawn."""
        if sprite not in self._bands:
            self._bands[sprite], (rows, columns) = [], area_of(sprite)
            cuts = np.linspace(rows.start, rows.stop, _BANDS + 1, dtype=int).tolist()
            for top, bottom in pairwise(cuts):
                if inked := np.flatnonzero(self.pixels[top:bottom, columns].any(axis=0)).tolist():
                    left, width = sprite.left + inked[0], inked[-1] + 1 - inked[0]
                    self._bands[sprite].append(Sprite(left, top, width, bottom - top))
        return self._bands[sprite]

    def glyphs(self, pixels: int, weight: Weight) -> Glyphs:
        if (key := (pixels, weight)) not in self._glyphs:
            self._glyphs[key] = Glyphs(pixels, weight, self._place)
        return self._glyphs[key]

    def _place(self, image: Image.Image) -> Sprite:
        if self._x + image.width + _GAP > self.pixels.shape[1]:
            self._x, self._y, self._shelf_height = 0, self._y + self._shelf_height, 0
        while self._y + image.height + 2 * _GAP > len(self.pixels):
            self.pixels = np.concatenate([self.pixels, np.zeros_like(self.pixels)])
        sprite = Sprite(self._x + _GAP, self._y + _GAP, image.width, image.height)
        self.pixels[area_of(sprite)] = np.asarray(image)
        self.placed.append(sprite)
        self._x += image.width + _GAP
        self._shelf_height = max(self._shelf_height, image.height + _GAP)
        return sprite


@lru_cache(maxsize=2)
def atlas_for(scale: float) -> Atlas:
    """HUDs of one scale share an atlas, so that a new screen finds its letters already drawn."""
    return Atlas(2048 if scale < 3 else 8192)  # or its height would pass a driver's limit


def area_of(sprite: Sprite) -> tuple[slice, slice]:
    left, top, width, height = sprite
    return slice(top, top + height), slice(left, left + width)
