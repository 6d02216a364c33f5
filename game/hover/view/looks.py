"""Each course's own walls, floor and sky."""

from typing import NamedTuple

from engine import Colour
from game.hover.colours import AQUA, CHERRY, CREAM, GRAPE, HAZE, LIME, NAVY, ZENITH
from game.maze.grid import Level


class Look(NamedTuple):
    walls: tuple[Colour, ...]  # for each quarter of the course
    patterns: tuple[int, ...]  # likewise
    ink: Colour  # that a pattern leans toward
    floor: tuple[Colour, Colour]
    zenith: Colour
    haze: Colour
    cloud: Colour
    has_stars: bool = False


_hex = Colour.hex
NOON = Look(
    (CHERRY, AQUA, GRAPE, LIME),
    (0, 1, 2, 3),
    CREAM,
    (_hex(0xFFE9B8), _hex(0xF7CF86)),
    ZENITH,
    HAZE,
    _hex(0xFFFFFF),
)
SUNSET = Look(
    tuple(map(_hex, (0xF2762E, 0x1FA89A, 0xE0487F, 0xE8B42C))),
    (4, 5, 4, 5),
    NAVY,
    (_hex(0xF6D2C4), _hex(0xDDA3A8)),
    _hex(0x4A2C8F),
    _hex(0xFFB36B),
    _hex(0xFF8F9C),
)
NIGHT = Look(
    tuple(map(_hex, (0x2A3FB0, 0x7A2AB0, 0x11788C, 0xA0226E))),
    (6, 3, 1, 6),
    _hex(0xB8FFFF),
    (_hex(0x4A5A9C), _hex(0x36427E)),
    _hex(0x060824),
    _hex(0x2C3C86),
    _hex(0x39468C),
    has_stars=True,
)
BY_TITLE = {"sliding doors": SUNSET, "the spiral": NIGHT}


def look_of(level: Level) -> Look:
    return BY_TITLE.get((level.title or "").lower(), NOON)
