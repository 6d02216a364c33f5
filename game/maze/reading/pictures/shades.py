"""Decodes a picture, and says of each pixel whether it is dark, light or a coloured mark."""

import io
import warnings
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageOps

from game.common.batch import Array
from game.maze.reading.lines import MistakeError

MOST_PIXELS = 40_000_000
LONGEST_SIDE = 120_000  # pixels. No maze within the limits is longer
STRIP_PIXELS = 2**19  # worked on at once, so that a large picture is never copied whole
SAMPLES = 5003  # of each strip's colours
PLAIN, OTHER_COLOUR, GREEN, RED = range(4)
MARK_DISTANCE = 60  # of 255, in hue, from a mixture of the wall's colour and the floor's
LUMA = np.array([0.299, 0.587, 0.114])
RARE = 0.1  # of the pixels that are not the commonest shade
CRISP_SHADES = 16  # a picture with more has been smoothed
FAINTEST_WALL = 0.36  # smoothing may spread a wall of one pixel over two
_TOO_LARGE = f"the picture is over the limit of {MOST_PIXELS:,} pixels"


class Shades(NamedTuple):
    brightness: Array  # (rows, columns) uint8
    marks: Array  # (rows, columns) of PLAIN, OTHER_COLOUR, GREEN and RED
    counts: Array  # of pixels, by brightness
    dark: int  # the brightness of the wall or the floor, whichever is darker
    light: int

    @property
    def is_crisp(self) -> bool:
        return bool(np.count_nonzero(self.counts) <= CRISP_SHADES)

    def walls(self, are_light: bool = False, may_be_coloured: bool = False) -> Array:
        strengths = (self.light - np.arange(256)) / (self.light - self.dark)
        strengths = 1 - strengths if are_light else strengths
        solid, faint = (
            self.counts[is_in].sum() for is_in in (strengths > 0.75, abs(strengths - 0.5) <= 0.25)
        )
        is_thin = not self.is_crisp and solid < 2 * faint
        shades = np.flatnonzero(strengths > (FAINTEST_WALL if is_thin else 0.5))
        walls: Array = self.brightness >= shades[0] if are_light else self.brightness <= shades[-1]
        if not may_be_coloured:
            walls &= self.marks == PLAIN
        return walls


def shades_of(data: bytes) -> Shades:
    try:
        return _sorted(_decoded(data))
    except Image.DecompressionBombError as error:
        raise MistakeError(_TOO_LARGE) from error
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        raise MistakeError("the picture is damaged") from error


def _decoded(data: bytes) -> Image.Image:
    with warnings.catch_warnings(action="ignore"):
        picture: Image.Image = Image.open(io.BytesIO(data), formats=["PNG", "GIF", "JPEG"])
        if picture.width * picture.height > MOST_PIXELS:
            raise MistakeError(_TOO_LARGE)
        if max(picture.size) > LONGEST_SIDE:
            raise MistakeError(f"the picture is over the limit of {LONGEST_SIDE:,} pixels a side")
        ImageOps.exif_transpose(picture, in_place=True)
    return picture


def _sorted(picture: Image.Image) -> Shades:
    brightness, marks = (np.zeros(picture.size[::-1], np.uint8) for _ in range(2))
    counts, samples, paper = np.zeros(256, int), [], _paper_for(picture)
    for rows, strip in _strips(picture, paper):
        brightness[rows] = grey = strip.convert("L")
        counts += grey.histogram()
        pixels = np.asarray(strip).reshape(-1, 4)
        samples.append(pixels[:: 1 + len(pixels) // SAMPLES, :3].copy())
    dark, light = _darkest_and_lightest(counts)
    sample = np.concatenate(samples)
    table = _marks_by_colour(_colour_of(dark, sample), _colour_of(light, sample))
    if Image.getmodebase(picture.mode) != "L":
        for rows, strip in _strips(picture, paper):
            colours = np.asarray(strip).view("<u4")[..., 0]
            marks[rows] = table[colours << 7 & 0x7C00 | colours >> 6 & 0x3E0 | colours >> 19 & 0x1F]
    return Shades(brightness, marks, counts, dark, light)


def _paper_for(picture: Image.Image) -> str:
    """What shows where the picture is see-through. White lines need something dark."""
    size = [min(side, 499) for side in picture.size]
    shades = np.asarray(
        picture.resize(size, Image.Resampling.NEAREST).convert("RGBA").convert("LA")
    )
    is_seen = shades[..., 1] > 127
    return "black" if is_seen.any() and shades[is_seen, 0].min() > 200 else "white"


def _strips(picture: Image.Image, paper: str) -> Iterator[tuple[slice, Image.Image]]:
    """As RGBA, with nothing see-through."""
    height = STRIP_PIXELS // picture.width
    most = np.max(picture.getextrema()) if picture.mode.startswith("I") else 0
    for top in range(0, picture.height, height):
        strip = picture.crop((0, top, picture.width, min(top + height, picture.height)))
        if most:  # 16 bits, which converting would clip
            strip = Image.fromarray((np.asarray(strip) * (255 / most)).astype(np.uint8))
        strip = strip.convert("RGBA")
        if picture.has_transparency_data and np.asarray(strip)[..., 3].min() < 255:
            strip = Image.alpha_composite(Image.new("RGBA", strip.size, paper), strip)
        yield slice(top, top + height), strip


def _darkest_and_lightest(counts: Array) -> tuple[int, int]:
    """Rare shades are passed over, since a caption may be darker than the walls."""
    shades, commonest = np.arange(256), int(counts.argmax())
    others = counts * (abs(shades - commonest) > np.ptp(shades[counts > 0]) / 8)
    if not others.any():
        raise MistakeError("the picture is blank, and has no walls")
    darker, lighter = np.searchsorted(others.cumsum() / others.sum(), (RARE, 1 - RARE)).tolist()
    return min(darker, commonest), max(lighter, commonest)


def _colour_of(shade: int, sample: Array) -> Array:
    is_near = abs(sample @ LUMA - shade) < 8
    return np.median(sample[is_near], axis=0) if is_near.any() else np.full(3, float(shade))


def _marks_by_colour(dark: Array, light: Array) -> Array:
    """A table with five bits each of red, green and blue for its index."""
    colours = np.indices((32, 32, 32)).reshape(3, -1).T * 8.0 + 4
    share = np.clip((colours - dark) @ LUMA / max((light - dark) @ LUMA, 1), 0, 1)
    mixture = dark + share[:, None] * (light - dark)  # that is as bright as each colour
    is_mark = np.ptp(colours - mixture, axis=1) > MARK_DISTANCE * (1 + abs(share - 0.5) * 0.7)
    red, green, blue = colours.T
    is_green, is_red = (
        np.maximum(red, blue) < 0.8 * green,
        (np.maximum(green, blue) < 0.7 * red) & (green < blue + 0.45 * red),
    )
    return np.select([~is_mark, is_green, is_red], [PLAIN, GREEN, RED], OTHER_COLOUR).astype(
        np.uint8
    )
